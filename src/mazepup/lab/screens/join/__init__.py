"""The screen at `#join`."""
