"""The text of a world that a lecturer might write."""

STAIRS = """
class Stairs:
    start = 0

    def actions(self, state):
        return ["walk", "jump"]

    def outcomes(self, state, action):
        if action == "walk":
            return [(1, state + 1, -1, state + 1 >= 4)]
        return [(0.75, state + 2, -1, state + 2 >= 4), (0.25, 0, -1, False)]
"""
