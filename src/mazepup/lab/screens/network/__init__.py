"""The screen at `#network`."""
