"""The screen at `#teachers`."""
