"""The screen at `#slides`."""
