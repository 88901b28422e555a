"""A study of what a class learnt."""
