"""Why UCB or softmax picked an action, in words."""

from mazepup.basics.messages import deferred, phrase, plural
from mazepup.basics.words import number, percent, sentences
from mazepup.learning.choosing import bonuses, softmax_chances
from mazepup.training.results.step import Step

CHOSEN_EARLY = {
    "ucb": deferred("In {state} it took {action}, whose value and bonus came to most when it was chosen."),
    "softmax": deferred("In {state} it drew {action} by softmax, which gives a higher value a better chance."),
}
EXPECTED_NEXT = {  # Expected SARSA's future, as Python.
    "ucb": "(1 - explore) * mean(next_values_that_ucb_may_pick) + explore * mean(next_values)",
    "softmax": "(1 - explore) * sum(next_chances * next_values) + explore * mean(next_values)",
}


def choice_in_words(step: Step, *, is_early: bool) -> str:
    """A method that chooses a step early has changed its table since, so then no numbers are given."""
    assert step.chosen_by
    (choice, setting, tries), (actions, values) = step.chosen_by, zip(*step.options, strict=True)
    place, names = actions.index(step.action), {"state": step.state, "action": step.action}
    if len(actions) == 1:
        return phrase("In {state} it took {action}, the only action there.", **names)
    if is_early:
        return phrase(CHOSEN_EARLY[choice], **names)
    if choice == "softmax":
        chance = percent(softmax_chances(list(values), setting)[place])
        told = deferred("In {state} it drew {action} by softmax. Its value of {value} gave it a chance of {chance}.")
        return phrase(told, value=number(values[place]), chance=chance, **names)
    if not tries[place]:
        return phrase("In {state} it took {action}, which it had never tried. UCB tries every action first.", **names)
    extra = bonuses(list(tries), setting)[place]
    total = phrase(
        "In {state} it took {action}: its value of {value} and its bonus of {bonus} came to most, {total}.",
        value=number(values[place]),
        bonus=number(extra),
        total=number(values[place] + extra),
        **names,
    )
    why = plural(
        "After {n} try, the bonus is {confidence} \u00d7 \u221a(ln {turn} / {tries}).",
        "After {n} tries, the bonus is {confidence} \u00d7 \u221a(ln {turn} / {tries}).",
        tries[place],
        confidence=number(setting, 4),
        turn=sum(tries) + 1,
        tries=tries[place],
    )
    return sentences(total, why)
