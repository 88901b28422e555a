"""What is shown of an agent that has features: its weights, and its values over decimals."""
