"""The small jumping game that the introduction uses to show a table of Q-values."""

from mazepup.basics.markup import Markup, tag
from mazepup.basics.messages import phrase
from mazepup.basics.words import number
from mazepup.basics.world import Outcome
from mazepup.pictures.artwork import art
from mazepup.pictures.game_board import DARK, at, words
from mazepup.training.agent import Agent

TRACK = "....~*~"  # Squares 1 to 7: grass, water, and a diamond.
LENGTHS, REWARDS = {"walk": 1, "jump": 3}, {".": 0, "~": -1, "*": 1}
STATES = range(1, TRACK.count(".") + 1)

# Every action in every state, then enough again for the diamond to be felt at the start.
ONCE = ["jump", "walk", "walk", "jump", "walk", "walk", "walk", "jump", "walk", "walk", "jump"]
AGAIN = ["jump", "walk", "walk", "walk", "walk", "walk", "walk", "walk", "jump"]


class JumpGame:
    """Walk one square or jump three. Water and the diamond end the episode."""

    start = 1

    def actions(self, square: int) -> list[str]:
        return list(LENGTHS)

    def outcomes(self, square: int, action: str) -> list[Outcome]:
        landing = square + LENGTHS[action]
        return [Outcome(1, landing, REWARDS[TRACK[landing - 1]], TRACK[landing - 1] != ".")]

    def ending(self, square: int) -> str:
        return "goal" if TRACK[square - 1] == "*" else "hazard"


def new_agent(future: bool) -> Agent:
    """An agent that counts only the reward that it gets at once, or half of what can follow as well."""
    return Agent(JumpGame(), learning_rate=1, gamma=0.5 * future, explore=0, start_value=0, seed=1)


def script(future: bool) -> list[str]:
    """Actions that fill in the whole table."""
    return ONCE + AGAIN * future


def track(pup: int) -> Markup:
    """Draw the squares, with the pup on one."""
    shapes = []
    for place, sign in enumerate(TRACK):
        fill = "#bfe3ff" if sign == "~" else "#bfe8b0"
        ground = tag("rect", y=100, width=100, height=52, fill=fill, stroke=DARK, stroke_width=2)
        wave = tag("path", d="M4 98q8-14 15 0t15 0t16 0t16 0t15 0t15 0", fill="none", stroke="#1769d6", stroke_width=5)
        gem = tag("path", d="M34 46h32l13 17l-29 33l-29-33zM21 63h58", fill="#8ee9f5", stroke=DARK, stroke_width=3)
        reward = f"{REWARDS[sign]:+}".replace("-", "\u2212")
        label = None if sign == "." or place + 1 == pup else words(reward, 50, 24 if sign == "*" else 62, 34)
        shapes.append(
            at((0, place), ground, {"~": wave, "*": gem}.get(sign), label, words(place + 1, 50, 126, 32, DARK))
        )
    shapes.append(tag("g", art("pup"), style=f"transform:translate({100 * pup - 100}px,4px)", class_="jump-jumper"))
    told = phrase("Seven squares. 5 and 7 are water, and 6 has a diamond. The pup is on {square}.", square=pup)
    return tag("svg", shapes, viewBox="-2 0 704 154", width=700, role="img", aria_label=told, class_="mp-picture")


def table(agent: Agent, changed: tuple[int, str] | None = None) -> Markup:
    """Draw the table. A row's highest value is bold and has a star, if it has only one."""
    rows = []
    for square in STATES:
        values, cells = agent.table[square], []
        for action in LENGTHS:
            best = all(values[action] > values[other] for other in LENGTHS if other != action)
            text = number(values[action]).replace("-", "\u2212")
            look = "jump-changed" if (square, action) == changed else None
            cells.append(tag("td", tag("strong", f"{text} *") if best else text, class_=look))
        rows.append(tag("tr", tag("th", f"square {square}", scope="row"), cells))
    head = tag("tr", [tag("th", name, scope="col") for name in ("state", *LENGTHS)])
    return tag("table", tag("thead", head), tag("tbody", rows), class_="jump-table")
