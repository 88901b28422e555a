"""Telling a step that was chosen by UCB or softmax, or learnt by the gradient bandit."""
