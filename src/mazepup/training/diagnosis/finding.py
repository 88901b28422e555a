"""A diagnosis, and the change that it proposes."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from mazepup.basics.scene import Cell
from mazepup.basics.words import listing, number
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
    "own-rule": "agent",
    "bad-help": "agent",
    "no-exact-answer": "",
}
BLAME = {
    "world": "More training cannot mend this: the world's rules do not ask for what you meant.",
    "agent": "The rewards are fine. The agent has not learnt the best for them.",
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
        agent.change(**self.agent)
        if self.undo_help:
            agent.help.undo(self.undo_help)
        if self.forget:
            agent.forget()

    def __str__(self) -> str:
        steps = [f"open {listing(self.clear) if len(self.clear) < 5 else 'the marked squares'}"] * bool(self.clear)
        steps += [_setting_in_words(name, value) for name, value in {**self.world, **self.agent}.items()]
        steps += ["undo that help"] * bool(self.undo_help) + ["forget"] * self.forget
        words = listing([*steps, "train again"]) if steps else "train some more"
        return f"{words[0].upper()}{words[1:]}."

    def __repr__(self) -> str:
        return str(self)


def _setting_in_words(name: str, value: Any) -> str:
    if value is None:
        return {"give_up": "turn giving up off", "rule": "use the usual rule"}.get(
            name, f"put {name} back to its default"
        )
    if name == "exits":
        return "make " + listing(f"the exit at {cell} pay {number(prize, 6)}" for cell, prize in value.items())
    shown = listing(value) if isinstance(value, list) else number(value, 6) if isinstance(value, float) else value
    return f"set {name} to {shown}"


class Diagnosis(Showable):
    """The `cause`, a `headline` and an `explanation`, the `states` where it shows, and a `fix` to `apply()`.

    The `verdict` is the referee's: how the agent's exact value compares with the best.
    """

    def __init__(
        self,
        agent: "Agent",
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
        advice = "" if self.fix is None else f"Try this: {self.fix}"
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
