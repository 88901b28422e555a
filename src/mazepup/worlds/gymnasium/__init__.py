"""Gymnasium's environments, seen as worlds."""
