"""The screen at `#task`."""
