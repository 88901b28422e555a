"""Prediction and tile coding, for staff."""
