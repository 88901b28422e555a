"""Pictures of values and policies in worlds that are not grids."""
