"""The screen at `#quiz`."""
