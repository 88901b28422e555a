"""What the deep methods are made of: networks, their weights, and a memory of steps."""
