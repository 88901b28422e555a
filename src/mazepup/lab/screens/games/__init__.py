"""The screen at `#games`."""
