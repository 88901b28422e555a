"""The screen at `#worlds`."""
