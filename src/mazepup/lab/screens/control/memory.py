"""The steps that a deep method is holding, as a strip of squares that fills from the left."""

from math import ceil

from mazepup.basics.markup import Markup, join, tag
from mazepup.basics.messages import phrase, plural
from mazepup.lab.screens.control.network import WIDTH
from mazepup.learning.deep.learner import DeepLearner
from mazepup.learning.methods.deep.dqn import DQN
from mazepup.learning.methods.deep.ppo import PPO
from mazepup.learning.methods.deep.reinforce import Reinforce
from mazepup.training.agent import Agent

MOST_SQUARES, HEIGHT = 300, 18


def strip(count: int, room: int, newest: int | None = None, studied: list[int] | None = None) -> Markup:
    """`newest` and `studied` are slots. In a large memory, a square stands for many steps."""
    each = ceil(room / MOST_SQUARES)
    rows = 1 if room <= 100 else 3 if room <= 1000 else 4
    squares, tall = ceil(room / each), HEIGHT / rows
    wide = WIDTH / ceil(squares / rows)

    def first(steps: int) -> str:
        columns, rest = divmod(ceil(steps / each), rows)
        return f"M0 0H{(columns + 1) * wide:.1f}V{rest * tall:.1f}H{columns * wide:.1f}V{HEIGHT}H0z"

    def middle(slot: int) -> str:
        column, row = divmod(slot // each, rows)
        return f"M{(column + 0.5) * wide:.1f} {(row + 0.5) * tall:.1f}h0"

    lines = [f"M{column * wide:.1f} 0v{HEIGHT}" for column in range(1, ceil(squares / rows))]
    lines += [f"M0 {row * tall:.1f}h{WIDTH}" for row in range(1, rows)]
    edge = "" if newest is None else f"M{(newest // each // rows + 1) * wide:.1f} 0v{HEIGHT}"
    layers = {"room": first(room), "held": first(count), "lines": "".join(lines), "newest": edge}
    layers["studied"] = "".join(map(middle, studied or []))
    shapes = [tag("path", d=path, class_=look) for look, path in layers.items()]
    return tag("svg", shapes, viewBox=f"-2 -2 {WIDTH + 4} {HEIGHT + 4}", aria_hidden="true", class_="control-memory")


def memory_view(agent: Agent, learner: DeepLearner) -> Markup:
    """The strip, with a line that says what it holds."""
    memory, count, drawn = learner.memory, learner.memory.count, None
    if isinstance(learner, DQN):
        room, studied = learner.steps_kept, [memory.slot(step) for step in learner.latest_batch]
        if learner.replay:
            words = phrase("Replay memory: {count:,} of {room:,}.", count=min(count, room), room=room)
        else:
            words = plural("No replay: just {n} step.", "No replay: just {n} steps.", room)
        words += f" {phrase('Dots: last batch.')}" * bool(studied)
        is_laid_out = count and memory.room == room  # After a change of size, that waits for the next step.
        drawn = strip(count, room, memory.slot(count - 1), studied) if is_laid_out else strip(min(count, room), room)
    elif isinstance(learner, PPO):
        count = min(count, room := learner.rollout)
        words = phrase("Rollout: {count:,} of {room:,} steps. It learns when this is full.", count=count, room=room)
        drawn = strip(count, room)
    elif isinstance(learner, Reinforce):
        if count or not agent.history:
            words = plural(
                "It holds {n} step, until the episode ends.", "It holds {n} steps, until the episode ends.", count
            )
        else:
            count = agent.history.steps[-1]
            words = plural(
                "It has learnt from an episode of {n} step.", "It has learnt from an episode of {n} steps.", count
            )
        drawn = strip(min(count, agent.step_limit), agent.step_limit)
    else:
        words = phrase("It has no memory. It learns from each step at once.")
    return join(tag("p", words), drawn)
