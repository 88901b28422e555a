"""The methods of prediction, a file for each. Every file here is loaded, so a new one needs nothing more.

Section numbers are those of Sutton and Barto, Reinforcement Learning: An Introduction, second edition.
"""

from importlib import import_module

from mazepup.basics.lazy import modules_in
from mazepup.learning.prediction.predictor import KNOWN

for _module in modules_in(__name__):
    import_module(f"{__name__}.{_module}")

PREDICTORS = dict(sorted(KNOWN.items(), key=lambda item: item[1].place))
