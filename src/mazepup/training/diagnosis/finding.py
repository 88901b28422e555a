"""A diagnosis, and the change that it proposes."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from mazepup.basics.messages import deferred, phrase
from mazepup.basics.scene import Cell
from mazepup.basics.words import listing, number, sentences
from mazepup.basics.world import State
from mazepup.basics.world_info import scene_of
from mazepup.pictures.page.showable import Showable
from mazepup.training.results.route import Route, cells_of

if TYPE_CHECKING:
    from mazepup.pictures.grid import Mark
    from mazepup.pictures.page.picture import Picture
    from mazepup.training.agent import Agent

# Each cause, and where the fault lies. "world" means that even the best policy does not do what was meant.
CAUSES = {
    "none": "",
    "no-route": "world",
    "no-reward": "world",
    "reward-loop": "world",
    "quitting-pays": "world",
    "revisit-penalty": "world",
    "moving-goal": "world",
    "gamma-too-low": "agent",
    "step-limit": "agent",
    "not-learning": "agent",
    "learning-rate-too-high": "agent",
    "learning-rate-too-low": "agent",
    "too-little-exploring": "agent",
    "too-little-training": "agent",
    "world-changed": "agent",
    "plays-safe": "agent",
    "method-stuck": "agent",
    "too-large": "agent",
    "own-rule": "agent",
    "bad-help": "agent",
    "diverged": "agent",
    "states-alike": "agent",
    "poor-features": "agent",
    "unscaled-inputs": "agent",
    "too-sure": "agent",
    "forgot": "agent",
    "no-exact-answer": "",
}
BLAME = {
    "world": deferred("More training cannot fix this: the world's rules do not ask for what you meant."),
    "agent": deferred("The rewards are fine. The agent has not learnt the best for them."),
}


class Fix(NamedTuple):
    """Changes to make before training again."""

    agent: Mapping[str, Any] = {}
    world: Mapping[str, Any] = {}
    clear: Sequence[Cell] = ()  # Squares to make open.
    forget: bool = False
    undo_help: int = 0  # How many of the latest pieces of help to undo.

    def apply(self, agent: "Agent") -> None:
        """Make the changes. It does not train."""
        for cell in self.clear:
            agent.world[cell] = "open"
        for name, value in self.world.items():
            setattr(agent.world, name, value)
        if self.undo_help:
            agent.help.undo(self.undo_help)
        if self.forget:
            agent.forget()  # First, since weights that have learnt cannot change their shape.
        agent.change(**self.agent)

    def __str__(self) -> str:
        steps = [_setting_in_words(name, value) for name, value in {**self.world, **self.agent}.items()]
        if self.clear:
            few = phrase("Open {squares}.", squares=listing(self.clear))
            steps.insert(0, few if len(self.clear) < 5 else phrase("Open the marked squares."))
        steps += [phrase("Undo that help.")] * bool(self.undo_help)
        if not steps:
            return phrase("Forget and train again.") if self.forget else phrase("Train some more.")
        return sentences(*steps, phrase("Then forget and train again.") if self.forget else phrase("Then train again."))

    def __repr__(self) -> str:
        return str(self)


def _setting_in_words(name: str, value: Any) -> str:
    if value is None:
        off = {"give_up": phrase("Turn giving up off."), "rule": phrase("Use the usual rule.")}
        return off.get(name) or phrase("Put {name} back to its default.", name=name)
    if name == "exits":
        return sentences(
            *(
                phrase("Make the exit at {square} pay {reward}.", square=cell, reward=number(prize, 6))
                for cell, prize in value.items()
            )
        )
    shown = listing(value) if isinstance(value, list) else number(value, 6) if isinstance(value, float) else value
    return phrase("Set {name} to {value}.", name=name, value=shown)


class Diagnosis(Showable):
    """The `cause`, a `headline` and an `explanation`, the `states` where it shows, and a `fix` to `apply()`.

    The `verdict` is the referee's: how the agent's exact value compares with the best.
    """

    def __init__(
        self,
        agent: Any,  # Or a prediction, which has advice in words but never a fix.
        cause: str,
        headline: str,
        explanation: str = "",
        fix: Fix | None = None,
        *,
        states: Sequence[State] = (),
        route: Route | None = None,
        shaded: Sequence[State] = (),
        verdict: str = "",
        notes: Sequence[str] = (),
    ) -> None:
        self.verdict, self._notes = verdict, notes
        self.agent, self.cause, self.blame, self.fix = agent, cause, CAUSES[cause], fix
        self.headline, self.explanation = headline, explanation
        self.states, self.route, self.shaded = list(states), route, shaded

    def apply(self) -> None:
        """Make the proposed change to the agent or its world. Then train again."""
        if self.fix is not None:
            self.fix.apply(self.agent)

    def paragraphs(self) -> list[str]:
        """The whole diagnosis, in words."""
        advice = "" if self.fix is None else phrase("Try this: {fix}", fix=self.fix)
        return [words for words in (self.headline, self.explanation, *self._notes, advice) if words]

    def marks(self) -> list["Mark"]:
        """Rings round the squares where the trouble shows."""
        from mazepup.pictures.grid import Mark

        cells = [*cells_of(self.agent.world, self.states), *(self.fix.clear if self.fix else ())]
        return [Mark(cell, "problem") for cell in dict.fromkeys(cells)]

    def picture(self) -> "Picture":
        from mazepup.pictures.grid import GridPicture
        from mazepup.pictures.page.picture import Page, Words

        words, scene = Words(*self.paragraphs()), scene_of(self.agent.world)
        if scene is None:
            return words
        route, shaded = self.route.cells() if self.route else (), cells_of(self.agent.world, self.shaded)
        return Page(GridPicture(scene._replace(pup=None), route=route, marks=self.marks(), shaded=shaded), words)
