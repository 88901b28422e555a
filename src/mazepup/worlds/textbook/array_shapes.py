"""Reading a world's chances and rewards from arrays, in the shapes that pymdptoolbox and QuantEcon use."""

from collections.abc import Callable, Sequence
from math import inf
from typing import Any

from mazepup.basics.errors import BadTypeError, BadValueError, MazepupError
from mazepup.basics.messages import phrase
from mazepup.basics.settings import check_number, check_word
from mazepup.basics.words import quoted, sentences
from mazepup.basics.world import check_chances

Results = list[tuple[float, int, float]]  # Each is (probability, next state, reward).
# Where the state, the action and the next state stand among the three places of P[...][...][...].
ORDERS = {"action-first": (1, 0, 2), "state-first": (0, 1, 2), "action-last": (0, 2, 1)}


def as_lists(array: Any) -> Any:
    """Lists within lists, from those, NumPy's arrays or SciPy's sparse ones."""
    array = array.toarray() if hasattr(array, "toarray") else array
    array = array.tolist() if hasattr(array, "tolist") else array
    if not isinstance(array, list | tuple):
        return array
    return [item if type(item) is float else as_lists(item) for item in array]


def shape_of(name: str, array: Any) -> tuple[int, ...]:
    """How long an array is each way."""
    if not isinstance(array, list):
        return ()
    shapes = {shape_of(name, item) if type(item) is list else () for item in array}
    if len(shapes) != 1:
        raise BadValueError(phrase("The rows of {name} must all be as long, and none may be empty.", name=name))
    return len(array), *shapes.pop()


def read_arrays(chances: Any, rewards: Any, order: str | None) -> list[dict[int, Results]]:
    """For each state, what may follow each action that it offers."""
    chances, rewards = as_lists(chances), as_lists(rewards)
    for name, array in (("P", chances), ("R", rewards)):
        if not isinstance(array, list):
            raise BadTypeError(
                phrase("{name} must be lists of numbers, or an array, not {value}.", name=name, value=quoted(array))
            )
    shape, paid = shape_of("P", chances), shape_of("R", rewards)
    if len(shape) < len(paid):
        raise BadValueError(
            phrase(
                "P has the shape {chances} and R has {rewards}. Give the chances first: from_arrays(P, R).",
                chances=shape,
                rewards=paid,
            )
        )
    if len(shape) == 2 and shape[0] == shape[1]:  # There is no choice to make: P[state][next state].
        chances, rewards = [chances], [rewards] if paid == shape else rewards
        return _read(chances, rewards, ORDERS["action-first"], lambda state, _: f"P[{state}]")

    fitting = [name for name, (state, _, to) in ORDERS.items() if len(shape) == 3 and shape[state] == shape[to]]
    if order is not None:
        fitting = [name for name in fitting if name == check_word("order", order, list(ORDERS))]
    if not fitting:
        raise BadValueError(sentences(phrase("P cannot have the shape {shape} here.", shape=shape), _the_orders()))
    if len(fitting) > 1 and shape[0] > 1:
        problem = phrase("There are as many actions as states, so the shape of P does not show which is which.")
        raise BadValueError(sentences(problem, _the_orders()))
    places = ORDERS[fitting[0]]
    return _read(chances, rewards, places, lambda *where: _typed("P", places, *where, ":"))


def _the_orders() -> str:
    return phrase(
        'Give order="action-first" for P[action][state][next_state], as in pymdptoolbox, or order="state-first" for '
        'P[state][action][next_state], as in QuantEcon, or order="action-last" for P[state][next_state][action].'
    )


def _arranged(places: Sequence[int], *parts: Any) -> list[Any]:
    """A state, an action and a next state, in the order that the arrays have them."""
    return [part for _, part in sorted(zip(places, parts, strict=True))]


def _typed(name: str, places: Sequence[int], *parts: Any) -> str:
    return name + "".join(f"[{part}]" for part in _arranged(places, *parts)).removesuffix("[:]")


def _row(array: Any, places: Sequence[int], state: int, action: int) -> list[Any]:
    """The entry for each next state."""
    if places == ORDERS["action-last"]:
        return [entries[action] for entries in array[state]]
    return list(array[state][action] if places == ORDERS["state-first"] else array[action][state])


def _read(
    chances: Any, rewards: Any, places: Sequence[int], row: Callable[[int, int], str]
) -> list[dict[int, Results]]:
    shape, paid = shape_of("P", chances), shape_of("R", rewards)
    states, actions = shape[places[0]], shape[places[1]]
    if paid not in (shape, (states, actions), (states,)):
        raise BadValueError(
            phrase(
                "R has the shape {given}. It must be {by_state} for R[state], {by_action} for R[state][action], "
                "or the same as P.",
                given=paid,
                by_state=(states,),
                by_action=(states, actions),
            )
        )

    def results(state: int, action: int) -> Results:
        if paid == shape:
            earned = _row(rewards, places, state, action)
        else:
            earned = [rewards[state][action] if len(paid) == 2 else rewards[state]] * states
        if earned.count(-inf) == states:  # That is how QuantEcon says that an action is not on offer.
            return []
        try:
            shares, label = check_chances(_row(chances, places, state, action)), phrase("A reward")
            return [(share, to, check_number(label, earned[to])) for to, share in enumerate(shares) if share]
        except MazepupError as error:
            raise BadValueError(phrase("At {place}: {problem}", place=row(state, action), problem=error)) from None

    return [
        {action: found for action in range(actions) if (found := results(state, action))} for state in range(states)
    ]
