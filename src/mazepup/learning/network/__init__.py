"""A small neural network: its arithmetic, and how a state becomes its inputs."""
