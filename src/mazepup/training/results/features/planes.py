"""Values and policies in a world of decimals, drawn over a state's last two numbers. Any others are held mid-range."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from mazepup.basics.messages import phrase
from mazepup.basics.words import listing, number
from mazepup.basics.world import Action, State
from mazepup.basics.world_info import WorldInfo, info_of
from mazepup.learning.approximation.encoders import Ranged

if TYPE_CHECKING:
    from mazepup.learning.policy import Chooser
    from mazepup.pictures.page.picture import Picture
    from mazepup.training.results.table import Source

ACROSS = 20  # States, each way.
SIGNS = {"left": "<", "coast": "o", "right": ">"}


def lattice_of(info: WorldInfo) -> dict[State, None]:
    """Evenly spread states, which stand for all those that weights have a value for."""
    counts = [1] * (len(info.state_ranges) - 2) + [ACROSS] * min(2, len(info.state_ranges))
    grid = Ranged(info.state_ranges, 1, counts)
    return dict.fromkeys(map(grid.middle_of, range(grid.size)))


def _clear_choice(source: "Source", chooser: "Chooser", state: State) -> Action:
    """The likeliest action. None if it goes by values and they are all equal, as they are where it has never been."""
    actions, values = source.row(state)
    is_tie = not chooser.gives_chances and min(values) == max(values)
    return None if is_tie else actions[chooser.likeliest(state, tuple(actions))]


def plane_picture(source: "Source", *, of_values: bool) -> "Picture":
    """A surface of each state's highest value, or a map of the likeliest action. Chances have no values to draw."""
    from mazepup.pictures.values.plane import PolicyMap

    info, chooser = info_of(source.world), source.chooser()
    if of_values and not (chooser.gives_chances or chooser.has_preferences):
        return values_plane(info, lambda state: max(source.row(state)[1]), phrase("The highest value"))
    picks = {place: _clear_choice(source, chooser, at) for at, place in _places(info).items()}
    signs = {move: SIGNS[move] for move in info.moves} if info.control else None
    return _saying_what_is_held(PolicyMap(picks, *_labels(info), phrase("The likeliest action"), signs=signs), info)


def values_plane(info: WorldInfo, value_of: Callable[[State], float], title: str) -> "Picture":
    """A surface of any values, or a line if a state is just one number."""
    from mazepup.pictures.charts.lines import Chart
    from mazepup.pictures.values.surface import Surface

    values, (x_label, y_label) = {place: value_of(at) for at, place in _places(info).items()}, _labels(info)
    if len(info.state_ranges) == 1:
        return Chart({phrase("value"): {x: value for (x, _), value in values.items()}}, x_label, phrase("value"))
    return _saying_what_is_held(Surface(values, x_label, y_label, title), info)


def _places(info: WorldInfo) -> dict[State, tuple[float, float]]:
    return {state: state[-2:] if len(state) > 1 else (state[0], 0) for state in lattice_of(info)}


def _names(info: WorldInfo) -> list[str]:
    parts = len(info.state_ranges)
    return list(info.input_names) if len(info.input_names) == parts else [f"state[{at}]" for at in range(parts)]


def _labels(info: WorldInfo) -> tuple[str, str]:
    names = _names(info)
    return (names[-2], names[-1]) if len(names) > 1 else (names[0], "")


def _saying_what_is_held(drawn: "Picture", info: WorldInfo) -> "Picture":
    from mazepup.pictures.page.picture import Page, Words

    first = next(iter(lattice_of(info)))
    held = [f"{name} {number(value)}" for name, value in zip(_names(info)[:-2], first, strict=False)]
    return Page(drawn, Words(phrase("This is with {held}.", held=listing(held)))) if held else drawn
