"""Which of the table's methods have a linear form, and when an agent gets it."""

from mazepup.basics.messages import phrase
from mazepup.basics.words import listing
from mazepup.learning.approximation.features import TABLE
from mazepup.learning.method import Method, Situation
from mazepup.learning.methods import METHODS

CHOSEN, BEST, AVERAGE = range(3)  # Which of the next state's values the future is worth.
FORMS = {  # That, and whether it has traces.
    "q-learning": (BEST, False),
    "sarsa": (CHOSEN, False),
    "expected-sarsa": (AVERAGE, False),
    "sarsa-lambda": (CHOSEN, True),
    "q-lambda": (BEST, True),
}


def is_linear(name: object, situation: Situation) -> bool:
    """With features it is. Without, it stays so once it has learnt, and where a table would not do as well."""
    if not isinstance(name, str) or name not in FORMS:
        return False
    before, info = situation.before, situation.info
    if "features" in situation.given:
        return bool(situation.given["features"] != TABLE)
    if (before.is_linear or info.is_decimal) and not before.is_blank():
        return before.is_linear
    return info.is_decimal and (FORMS[name][1] or not (info.gym or info.state_bins))


def can_have_features(kind: type[Method]) -> bool:
    """Whether a method takes features, or has a linear form that does."""
    return kind.takes_features or kind.name in FORMS


def why_no_features(kind: type[Method], situation: Situation) -> str:
    """Why a method cannot have the features that it has been given, if that is so."""
    if kind.takes_features or situation.given.get("features", TABLE) == TABLE:
        return ""
    others = [name for name, other in METHODS.items() if can_have_features(other)]
    return phrase(
        "The {method} method cannot use features. Leave them out, or use {others}.",
        method=situation.given.get("method"),
        others=listing(others, "or"),
    )
