"""A prediction's latest update, told three ways: in sentences, as a formula with its numbers, and as Python."""

from mazepup.basics.messages import deferred, phrase
from mazepup.basics.words import number, rounded, sentences
from mazepup.pictures.page.formula import Formula, Part
from mazepup.pictures.page.picture import Page, Picture, Words
from mazepup.training.prediction.learner import Learner, Update
from mazepup.training.results.explanation import MINUS, TIMES, Line, line_of


def explained(learner: Learner) -> Picture:
    """All three."""
    about = phrase(learner.predictor.about)
    if learner.latest is None:
        return Words(about, phrase("There is no update to explain yet. Give it more episodes, with train(10)."))
    telling = Telling(learner, learner.latest)
    sums = [*telling.lines(in_words=True)[:1], *telling.lines(in_words=False)[:1]]
    sums += [] if learner.predictor.batch else telling.lines(in_words=True)[1:]
    sums += telling.lines(in_words=False)[1:] if learner.reader.has_one_each and not learner.predictor.batch else []
    return Page(Formula([[about], *telling.story()]), Formula(sums), Formula(telling.python(), code=True))


class Telling:
    """One update of one learner."""

    def __init__(self, learner: Learner, update: Update) -> None:
        self.learner, self.predictor, self.update, self.words = (
            learner,
            learner.predictor,
            update,
            learner.predictor.wording,
        )
        self.has_ratio = learner.task.is_off_policy and not self.predictor.sweeps
        self.scales_target = self.has_ratio and self.predictor.scales_target
        self.has_strength = bool(self.words.strength) or (self.has_ratio and not self.scales_target)
        self.has_future = self.predictor.bootstraps or not update.is_ending

    def story(self) -> list[Line]:
        """What happened, and what came of it."""
        update, predictor = self.update, self.predictor
        if predictor.sweeps:
            went = deferred("From state {state}, the policy's next step earns {earned} on average.")
        elif update.steps == 1 and update.is_ending:
            went = deferred(
                "In state {state} it took the action {action}. That earned {earned}, and ended the episode."
            )
        elif update.steps == 1:
            went = deferred("In state {state} it took the action {action}. That earned {earned}, and led to {later}.")
        elif update.is_ending:
            went = deferred(
                "From state {state} it took {steps} steps. They were worth {earned}, and ended the episode."
            )
        else:
            went = deferred("From state {state} it took {steps} steps. They were worth {earned}, and led to {later}.")
        ratio = ""
        if self.has_ratio and not self.words.strength:
            ratio = phrase(
                "The policy is {ratio} times as likely as the behaviour to do that.", ratio=number(update.strength, 4)
            )
        fields = update._asdict() | {name: Part(number(getattr(update, name), 4), role) for name, role in ROLES.items()}
        fields |= {"state": rounded(update.state), "later": rounded(update.later)}
        if predictor.batch:
            came = deferred(
                "That update was added to all the others. The values are now those at which, together, they "
                "would change nothing."
            )
            return [line_of(went, ratio, **fields), line_of(came)]
        came = deferred("The update took its value from {old} to {new}.")
        afterwards = phrase(self.words.afterwards)
        if predictor.sweeps and self.learner.settings["learning_rate"] is not None:
            shared = phrase("Their changes are averaged, so each has a share of the learning rate.")
            afterwards = sentences(afterwards, shared)
        return [line_of(went, ratio, **fields), line_of(came, afterwards, **fields)]

    def lines(self, *, in_words: bool) -> list[Line]:
        """The error, and then the change that it makes."""
        words, update = self.words, self.update._asdict()
        names = {name: phrase(getattr(words, name)) for name in ("error", "earned", "discount", "future")}
        names |= {"old": phrase("old value"), "new": phrase("new value"), "rate": phrase("learning rate")}
        names["strength"] = phrase(words.strength) if words.strength else phrase("ratio")

        def part(name: str, *, leads: bool = False) -> Part:
            text = names[name] if in_words else number(update[name], 4)
            return Part(f"({text})" if text[0] == "-" and not leads else text, ROLES.get(name, ""))

        times = f" {TIMES} "
        target: Line = [part("earned"), " + ", part("discount"), times, part("future")]
        target = target if self.has_future else target[:1]
        if self.scales_target:
            target = [part("strength"), times, *(["(", *target, ")"] if self.has_future else target)]
        change: Line = [part("rate"), times, part("strength"), times, part("error")]
        change = change if self.has_strength else [*change[:2], change[-1]]
        if self.learner.reader.has_one_each:
            moved: Line = [part("new", leads=True), " = ", part("old"), " + ", *change]
        else:
            moved = [phrase("new weight"), " = ", phrase("old weight"), " + ", *change]
            moved += [] if words.strength else [times, phrase("its input")]
        return [[part("error", leads=True), " = ", *target, f" {MINUS} ", part("old")], moved]

    def python(self) -> list[Line]:
        """The same, as a student would write it."""
        target = f"ratio * {self.words.python}" if self.scales_target else self.words.python
        lines: list[Line] = [[f"target = {target}"], ["error = target - values[state]"]]
        rate, ratio = Part("learning_rate", "rate"), " * ratio" * self.has_strength
        if self.words.strength:
            changed = "values" if self.learner.reader.has_one_each else "weights"
            lines.append(["for each in traces:"])  # verbatim
            return [*lines, [f"    {changed}[each] += ", rate, " * traces[each] * error"]]
        if self.learner.reader.has_one_each:
            return [*lines, ["values[state] += ", rate, f"{ratio} * error"]]
        return [
            *lines,
            ["for each, signal in enumerate(features(state)):"],  # verbatim
            ["    weights[each] += ", rate, f"{ratio} * error * signal"],
        ]


ROLES = {"old": "old", "earned": "reward", "discount": "gamma", "future": "future", "rate": "rate", "new": "new"}
