"""Control with a table."""
