"""Why an agent's past cannot be run again."""

from enum import StrEnum

from mazepup.basics.messages import deferred, phrase

MOST_CHANGES = 2000  # In a diary.


class Lost(StrEnum):
    """The values are keys in saved agents, so they never change. People are shown `why_lost`."""

    LIVE = "its world is a live one"  # verbatim
    SETTINGS = "its settings changed more than 2,000 times"  # verbatim
    TABLE = "its table was changed more than 2,000 times"  # verbatim
    INTERRUPTED = "it was stopped part way through an episode"  # verbatim
    RULE = "its rule went wrong"  # verbatim
    LEARNING = "its learning went wrong"  # verbatim
    OWN_LOOP = "it was trained by a loop of your own"  # verbatim
    COACHED = "it was steered or helped by a person"  # verbatim
    NOT_SAVED = "its past was not saved with it"  # verbatim
    ELSEWHERE = "its table was learnt elsewhere"  # verbatim
    WEIGHT = "a weight was set by hand"  # verbatim
    WENT_BACK = "it went back to its best"  # verbatim
    CHANGED = "something that it depends on has changed since"  # verbatim


SENTENCES: dict[str, str] = {
    Lost.LIVE: deferred("Its world is a live one."),
    Lost.SETTINGS: deferred("Its settings changed more than {most:,} times."),
    Lost.TABLE: deferred("Its table was changed more than {most:,} times."),
    Lost.INTERRUPTED: deferred("It was stopped part way through an episode."),
    Lost.RULE: deferred("Its rule went wrong."),
    Lost.LEARNING: deferred("Its learning went wrong."),
    Lost.OWN_LOOP: deferred("It was trained by a loop of your own."),
    Lost.COACHED: deferred("It was steered or helped by a person."),
    Lost.NOT_SAVED: deferred("Its past was not saved with it."),
    Lost.ELSEWHERE: deferred("Its table was learnt elsewhere."),
    Lost.WEIGHT: deferred("A weight was set by hand."),
    Lost.WENT_BACK: deferred("It was put back as it was at its best test."),
    Lost.CHANGED: deferred("Something that it depends on has changed since."),
}


def why_lost(because: str) -> str:
    """The sentence for a diary's `lost_because`, or "" if there is none."""
    return phrase(SENTENCES[because], most=MOST_CHANGES) if because in SENTENCES else ""
