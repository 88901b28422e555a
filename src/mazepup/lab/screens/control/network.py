"""A network as it works, from its inputs at the top to its actions at the bottom. Its wires are a layer apart."""

from collections import defaultdict
from collections.abc import Sequence

from mazepup.basics.markup import Markup, join, tag
from mazepup.basics.messages import phrase
from mazepup.learning.deep.actor import ActorLearner
from mazepup.learning.deep.inside import activations, weights_of
from mazepup.learning.deep.learner import DeepLearner
from mazepup.learning.method import Method

WIDTH, HEIGHT, BOX = 420, 132, 24
MOST_INPUTS, MOST_WIRES = 4, 1500
THICKNESSES = (0.4, 0.9, 1.6, 2.4)
State = Sequence[float]


def can_be_drawn(learner: Method) -> bool:
    if not isinstance(learner, DeepLearner) or len(learner.worlds_names) not in range(1, MOST_INPUTS + 1):
        return False
    return learner.network.depth * learner.network.hidden**2 <= 2 * MOST_WIRES


def _across(place: int, many: int) -> float:
    return round(WIDTH * (place + 0.5) / many, 1)


def _down(layer: int, layers: int) -> float:
    return round(BOX / 2 + 2 + (HEIGHT - BOX - 4) * layer / (layers - 1), 1)


def wires(learner: DeepLearner) -> Markup:
    """The heavier a weight is within its layer, the thicker. One below zero is dashed."""
    layers, paths = next(iter(weights_of(learner).values())), defaultdict[tuple[bool, int], str](str)
    for depth, (*rows, _) in enumerate(layers):
        top = _down(depth, len(layers) + 1) + BOX / 2 * (depth == 0)
        bottom = _down(depth + 1, len(layers) + 1) - BOX / 2 * (depth + 1 == len(layers))
        heaviest = max(1.0, *(abs(weight) for row in rows for weight in row)) * 1.001
        for source, row in enumerate(rows):
            for target, weight in enumerate(row):
                line = f"M{_across(source, len(rows))} {top}L{_across(target, len(row))} {bottom}"
                paths[weight < 0, int(len(THICKNESSES) * abs(weight) / heaviest)] += line
    return join(
        tag("path", d=path, stroke_width=THICKNESSES[size], class_="control-wire" + " below" * is_below)
        for (is_below, size), path in sorted(paths.items())
    )


def box(place: int, many: int, y: float, name: str, shown: str, bar: tuple[float, float], look: str = "") -> Markup:
    """A name and a number, over a bar that runs between two shares of the box's width."""
    width = min(150, WIDTH / many - 6)
    left, (low, high) = _across(place, many) - width / 2, sorted(max(0.0, min(1.0, end)) for end in bar)
    tall = {"y": y - BOX / 2, "height": BOX}
    return tag(
        "g",
        tag("rect", x=left, width=width, **tall),
        tag("rect", x=f"{left + low * width:.1f}", width=f"{(high - low) * width:.1f}", class_="bar", **tall),
        tag("rect", x=left, width=width, rx=3, class_="edge", **tall),
        tag("text", name, x=left + 5, y=y + 5),
        tag("text", shown, x=left + width - 5, y=y + 5, text_anchor="end"),
        class_=f"control-box {look}",
    )


def actions(learner: Method, state: State, moves: tuple[str, ...], y: float) -> Markup:
    """Each action's chance or value. The highest has a thick edge, unless they all tie."""
    if isinstance(learner, ActorLearner):
        numbers = shares = learner.chances(state, moves)
        shown = [f"{chance:.0%}" for chance in shares]
    else:
        numbers = learner.peek(state, moves)
        shown = [f"{value:.1f}" if abs(value) < 1e4 else f"{value:.0e}" for value in numbers]
        shares = [float(value == max(numbers) > min(numbers)) for value in numbers]
    return join(
        box(at, len(moves), y, move, shown[at], (0, shares[at]), "best" * (numbers[at] == max(numbers) > min(numbers)))
        for at, move in enumerate(moves)
    )


def neurons(learner: DeepLearner, state: State, moves: tuple[str, ...]) -> Markup:
    """What each gives in a state. A hidden neuron fills up as it nears 1, and grows a ring as it nears -1."""
    inputs, *hidden, _ = next(iter(activations(learner, state).values()))
    layers, shapes = len(hidden) + 2, []
    for place, (name, signal) in enumerate(zip(learner.worlds_names, inputs, strict=True)):
        shown = f"{round(signal, 1) + 0.0:.1f}"
        shapes.append(box(place, len(inputs), _down(0, layers), name, shown, (0.5, (1 + signal) / 2)))
    for depth, layer in enumerate(hidden, 1):
        radius, y = min(10, 0.42 * WIDTH / len(layer)), _down(depth, layers)
        paths = dict.fromkeys(("shell", "above", "below"), "")
        for place, signal in enumerate(layer):
            x = _across(place, len(layer))
            paths["shell"] += _circle(x, y, radius)
            paths["below" if signal < 0 else "above"] += _circle(x, y, (radius - 1.5) * abs(signal) ** 0.5)
        shapes += [tag("path", d=path, class_=f"control-neuron {look}") for look, path in paths.items()]
    return join(shapes, actions(learner, state, moves, _down(layers - 1, layers)))


def _circle(x: float, y: float, radius: float) -> str:
    size = round(radius, 1)
    return f"M{x - size:.1f} {y}a{size} {size} 0 1 0 {2 * size} 0a{size} {size} 0 1 0 {-2 * size} 0"


def network_caption(learner: DeepLearner, state: State) -> str:
    if not isinstance(learner, ActorLearner):
        return phrase("The network gives each action a value.")
    if not learner.baseline:
        return phrase("The network gives each action a chance.")
    value = activations(learner, state)[learner.NAMES[1]][-1][0]
    return phrase("The actor gives chances. The critic's value is {value}.", value=round(value))
