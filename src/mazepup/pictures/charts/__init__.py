"""Pictures of numbers: curves, bars, a bandit's arms and a network's weights."""
