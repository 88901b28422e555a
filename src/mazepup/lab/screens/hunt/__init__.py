"""The screen at `#hunt`."""
