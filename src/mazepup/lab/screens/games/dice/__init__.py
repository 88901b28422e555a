"""The dice maze."""
