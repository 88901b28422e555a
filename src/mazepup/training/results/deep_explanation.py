"""One step of a deep method. Its update is a gradient step, so the telling is of the error that drives that."""

from typing import TYPE_CHECKING, Any

from mazepup.basics.messages import deferred, phrase
from mazepup.basics.words import number, percent, sentences
from mazepup.learning.deep.actor import ActorLearner
from mazepup.learning.deep.learner import DeepLearner
from mazepup.learning.deep.vectors import softmax
from mazepup.learning.method import Rule
from mazepup.pictures.page.formula import Formula
from mazepup.training.results.explanation import Explanation, Line, line_of
from mazepup.training.results.step import Step

if TYPE_CHECKING:
    from mazepup.pictures.page.picture import Picture

EXPECTED = {  # By whether there is an actor, and whether the step was a true ending.
    (False, False): deferred(
        "The value of {action} was {old}. The target is the reward plus {gamma} times the best next value, {future}: "
        "{target}."
    ),
    (False, True): deferred("The value of {action} was {old}. The target is the reward alone: {target}."),
    (True, False): deferred(
        "The critic expected {old}. The reward plus {gamma} times its value of the next state, {future}, is {target}."
    ),
    (True, True): deferred("The critic expected {old}. All that came was the reward: {target}."),
}


class DeepExplanation(Explanation):
    """Where there is an actor, a step's `old`, `future` and `new` are the critic's values of its states."""

    def __init__(self, step: Step, world: Any, rule: Rule | None, learner: DeepLearner) -> None:
        super().__init__(step, world, rule)
        actor = learner if isinstance(learner, ActorLearner) else None
        self._has_actor, self._is_copied = bool(actor), bool(actor and actor.shown_at == actor.updates)
        self._has_values = not (self._is_copied or self.is_waiting or (actor and not actor.baseline))
        self._told, self._lines = learner.in_words(), learner.in_python()

    def choice(self) -> str:
        step = self._step
        if step.why != "by chance":
            return super().choice()
        softmax(odds := [preference for _, preference in step.options], len(step.options))
        chance = percent(odds[[action for action, _ in step.options].index(step.action)])
        return sentences(super().choice(), phrase("Its chance was {chance}.", chance=chance))

    def update(self) -> Line:
        step, (old, _, _, gamma, future, new) = self._step, self._parts(brackets=False)
        if self._is_copied:
            return [
                phrase("It did not choose that step, so it simply made {action} the likeliest.", action=step.action)
            ]
        if not self._has_values:
            return super().update() if self.is_waiting else [self._told]
        target = (self.rule or (lambda *_: step.old + step.td_error))(step.old, step.reward, step.future, 1, step.gamma)
        names = {"action": step.action, "old": old, "gamma": gamma, "future": future, "target": number(target, 4)}
        line = line_of(EXPECTED[self._has_actor, step.done], self._told, **names)
        if self.rule:
            line = line_of(deferred("The value was {old}. Your rule gave a target of {target}."), self._told, **names)
        if step.new == step.old:
            return line
        odd = phrase("Other steps have a say too, so it can move away from this target.")
        is_odd = (step.new - step.old) * (target - step.old) < 0
        return [
            *line,
            " ",
            *line_of(deferred("The value that was {old} is now {new}."), odd * is_odd, old=old, new=new),
        ]

    @property
    def error_name(self) -> str:
        return phrase(self._method.error_name) if self._has_values and not self.rule else ""

    def python(self) -> Formula:
        return Formula([[line] for line in self._lines], code=True)

    def picture(self) -> "Picture":
        from mazepup.pictures.page.picture import Page

        return super().picture() if self._is_copied else Page(super().picture(), self.python())
