"""The screen at `#maze`."""
