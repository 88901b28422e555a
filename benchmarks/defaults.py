"""Which method learns which built-in world with no settings, as the table in docs/methods.md.

    python benchmarks/defaults.py [--seeds 20] [--methods sarsa,dyna-q] [--worlds cliff,windy] [--times]

A cell is the share of seeds on which `train()` learnt. The referee says so in a known world, the solved mark in one
that has it, and the pass mark for a rover. A "w" means that it warned first, and "no" that the method was refused.
"""

import argparse
import time
from collections.abc import Iterable

from mazepup import Agent, MazepupError
from mazepup.basics.world_info import info_of
from mazepup.learning.methods import METHODS
from mazepup.training.results.testing import drives_badly, usual_test
from mazepup.training.trainer import Training
from mazepup.worlds.catalogue import CATALOGUE, make_world

FAILURES = ("blocking-maze", "shortcut-maze", "maximisation-bias", "baird", "short-corridor")  # Made to show one.
ENOUGH = 0.9  # Below this share, a method must warn.


def learns(agent: Agent) -> bool:
    training, info = Training(agent).finish(), agent.in_force.info
    if agent.model or info.solved_at is not None:
        return training.learnt
    return not drives_badly(agent.world, usual_test(agent).finished)


def cell(world: object, method: str, seeds: int) -> tuple[str, bool]:
    """What to print, and whether it is a gap: it neither learns nor warns."""
    try:
        warns = bool(Agent(world, method=method).in_force.warning)
        share = sum(learns(Agent(world, method=method, seed=seed)) for seed in range(1, seeds + 1)) / seeds
    except MazepupError:
        return "no", False
    return f"{100 * share:.0f}{' w' * warns}", share < ENOUGH and not warns


def print_row(cells: Iterable[str]) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--methods", type=lambda text: text.split(","), default=list(METHODS))
    parser.add_argument("--worlds", type=lambda text: text.split(","), default=list(CATALOGUE))
    parser.add_argument("--times", action="store_true", help="add the processor seconds for one seed")
    options, gaps = parser.parse_args(), []
    print_row(["", *options.methods])
    print_row(["---", *["--:"] * len(options.methods)])
    for name in options.worlds:
        world, row = make_world(name), [name]
        if not ((info := info_of(world)).is_known or info.rover or info.solved_at is not None):
            continue  # It has no mark to pass.
        for method in options.methods:
            began = time.process_time()
            text, is_gap = cell(world, method, options.seeds)
            row.append(text + f" ({(time.process_time() - began) / options.seeds:.2f})" * options.times)
            gaps += [f"{method} in {name}"] * (is_gap and name not in FAILURES)
        print_row(row)
    print(f"\nNeither learnt nor warned of: {', '.join(gaps) or 'none'}.")


if __name__ == "__main__":
    main()
