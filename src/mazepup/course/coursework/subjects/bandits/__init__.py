"""The staff's side of the bandit functions."""
