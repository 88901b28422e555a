"""The screen at `#study`."""
