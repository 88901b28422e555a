"""What can be set. Each folder has some functions to write: how each is run, and what the self-check asks of it."""
