"""Methods that pass news of a reward back over several steps at once (chapters 5, 7 and 12)."""
