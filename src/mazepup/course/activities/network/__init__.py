"""Blocked or moving, and Table or network."""
