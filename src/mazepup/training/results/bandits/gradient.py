"""One step of the gradient bandit. A step's `old` and `new` are preferences, and its `future` is the baseline."""

from mazepup.basics.messages import deferred, phrase
from mazepup.basics.words import number, percent, sentences
from mazepup.learning.choosing import softmax_chances
from mazepup.pictures.grid import Mark
from mazepup.pictures.page.formula import Formula, Part
from mazepup.training.results.explanation import MINUS, TIMES, Explanation, Line, line_of

ROSE = deferred(
    "The reward is above the baseline, {baseline}. So the preference for {action} rises from {old} to {new}, and any "
    "others fall."
)
FELL = deferred(
    "The reward is below the baseline, {baseline}. So the preference for {action} falls from {old} to {new}, and any "
    "others rise."
)
STAYED = deferred("The baseline is {baseline}, and the preference for {action} is still {old}.")


class GradientExplanation(Explanation):
    """Its formula has the chance that the action had, and no future."""

    has_formula = True

    @property
    def _chance(self) -> float:
        actions, preferences = zip(*self._step.options, strict=True)
        return softmax_chances(list(preferences), 1.0)[actions.index(self._step.action)]

    def choice(self) -> str:
        chance = phrase("Its chance was {chance}.", chance=percent(self._chance))
        return sentences(super().choice(), chance * (self._step.why == "by chance"))

    def update(self) -> Line:
        step, (old, _, _, _, baseline, new) = self._step, self._parts(brackets=False)
        told = STAYED if old.text == new.text else ROSE if step.new > step.old else FELL
        return line_of(told, baseline=baseline.text, action=step.action, old=old, new=new)

    def formula(self, *, answer: bool = True) -> Formula:
        old, rate, reward, _, baseline, new = self._parts(brackets=True)
        numbers = [new if answer else Part("?", "new"), old, rate, reward]
        numbers += [Part(baseline.text, "baseline"), Part(number(self._chance, 4), "chance")]
        names = [phrase("new preference"), phrase("old preference"), phrase("learning rate"), phrase("reward")]
        names += [phrase("baseline"), phrase("chance")]
        words = [Part(name, part.role) for name, part in zip(names, numbers, strict=True)]
        return Formula([_sum(words), _sum(numbers)])

    def python(self) -> Formula:
        lines = [
            "push = learning_rate * (reward - baseline)",
            "for each in actions:",  # verbatim
            "    table[state][each] += push * ((each == action) - chances[each])",
        ]
        return Formula([[line] for line in lines], code=True)

    def marks(self) -> list[Mark]:
        return super().marks()[:1]


def _sum(parts: list[Part]) -> Line:
    new, old, rate, reward, baseline, chance = parts
    push: Line = [rate, f" {TIMES} (", reward, f" {MINUS} ", baseline]
    return [new, " = ", old, " + ", *push, f") {TIMES} (1 {MINUS} ", chance, ")"]
