"""Saving an agent, opening one, and taking in a table from elsewhere."""
