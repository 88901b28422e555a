"""Values and policies in a world of decimals, drawn over a state's last two numbers. Any others are held mid-range."""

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
    from mazepup.pictures.charts.lines import Chart
    from mazepup.pictures.page.picture import Page, Words
    from mazepup.pictures.values.plane import PolicyMap
    from mazepup.pictures.values.surface import Surface

    info, chooser = info_of(source.world), source.chooser()
    states, parts = list(lattice_of(info)), len(info.state_ranges)
    names = list(info.input_names) if len(info.input_names) == parts else [f"state[{at}]" for at in range(parts)]
    x_label, y_label = names[-2:] if parts > 1 else (names[0], "")
    places = {state: state[-2:] if parts > 1 else (state[0], 0) for state in states}
    drawn: Picture
    if not of_values or chooser.gives_chances:
        picks = {places[at]: _clear_choice(source, chooser, at) for at in states}
        signs = {move: SIGNS[move] for move in info.moves} if info.control else None
        drawn = PolicyMap(picks, x_label, y_label, phrase("The likeliest action"), signs=signs)
    elif parts == 1:
        drawn = Chart({phrase("value"): {at[0]: max(source.row(at)[1]) for at in states}}, x_label, phrase("value"))
    else:
        values = {places[at]: max(source.row(at)[1]) for at in states}
        drawn = Surface(values, x_label, y_label, phrase("The highest value"))
    held = [f"{name} {number(value)}" for name, value in zip(names[:-2], states[0], strict=False)]
    return Page(drawn, Words(phrase("This is with {held}.", held=listing(held)))) if held else drawn
