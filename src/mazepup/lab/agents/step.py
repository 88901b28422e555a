"""One step at a time, with its update explained. The pupil may work out the new value first."""

from collections.abc import Mapping

from mazepup.basics.markup import Child, Markup, join, marked_up, tag
from mazepup.basics.messages import phrase
from mazepup.basics.scene import DIRECTIONS
from mazepup.basics.words import number, rounded
from mazepup.basics.world_info import info_of, scene_of
from mazepup.lab.activity import Status
from mazepup.lab.agents.panel import Panel
from mazepup.lab.screen import Event, handler
from mazepup.lab.widgets.controls import button, fold, icon, tick_box, typed_number
from mazepup.pictures.grid import GridPicture
from mazepup.pictures.page.formula import Formula, Part, coloured
from mazepup.training.results.route import cells_of
from mazepup.training.results.step import Step


def stacked(formula: Formula, note: str = "") -> Markup:
    """A formula with each number under its name. What is in the brackets has a line of its own, over any `note`."""
    if len(formula.given) != 2:
        return formula.html()
    lines: list[list[Markup]] = [[]]
    for name, value in zip(*formula.given, strict=True):
        if value.role:
            lines[-1].append(tag("span", tag("small", name.text), " ", coloured(value), class_="step-term"))
            continue
        sign, bracket, rest = value.text.partition("(")
        lines[-1].append(tag("span", sign))
        lines += [[tag("span", bracket, rest)]] if bracket else []
    under = tag("small", note, class_="step-error") if note else None
    return tag("p", [tag("span", line) for line in lines], under, class_="step-sum mp-picture mp-formula")


class StepPanel(Panel):
    predicting = False
    taken_at: object = None
    hidden = False  # The new value is being kept back.
    verdict = ""

    def latest(self) -> Step | None:
        """The step that was taken here, unless something has happened since."""
        return self.agent.last_step if self.taken_at == self.session.moment and not self.run.mode else None

    def opened(self) -> None:
        if not self.latest():
            self.take()

    @handler
    def take(self) -> None:
        steps = self.agent.steps
        self.run.step()
        self.taken_at, self.verdict = self.session.moment if self.agent.steps > steps else None, ""
        self.hidden = self.predicting and self.latest() is not None and self.agent.explain().has_formula

    @handler
    def predict(self, event: Event) -> None:
        self.predicting = event.checked
        self.hidden &= event.checked

    @handler
    def guess(self, event: Event) -> None:
        if step := self.latest():
            guess = typed_number(event.fields["guess"])
            right = self.agent.explain().is_right(guess)
            said, new = number(guess, 4), number(step.new, 4)
            wrong = phrase("Not quite. You said {guess}. The new value is {value}.", guess=said, value=new)
            self.verdict = phrase("Yes! The new value is {value}.", value=new) if right else wrong
            self.hidden = False
            self.app.focus("maze-next")

    def picture(self, live: GridPicture) -> GridPicture:
        step = self.latest()
        if step is None:
            return live
        values, before = dict(live.values or {}), scene_of(self.agent.world, step.update.state)
        if self.hidden and before and before.states == live.scene.states:
            values[cells_of(self.agent.world, [step.update.state])[0]] = self.row_before(step)
        return GridPicture(live.scene, values, marks=self.agent.explain().marks(), shaded=live.shaded)

    def status(self, live: Status) -> Status | None:
        return live._replace(detail=self.agent.explain().choice()) if self.latest() else live

    def view(self) -> Markup:
        top = tag(
            "div",
            button(join(icon("step"), phrase("Next step")), "step.take", id="maze-next", class_="primary"),
            tick_box(phrase("Let me predict first"), "step.predict", self.predicting),
            class_="row spread",
        )
        step = self.latest()
        told = self.told(step) if step else tag("p", phrase("Press Next step to see one update."))
        return join(top, tag("div", told, aria_live="polite", class_="stack maze-step"))

    def told(self, step: Step) -> Markup:
        explanation = self.agent.explain()
        outcome, update = (Formula([line]).html() for line in (explanation.outcome(), explanation.update()))
        if not explanation.has_formula:
            return join(outcome, Formula([explanation.error()]).html() if explanation.error_name else None, update)
        story = outcome if step.stopped_by or step.mishap else None
        error = explanation.error_name and not self.hidden
        note = phrase("{name}: {error}", name=explanation.error_name, error=number(step.td_error, 4)) if error else ""
        formula = stacked(explanation.formula(answer=not self.hidden), note)
        if self.hidden:
            field = tag("input", name="guess", class_="number", autocomplete="off", required=True)
            label = tag("label", phrase("What is the new value?"), " ", field)
            form = tag("form", label, tag("button", phrase("Check")), data_submit="step.guess", class_="row")
            return join(story, formula, form)
        verdict = tag("p", tag("strong", self.verdict)) if self.verdict else None
        python = explanation.python().html()
        more = fold(
            phrase("In words, in the table and as Python"),
            None if story else outcome,
            update,
            self.rows(step),
            python,
            id="step-more",
        )
        return join(verdict, story, formula, more)

    def row_before(self, step: Step) -> dict[str, float]:
        """The row that the update changed, as it was."""
        if not step.earlier:
            return dict(step.options)
        return dict(self.agent.table[step.update.state]) | {step.update.action: step.old}

    def rows(self, step: Step) -> Markup:
        """The two rows of the table that the update used. Each is ringed on the board in the same way."""
        before, step = self.row_before(step), step.update
        after = {} if step.done else before if step.next_state == step.state else self.agent.table[step.next_state]
        control = info_of(self.agent.world).control
        moves = control.moves if control else DIRECTIONS
        actions = [move for move in moves if move in before or move in after] or [step.action]
        new = Part("?" if self.hidden else number(step.new, 4), "new")
        change = marked_up("{old} to {new}", old=coloured(Part(number(step.old, 4), "old")), new=coloured(new))
        future = coloured(Part(number(step.future, 4), "future"))

        def row(state: object, role: str, values: Mapping[str, float], used: object, shown: Child) -> Markup:
            cells = [shown if way == used else number(values[way], 4) if way in values else "" for way in actions]
            name = tag("th", coloured(Part(str(rounded(state)), role)), scope="row")
            return tag("tr", name, [tag("td", cell, class_="mp-number") for cell in cells])

        head = tag("tr", tag("th", phrase("state")), [tag("th", action, class_="mp-number") for action in actions])
        body = [row(step.state, "old", before, step.action, change)]
        body += [row(step.next_state, "future", after, step.next_action, future)] if after else []
        return tag("div", tag("table", tag("thead", head), tag("tbody", body)), class_="mp-sheet", tabindex=0)
