"""Training many agents, to tell luck from a real difference."""
