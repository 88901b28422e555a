"""The screen at `#python`."""
