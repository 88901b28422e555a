"""The words and pictures of a prediction."""
