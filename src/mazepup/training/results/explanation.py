"""One step and its update, told three ways: as a sentence, as a formula with its numbers, and as Python."""

from string import Formatter
from typing import TYPE_CHECKING, Any

from mazepup.basics.messages import deferred, phrase, plural
from mazepup.basics.words import listing, number, rounded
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
from mazepup.training.results.bandits.choices import EXPECTED_NEXT, choice_in_words
from mazepup.training.results.route import cells_of
from mazepup.training.results.step import Step

if TYPE_CHECKING:
    from mazepup.pictures.page.picture import Picture

Line = list[str | Part]
TIMES, MINUS = "\u00d7", "\u2212"

MOST_WEIGHTS = 6
ENDINGS = {
    "goal": deferred("That is the goal, so the episode is finished and no more reward can come."),
    "hazard": deferred("That is a hazard. The episode ends, so the goal's reward is lost."),
    "dead end": deferred("That is a dead end. The episode ends, so the goal's reward is lost."),
    "step limit": deferred(
        "It ran out of steps. That is not a true ending, so what could have come next still counts."
    ),
    "giving up": deferred("Its total fell so low that it gave up. What could have come next still counts."),
}


class Explanation(Showable):
    """The last update. `step` has its numbers; each method below gives one part of the telling."""

    def __init__(self, step: Step | None, world: Any, rule: Rule | None = None, shift: Shift | None = None) -> None:
        self.step, self.world, self.rule, self.shift = step, world, rule, shift

    @property
    def _step(self) -> Step:
        assert self.step is not None
        if not info_of(self.world).is_decimal:
            return self.step
        return self.step._replace(state=rounded(self.step.state), next_state=rounded(self.step.next_state))

    @property
    def is_waiting(self) -> bool:
        """Monte Carlo changes nothing until the episode is over, and n-step SARSA nothing for its first few steps."""
        return bool(self._method.waiting) and not self._step.stopped_by and not self._step.earlier

    @property
    def _steps(self) -> int:
        """How many steps' rewards went into the update."""
        return len(self._step.earlier[2]) if self._step.earlier else 1

    @property
    def _method(self) -> type[Method]:
        return METHODS.get(self._step.method, Own)

    @property
    def has_formula(self) -> bool:
        """Whether the step was an update by the usual formula, or by a pupil's rule in its place."""
        return self._method.future is not None and not self.is_waiting and not self._method.instead

    @property
    def _future(self) -> Future:
        return self._method.future or Future(deferred("future value"), "future", "...")

    def choice(self) -> str:
        """Whether it explored or exploited, and why."""
        step = self._step
        best = max(value for _, value in step.options)
        tied = [action for action, value in step.options if value == best]
        if step.why == "told":
            return phrase(
                "In {state} it was steered: the action {action} was chosen for it.",
                state=step.state,
                action=step.action,
            )
        if step.why == "own":
            return phrase("In {state} your method chose {action}.", state=step.state, action=step.action)
        if step.chosen_by and step.why in ("bonus", "by chance"):
            return choice_in_words(step, is_early=self._method.chooses_ahead or self._method is Own)
        if step.why == "by chance":
            return phrase(
                "In {state} it drew {action}, by the chances that its policy gives.",
                state=step.state,
                action=step.action,
            )
        if step.why == "exploring" and (self._method.starts_anywhere or not step.explore):
            first = deferred("It began the episode in {state}, and picked {action} at random.")
            either = deferred("In {state} it explored: it picked {action} at random.")
            return phrase(either if step.explore else first, state=step.state, action=step.action)
        if step.why == "exploring":
            return phrase(
                "In {state} it explored, as it does {percentage}% of the time: it picked {action} at random.",
                state=step.state,
                percentage=number(100 * step.explore, 1),
                action=step.action,
            )
        if len(step.options) == 1:
            return phrase(
                "In {state} it exploited: {action} is the only action there.", state=step.state, action=step.action
            )
        if step.action not in tied:  # SARSA chooses a step early, and the values may move in between.
            return phrase(
                "In {state} it exploited: {action} had the highest value when it was chosen.",
                state=step.state,
                action=step.action,
            )
        if len(tied) > 1:
            return plural(
                "In {state} it exploited. {n} action tied for the highest value ({tied}), and chance picked {action}.",
                "In {state} it exploited. {n} actions tied for the highest value ({tied}), and chance picked {action}.",
                len(tied),
                state=step.state,
                tied=listing(tied),
                action=step.action,
            )
        return phrase(
            "In {state} it exploited: {action} has the highest value, {best}.",
            state=step.state,
            action=step.action,
            best=number(best),
        )

    def outcome(self) -> Line:
        """What came of the action."""
        step, went = self._step, deferred("That led to {state} and earned a reward of {reward}.")
        if step.mishap:
            went = deferred("It chose {action}, {mishap}, landed in {state} and earned a reward of {reward}.")
        ending = phrase(ENDINGS.get(step.stopped_by, ""))
        if step.done and not names_its_endings(self.world):
            ending = phrase("That ends the episode, so no more reward can come.")
        elif step.done and step.stopped_by != "goal" and (self._has_own_word() or not has_goal(self.world)):
            ending = phrase("That ends the episode badly, so no more reward can come.")  # A fall, a trap or a crash.
        reward = Part(number(step.reward), "reward")
        return line_of(went, ending, action=step.action, mishap=step.mishap, state=step.next_state, reward=reward)

    def _has_own_word(self) -> bool:
        return self._step.stopped_by in info_of(self.world).ended

    def update(self) -> Line:
        """The update, as a sentence."""
        step, (old, rate, reward, gamma, future, new) = self._step.update, self._parts(brackets=False)
        if self.is_waiting:
            return [phrase(self._method.waiting)]
        if self._method.instead:
            moved = deferred("In all, the value of {action} went from {old} to {new}.")
            stayed = deferred("The value of {action} is still {old}.")
            told = stayed if step.new == step.old else moved
            return [phrase(self._method.instead), " ", *line_of(told, action=step.action, old=old, new=new)]
        afterwards = (
            "" if self.rule else phrase((step.stopped_by and self._method.at_the_end) or self._method.afterwards)
        )
        if self.rule:
            told = deferred("Your rule changed the value of {action} in {state} from {old} to {new}.")
        elif self._method is Own:
            told = deferred("Your method changed the value of {action} in {state} from {old} to {new}.")
        elif not self._method.future:
            told = deferred("The {method} method changed the value of {action} in {state} from {old} to {new}.")
        elif self._steps > 1:
            told = deferred(
                "It can now judge {action} in {state}. With gamma, the {steps} rewards from there add up to {reward}. "
                "The target is that plus {gamma} times the {future_name}, {future}: {target}. The value was {old}. "
                "It moves {rate} of the way to the target, to {new}."
            )
        elif step.done:
            told = deferred(
                "The target is the reward alone: {target}. The value of {action} was {old}. It moves {rate} of "
                "the way to the target, to {new}."
            )
        else:
            told = deferred(
                "The target is the reward plus {gamma} times the {future_name}, {future}: {target}. The value of "
                "{action} was {old}. It moves {rate} of the way to the target, to {new}."
            )
        names = {
            "action": step.action,
            "state": step.state,
            "method": step.method,
            "steps": self._steps,
            "reward": reward,
            "future_name": phrase(self._future.words),
        }
        target = number(step.reward + step.gamma * step.future, 4)
        return line_of(
            told, afterwards, old=old, rate=rate, gamma=gamma, future=future, new=new, target=target, **names
        )

    def error(self) -> Line:
        """The TD error, with its sum. It is empty for a step that has none."""
        if not self.error_name:
            return []
        old, _, reward, gamma, future, _ = self._parts(brackets=True)
        answer = number(self._step.td_error, 4)
        return [f"{self.error_name} = ", reward, " + ", gamma, f" {TIMES} ", future, f" {MINUS} ", old, f" = {answer}"]

    @property
    def error_name(self) -> str:
        """What the target less the old value is called, if the step has one."""
        return phrase(self._method.error_name) if self._method.future and not self.is_waiting else ""

    def formula(self, *, answer: bool = True) -> Formula:
        """The formula in words, then in numbers. Without `answer`, the new value is left for the pupil to work out."""
        old, rate, reward, gamma, future, new = self._parts(brackets=True)
        names = [
            phrase("old value"),
            phrase("learning rate"),
            phrase("reward"),
            phrase("gamma"),
            phrase(self._future.words),
        ]
        if self._steps > 1:
            names[2:4] = phrase("{n} rewards", n=self._steps), phrase("gamma to the power {n}", n=self._steps)
        words = [Part(name, part.role) for name, part in zip(names, (old, rate, reward, gamma, future), strict=True)]
        result = new if answer else Part("?", "new")
        if self.rule:
            name = getattr(self.rule, "__name__", "rule")
            return Formula([[result, f" = {name}(", old, ", ", reward, ", ", future, ", ", rate, ", ", gamma, ")"]])
        in_words = _sum([Part(phrase("new value"), "new"), *words])
        return Formula([in_words, _sum([result, old, rate, reward, gamma, future])])

    def weights(self) -> Formula:
        """For a network: how the change in the value was shared among the weights that lead to it."""
        step, change = self._step, self._step.new - self._step.old
        size, weights, rate = self.shift or (1.0, [], None)
        share, new, old = change / (size or 1), Part(number(step.new, 4), "new"), self._parts(brackets=True)[0]
        lines = [
            line_of(deferred("change = {new} \u2212 {old} = {change}"), new=new, old=old, change=number(change, 4))
        ]
        if rate is not None:
            lines, share = _linear_step(rate, size, step.td_error), rate * step.td_error
        elif size > 1:
            shared = phrase(
                "Many weights add up, so each gets a share: change / {size} = {share}",
                size=number(size, 4),
                share=number(share, 4),
            )
            lines += [[shared], [phrase("new weight = old weight + share \u00d7 the signal along it")]]
        else:
            lines += [[phrase("new weight = old weight + change \u00d7 the signal along it")]]
        for source, signal, weight in sorted(weights, key=lambda each: -abs(each[1]))[:MOST_WEIGHTS]:
            after, before, *factors = (number(each, 4) for each in (weight + share * signal, weight, share, signal))
            product = f" {TIMES} ".join(f"({text})" if text[0] == "-" else text for text in factors)
            source = phrase("feature {number}", number=source) if rate and type(source) is int else source
            link = phrase("{source} to {action}", source=source, action=step.action)
            lines += [[f"{link}: {after} = {before} + {product}"]]
        if (more := len(weights) - MOST_WEIGHTS) > 0:
            lines += [[plural("It is the same for {n} more weight.", "It is the same for {n} more weights.", more)]]
        if weights and weights[-1][0] == BIAS and rate is None:
            deeper = phrase(
                "Each weight into a hidden neuron that is on changes too, by share \u00d7 its input \u00d7 that "
                "neuron's old weight to {action}.",
                action=step.action,
            )
            lines += [[deeper]]
        return Formula(lines)

    def python(self) -> Formula:
        """The update as Python."""
        _, name, source = self._future
        if self._step.chosen_by and name == "expected_next":
            source = EXPECTED_NEXT[self._step.chosen_by[0]]
        old, rate, reward = Part("old", "old"), Part("learning_rate", "rate"), Part("reward", "reward")
        gamma, future, new = Part("gamma", "gamma"), Part(name, "future"), Part("new", "new")
        if self._steps > 1:
            reward, gamma = Part("discounted_total(rewards, gamma)", "reward"), Part(f"gamma**{self._steps}", "gamma")
        finding: Line = [future, " = 0  # " + phrase("An ending.") if self._step.done else f" = {source}"]
        if self.rule:
            return Formula(
                [finding, [new, " = rule(", old, ", ", reward, ", ", future, ", ", rate, ", ", gamma, ")"]], True
            )
        return Formula([finding, _sum([new, old, rate, reward, gamma, future], "*", "-")], code=True)

    def marks(self) -> list[Mark]:
        """The square whose value changed, and the square that the future value came from."""
        cells = cells_of(self.world, [self._step.update.state, self._step.next_state])
        return [Mark(cell, role) for cell, role in zip(cells, ("old", "future"), strict=False)]

    def is_right(self, guess: float) -> bool:
        """Whether a pupil's prediction of the new value is right, given the rounding of the numbers shown."""
        return abs(guess - self._step.new) <= max(0.0006, min(0.005, abs(self._step.new - self._step.old) / 4))

    def _parts(self, brackets: bool) -> list[Part]:
        step = self._step.update
        numbers = {"old": step.old, "rate": step.learning_rate, "reward": step.reward, "gamma": step.gamma}
        texts = {role: number(value, 4) for role, value in (numbers | {"future": step.future, "new": step.new}).items()}
        return [
            Part(f"({text})" if brackets and text[0] == "-" and role != "new" else text, role)
            for role, text in texts.items()
        ]

    def picture(self) -> "Picture":
        if self.step is None:
            return Words(phrase("There is no update to explain yet. Try agent.step() or agent.train(1)."))
        parts: list[Picture] = [Formula([[self.choice()], self.outcome(), self.update()])]
        error = [Formula([self.error()])] if self.error_name else []
        if self.has_formula:
            has_weights = self.shift and not (self.rule and self.shift.rate)  # A rule need not keep to the TD error.
            parts += [self.formula(), *error, self.weights() if has_weights else self.python()]
        else:
            parts += error
        if scene := scene_of(self.world, self.step.next_state):
            parts.insert(0, GridPicture(scene._replace(pup=None), marks=self.marks()))
        return Page(*parts)


def _linear_step(rate: float, reach: float, error: float) -> list[Line]:
    """How a linear method's learning rate, which is for one weight, leads to the one in the formula."""
    told = phrase(
        "The learning rate is {rate} for each weight. Together they move this value {reach} times as far.",
        rate=number(rate, 4),
        reach=number(reach, 4),
    )
    share = phrase("share = {rate} \u00d7 TD error = {share}", rate=number(rate, 4), share=number(rate * error, 4))
    rule = phrase("new weight = old weight + share \u00d7 its feature, or its trace if there is one")
    return [[line] for line in (told * (reach != 1), share, rule) if line]


def line_of(message: str, afterwards: str = "", /, **fields: object) -> Line:
    """A sentence from the catalogue whose fields may be coloured parts, and then any plain sentence that follows it."""
    line: Line = []
    for words, name, _, _ in Formatter().parse(phrase(message)):
        field = fields[name] if name else ""
        line += [words, field] if isinstance(field, Part) else [f"{words}{field}"]
    return [part for part in [*line, afterwards and f" {afterwards}"] if part]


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
