"""An agent's past: what was changed and when, and running it all again."""
