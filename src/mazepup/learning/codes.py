"""The small numbers that stand for words in the flat tables."""

GOING, GOAL, HAZARD, DEAD_END, STEP_LIMIT, GIVING_UP, STOPPED, LOOP = range(8)
STOPPED_BY = ("", "goal", "hazard", "dead end", "step limit", "giving up", "being stopped", "loop")

NOTHING = -1  # No action chosen; or, as a next state, an ending.
