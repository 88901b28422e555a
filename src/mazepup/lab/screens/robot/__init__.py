"""The screen at `#robot`."""
