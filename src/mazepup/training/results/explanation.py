"""One step and its update, told three ways: as a sentence, as a formula with its numbers, and as Python."""

from typing import TYPE_CHECKING, Any

from mazepup.basics.words import count, listing, number
from mazepup.basics.world_info import info_of, scene_of
from mazepup.learning.method import Future, Method, Rule
from mazepup.learning.methods import METHODS
from mazepup.learning.network.layers import BIAS
from mazepup.learning.network.learner import Shift
from mazepup.pictures.grid import GridPicture, Mark
from mazepup.pictures.page.formula import Formula, Part
from mazepup.pictures.page.picture import Page, Words
from mazepup.pictures.page.showable import Showable
from mazepup.training.endings import has_goal, names_its_endings
from mazepup.training.own_code.method import Own
from mazepup.training.results.route import cells_of
from mazepup.training.results.step import Step

if TYPE_CHECKING:
    from mazepup.pictures.page.picture import Picture

Line = list[str | Part]
TIMES, MINUS = "\u00d7", "\u2212"

MOST_WEIGHTS = 6
ENDINGS = {
    "goal": "That is the goal, so the episode is finished and no more reward can come.",
    "hazard": "That is a hazard. The episode ends, so the goal's reward is lost.",
    "dead end": "That is a dead end. The episode ends, so the goal's reward is lost.",
    "step limit": "It ran out of steps. That is not a true ending, so what could have come next still counts.",
    "giving up": "Its total fell so low that it gave up. What could have come next still counts.",
}


class Explanation(Showable):
    """The last update. `step` has its numbers; each method below gives one part of the telling."""

    def __init__(self, step: Step | None, world: Any, rule: Rule | None = None, shift: Shift | None = None) -> None:
        self.step, self.world, self.rule, self.shift = step, world, rule, shift

    @property
    def _step(self) -> Step:
        assert self.step is not None
        return self.step

    @property
    def is_waiting(self) -> bool:
        """Monte Carlo changes nothing until the episode is over."""
        return bool(self._method.waiting) and not self._step.stopped_by

    @property
    def _method(self) -> type[Method]:
        return METHODS.get(self._step.method, Own)

    @property
    def has_formula(self) -> bool:
        """Whether the step was an update by the usual formula, or by a pupil's rule in its place."""
        return self._method.future is not None and not self.is_waiting

    @property
    def _future(self) -> Future:
        return self._method.future or Future("future value", "future", "...")

    def choice(self) -> str:
        """Whether it explored or exploited, and why."""
        step = self._step
        best = max(value for _, value in step.options)
        tied = [action for action, value in step.options if value == best]
        if step.why == "told":
            return f"In {step.state} it was steered: the action {step.action} was chosen for it."
        if step.why == "own":
            return f"In {step.state} your method chose {step.action}."
        if step.why == "by chance":
            return f"In {step.state} it drew {step.action}, by the chances that its policy gives."
        if step.why == "exploring":
            chance = f"{number(100 * step.explore, 1)}% of the time"
            return f"In {step.state} it explored, as it does {chance}: it picked {step.action} at random."
        if len(step.options) == 1:
            return f"In {step.state} it exploited: {step.action} is the only action there."
        if step.action not in tied:  # SARSA chooses a step early, and the values may move in between.
            return f"In {step.state} it exploited: {step.action} had the highest value when it was chosen."
        if len(tied) > 1:
            tie = f"{count(len(tied), 'action')} tied for the highest value ({listing(tied)})"
            return f"In {step.state} it exploited. {tie}, and chance picked {step.action}."
        return f"In {step.state} it exploited: {step.action} has the highest value, {number(best)}."

    def outcome(self) -> Line:
        """What came of the action."""
        step = self._step
        went = f"It chose {step.action}, {step.mishap}, landed in" if step.mishap else "That led to"
        ending = f" {ENDINGS[step.stopped_by]}" if step.stopped_by in ENDINGS else ""
        if step.done and not names_its_endings(self.world):
            ending = " That ends the episode, so no more reward can come."
        elif step.done and step.stopped_by != "goal" and (self._has_own_word() or not has_goal(self.world)):
            ending = " That ends the episode badly, so no more reward can come."  # A fall, a trap or a crash.
        return [f"{went} {step.next_state} and earned a reward of ", Part(number(step.reward), "reward"), f".{ending}"]

    def _has_own_word(self) -> bool:
        return self._step.stopped_by in info_of(self.world).ended

    def update(self) -> Line:
        """The update, as a sentence."""
        step, (old, rate, _, gamma, future, new) = self._step, self._parts(brackets=False)
        if self.is_waiting:
            return [self._method.waiting]
        afterwards = f". {self._method.afterwards}".rstrip()
        if self.rule or not self._method.future:
            who = "Your rule" if self.rule else "Your method" if self._method is Own else f"The {step.method} method"
            changed = f"{who} changed the value of {step.action} in {step.state} from "
            return [changed, old, " to ", new, "." if self.rule else afterwards]
        target = number(step.reward + step.gamma * step.future, 4)
        ahead: Line = [" plus ", gamma, f" times the {self._future.words}, ", future] if not step.done else [" alone"]
        line: Line = [
            "The target is the reward",
            *ahead,
            f": {target}. The value of {step.action} was ",
            old,
            ". It moves ",
        ]
        return [*line, rate, " of the way to the target, to ", new, afterwards]

    def formula(self, *, answer: bool = True) -> Formula:
        """The formula in words, then in numbers. Without `answer`, the new value is left for the pupil to work out."""
        old, rate, reward, gamma, future, new = self._parts(brackets=True)
        names = ["old value", "learning rate", "reward", "gamma", self._future.words]
        words = [Part(name, part.role) for name, part in zip(names, (old, rate, reward, gamma, future), strict=True)]
        result = new if answer else Part("?", "new")
        if self.rule:
            name = getattr(self.rule, "__name__", "rule")
            return Formula([[result, f" = {name}(", old, ", ", reward, ", ", future, ", ", rate, ", ", gamma, ")"]])
        return Formula([_sum([Part("new value", "new"), *words]), _sum([result, old, rate, reward, gamma, future])])

    def weights(self) -> Formula:
        """For a network: how the change in the value was shared among the weights that lead to it."""
        step, change = self._step, self._step.new - self._step.old
        size, weights = self.shift or (1.0, [])
        share, new, old = change / size, Part(number(step.new, 4), "new"), self._parts(brackets=True)[0]
        lines: list[Line] = [["change = ", new, f" {MINUS} ", old, f" = {number(change, 4)}"]]
        if size > 1:
            lines += [[f"Many weights add up, so each gets a share: change / {number(size, 4)} = {number(share, 4)}"]]
        lines += [[f"new weight = old weight + {'share' if size > 1 else 'change'} {TIMES} the signal along it"]]
        for source, signal, weight in sorted(weights, key=lambda each: -abs(each[1]))[:MOST_WEIGHTS]:
            after, before, *factors = (number(each, 4) for each in (weight + share * signal, weight, share, signal))
            product = f" {TIMES} ".join(f"({text})" if text[0] == "-" else text for text in factors)
            lines += [[f"{source} to {step.action}: {after} = {before} + {product}"]]
        if len(weights) > MOST_WEIGHTS:
            lines += [[f"It is the same for {count(len(weights) - MOST_WEIGHTS, 'more weight')}."]]
        if weights and weights[-1][0] == BIAS:
            deeper = f"share {TIMES} its input {TIMES} that neuron's old weight to {step.action}"
            lines += [[f"Each weight into a hidden neuron that is on changes too, by {deeper}."]]
        return Formula(lines)

    def python(self) -> Formula:
        """The update as Python."""
        _, name, source = self._future
        old, rate, reward = Part("old", "old"), Part("learning_rate", "rate"), Part("reward", "reward")
        gamma, future, new = Part("gamma", "gamma"), Part(name, "future"), Part("new", "new")
        finding: Line = [future, " = 0  # An ending." if self._step.done else f" = {source}"]
        if self.rule:
            return Formula(
                [finding, [new, " = rule(", old, ", ", reward, ", ", future, ", ", rate, ", ", gamma, ")"]], True
            )
        return Formula([finding, _sum([new, old, rate, reward, gamma, future], "*", "-")], code=True)

    def marks(self) -> list[Mark]:
        """The square whose value changed, and the square that the future value came from."""
        cells = cells_of(self.world, [self._step.state, self._step.next_state])
        return [Mark(cell, role) for cell, role in zip(cells, ("old", "future"), strict=False)]

    def is_right(self, guess: float) -> bool:
        """Whether a pupil's prediction of the new value is right, given the rounding of the numbers shown."""
        return abs(guess - self._step.new) <= max(0.0006, min(0.005, abs(self._step.new - self._step.old) / 4))

    def _parts(self, brackets: bool) -> list[Part]:
        step = self._step
        numbers = {"old": step.old, "rate": step.learning_rate, "reward": step.reward, "gamma": step.gamma}
        texts = {role: number(value, 4) for role, value in (numbers | {"future": step.future, "new": step.new}).items()}
        return [
            Part(f"({text})" if brackets and text[0] == "-" and role != "new" else text, role)
            for role, text in texts.items()
        ]

    def picture(self) -> "Picture":
        if self.step is None:
            return Words("There is no update to explain yet. Try agent.step() or agent.train(1).")
        parts: list[Picture] = [Formula([[self.choice()], self.outcome(), self.update()])]
        if self.has_formula:
            parts += [self.formula(), self.weights() if self.shift else self.python()]
        if scene := scene_of(self.world, self.step.next_state):
            parts.insert(0, GridPicture(scene._replace(pup=None), marks=self.marks()))
        return Page(*parts)


def _sum(parts: list[Part], times: str = TIMES, minus: str = MINUS) -> Line:
    new, old, rate, reward, gamma, future = parts
    return [
        new,
        " = ",
        old,
        " + ",
        rate,
        f" {times} (",
        reward,
        " + ",
        gamma,
        f" {times} ",
        future,
        f" {minus} ",
        old,
        ")",
    ]
