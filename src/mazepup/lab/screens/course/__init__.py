"""The screen at `#course`."""
