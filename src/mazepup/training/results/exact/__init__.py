"""The exact value of a given policy, and the textbook's sweeps."""
