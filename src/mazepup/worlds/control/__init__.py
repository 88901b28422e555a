"""Worlds whose states are a few decimals: a pole on a cart, and a car in a valley."""
