"""The small numbers that stand for words in the flat tables."""

GOING, GOAL, HAZARD, DEAD_END, STEP_LIMIT, GIVING_UP, STOPPED, LOOP = range(8)
STOPPED_BY = ("", "goal", "hazard", "dead end", "step limit", "giving up", "being stopped", "loop")

Q_LEARNING, SARSA, EXPECTED_SARSA, MONTE_CARLO, DOUBLE_Q, DYNA_Q, NETWORK, OWN = range(8)
METHODS = ("q-learning", "sarsa", "expected-sarsa", "monte-carlo", "double-q", "dyna-q")  # Those with a table.
ON_POLICY = ("sarsa", "expected-sarsa", "monte-carlo")
ALL_METHODS = (*METHODS, "network")

NOTHING = -1  # No action chosen; or, as a next state, an ending.
UNTRIED = -2
