"""Prediction: learning what a given policy is worth.

What is learnt never changes what is done. So episodes are first written down as a `Trail`, and then any number of
predictors can learn from the same one, a step at a time.
"""
