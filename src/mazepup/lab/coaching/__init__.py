"""A person coaching an agent, a step at a time."""
