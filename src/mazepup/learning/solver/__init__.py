"""The exact solver, and the referee that stands on it."""
