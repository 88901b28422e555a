"""The ways to reach a robot, and the line protocol that they all carry."""
