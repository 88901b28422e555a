"""A small world as circles and arrows: its states, and what each action may lead to."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from math import cos, fsum, pi, sin, sqrt
from typing import Any, NamedTuple

from mazepup.basics.messages import phrase, plural
from mazepup.basics.scene import Findings
from mazepup.basics.words import listing, number, percent, sentences
from mazepup.pictures.page.picture import Line
from mazepup.pictures.page.sheet import Sheet
from mazepup.pictures.values.sketch import LETTER, Canvas, Sketch

Rules = Mapping[Hashable, Mapping[Any, Sequence[tuple[float, Hashable, float]]]]  # As a ListedWorld has them.
MOST_STATES, MOST_MOVES = 7, 24
ROW, SIZE = 16, 13  # The height of a line of words, and of its letters.


class Move(NamedTuple):
    """A way from one state to another, by any of some actions."""

    state: Hashable
    landing: Hashable
    chance: float
    reward: float  # On average, if it `varies`.
    varies: bool
    actions: tuple[Any, ...] = ()

    def name(self) -> str:
        """Its actions."""
        if len(self.actions) > 2:
            return phrase("{count} actions", count=len(self.actions))
        names = listing(self.actions, "or")
        return names if isinstance(self.actions[0], str) else phrase("action {number}", number=names)

    def pay(self) -> str:
        """Its reward, with its sign."""
        signed = "+" * (self.reward > 0) + number(self.reward)
        return phrase("about {reward}", reward=signed) if self.varies else signed


def moves_in(rules: Rules) -> list[Move]:
    """Outcomes that differ only in their reward count as one, and so do actions that do the same."""
    found: dict[Move, list[Any]] = {}
    for state, offered in rules.items():
        for action, results in offered.items():
            for landing in dict.fromkeys(to for chance, to, _ in results if chance):
                ways = [(chance, reward) for chance, to, reward in results if to == landing]
                chance, paid = fsum(share for share, _ in ways), fsum(share * reward for share, reward in ways)
                varies = len({reward for _, reward in ways}) > 1
                found.setdefault(Move(state, landing, chance, round(paid / chance, 12), varies), []).append(action)
    return [move._replace(actions=tuple(actions)) for move, actions in found.items()]


def choice_in_words(chances: Mapping[Any, float]) -> str:
    """What a policy does in one state.

    >>> choice_in_words({"left": 0.4, "right": 0.6}), choice_in_words({"left": 0, "right": 1})
    ('left 40%, right 60%', 'right')
    """
    taken = {action: chance for action, chance in chances.items() if chance}
    if len(taken) > 3:
        return phrase("{count} actions, by chance", count=len(taken))
    return ", ".join(
        f"{action} {percent(chance)}" if len(taken) > 1 else str(action) for action, chance in taken.items()
    )


def findings_sheet(findings: Findings) -> Sheet:
    """Each state with whatever is known of it."""
    columns: dict[str, Mapping[Hashable, object]] = {
        phrase("value"): findings.values,
        phrase("exact value"): findings.exact if findings.values else {},
        phrase("action"): {state: choice_in_words(chances) for state, chances in findings.choices.items()},
    }
    columns = {heading: column for heading, column in columns.items() if column}
    states = findings.values or findings.choices
    rows = [[str(state), *(column.get(state) for column in columns.values())] for state in states]
    return Sheet([phrase("state"), *columns], rows)


class Diagram(Sketch):
    """The states stand in a row, in the order given. One that has no rules is an ending, and has a double ring."""

    def __init__(self, states: Sequence[Hashable], rules: Rules, findings: Findings) -> None:
        self.states, self.rules, self.moves = list(states), rules, moves_in(rules)
        self.has_choice = any(len(offered) > 1 for offered in rules.values())
        self.findings = findings if self.has_choice else findings._replace(choices={})

    @property
    def fits(self) -> bool:
        """Whether there are few enough arrows to read."""
        return len(self.states) <= MOST_STATES and len(self.moves) <= MOST_MOVES

    def sentence(self) -> str:
        values, choices, here = self.findings.values, self.findings.choices, self.findings.here
        said = [
            plural(
                "A diagram of {n} state: {names}.",
                "A diagram of {n} states: {names}.",
                len(self.states),
                names=listing(self.states),
            )
        ]
        for state in self.states:
            if state in values:
                said.append(phrase("State {state} is worth {value}.", state=state, value=number(values[state])))
            if state in choices:
                said.append(
                    phrase("In {state}, it takes {action}.", state=state, action=choice_in_words(choices[state]))
                )
        return sentences(*said, "" if here is None else phrase("The state is {state}.", state=here))

    def parts(self) -> list[Line]:
        if self.findings.values or self.findings.choices:
            return findings_sheet(self.findings).parts()
        rows = [
            [str(move.state), move.name(), percent(move.chance), str(move.landing), move.pay()] for move in self.moves
        ]
        return Sheet(
            [phrase("state"), phrase("action"), phrase("chance"), phrase("next state"), phrase("reward")], rows
        ).parts()

    def _is_taken(self, move: Move) -> bool:
        return any(self.findings.choices.get(move.state, {}).get(action) for action in move.actions)

    def _words(self, move: Move) -> str:
        """Such as "fast (50%): +2". What goes without saying is left out."""
        chance = percent(move.chance) if move.chance < 1 - 1e-9 else ""
        what = move.name() + f" ({chance})" * bool(chance) if self.has_choice else chance
        return ": ".join([what] * bool(what) + [move.pay()] * bool(move.reward or move.varies))

    def sketch(self) -> Canvas:
        arrows: dict[tuple[int, int], list[Move]] = {}  # By the places of the two states.
        for move in self.moves:
            arrows.setdefault((self.states.index(move.state), self.states.index(move.landing)), []).append(move)
        widths = {ends: SIZE * LETTER * max(len(self._words(move)) for move in each) for ends, each in arrows.items()}
        radius = max(27, 9 + 4 * max(len(f"{state!s:.12}") for state in self.states))
        between = max([36, *(1.08 * width + 14 for (one, other), width in widths.items() if one != other)])
        looped = max([0, *(1.08 * width + 12 for (one, other), width in widths.items() if one == other)])
        step, side = max(2 * radius + between, looped), max(radius + 6, looped / 2)

        def rows(offset: int) -> int:
            return max((len(each) for (one, other), each in arrows.items() if other - one == offset), default=0)

        near = max(radius + 6, 16 + ROW * rows(1))  # A loop's words go above those between the states.
        middle = max(near, radius + 30) + ROW * rows(0) + 4 if rows(0) else near
        lane = middle + max(radius + 6, 18 + ROW * rows(-1))
        canvas, legs = Canvas(2 * side + step * (len(self.states) - 1), 0), Counter[int]()
        far = Counter(place for ends in arrows if abs(ends[0] - ends[1]) > 1 for place in ends)

        def foot(place: int) -> tuple[float, float]:
            """Where the next long arrow meets a state."""
            legs[place] += 1
            aside = 1.7 * radius * (legs[place] / (far[place] + 1) - 0.5)
            return side + step * place + aside, middle + sqrt(radius * radius - aside * aside) + 2

        for (one, other), moves in sorted(arrows.items(), key=lambda arrow: abs(arrow[0][0] - arrow[0][1])):
            x, way, tall = side + step * one, 1 if other > one else -1, ROW * len(moves)
            words = x + way * step / 2
            if one == other:
                top, rim = middle - max(near, radius + 30) + 6, middle - radius
                turn = [(x - 15 * cos(pi * part / 8), top + 15 - 15 * sin(pi * part / 8)) for part in range(9)]
                points = [(x - 11, rim), *turn, (x + 11, rim + 1)]
                words, first = x, top - 4 - tall
            elif abs(other - one) == 1:
                y = middle - 7 * way * ((other, one) in arrows)
                points = [(x + way * radius, y), (x + way * (step - radius - 1), y)]
                first = y - 6 - tall if way > 0 else y + 7
            else:
                first, lane = lane, lane + tall + 12
                begin, end = foot(one), foot(other)
                points = [begin, (begin[0], lane - 8), (end[0], lane - 8), end]
            is_taken = any(map(self._is_taken, moves))
            canvas.arrow(points, "route" if is_taken else "quiet", 3 if is_taken else 1.5)
            for row, move in enumerate(moves):
                look = "bold" if self._is_taken(move) else "quiet"
                canvas.write(self._words(move), words, first + ROW * (row + 0.5), size=SIZE, look=look)
        for place, state in enumerate(self.states):
            self._draw_state(canvas, state, side + step * place, middle, radius)
        canvas.height = lane
        self._write_policy(canvas)
        return canvas

    def _draw_state(self, canvas: Canvas, state: Hashable, x: float, y: float, radius: float) -> None:
        is_here, value = state == self.findings.here, self.findings.values.get(state)
        canvas.disc(x, y, radius + 2 * is_here, "ink" if is_here else "wall")
        canvas.disc(x, y, radius - 2, "bright" if is_here else "heat-0")
        if state not in self.rules:
            canvas.disc(x, y, radius - 4, "wall")
            canvas.disc(x, y, radius - 5, "bright" if is_here else "paper")
        canvas.write(f"{state!s:.12}", x, y - 9 * (value is not None), look="bold")
        if value is not None:
            canvas.write(number(value, 2 if abs(value) >= 10 else 3) if abs(value) >= 5e-4 else 0, x, y + 9)

    def _write_policy(self, canvas: Canvas) -> None:
        """Bold arrows cannot show chances, so those are written out."""
        for state, chances in self.findings.choices.items():
            if max(chances.values(), default=1) < 1:
                canvas.height += ROW + 2
                words = f"{state}: {choice_in_words(chances)}"
                canvas.write(words, canvas.width / 2, canvas.height - ROW / 2)
