"""The screen at `#who`."""
