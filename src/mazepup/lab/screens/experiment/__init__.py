"""The screen at `#experiment`."""
