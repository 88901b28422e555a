"""Running a comparison's batches: here a piece at a time, on threads, or on other computers."""

import time
from collections import deque
from collections.abc import Iterator, Sequence
from math import ceil
from typing import TYPE_CHECKING, Any

from mazepup.basics.computer import cores
from mazepup.basics.messages import phrase, plural
from mazepup.learning import kernel
from mazepup.pictures.outputs.progress import progress
from mazepup.training.compare.batches import STEPS_AN_EPISODE, Batch, run_batch
from mazepup.training.compare.comparison import Comparison
from mazepup.training.compare.group import Group
from mazepup.training.compare.measuring import blocks_of
from mazepup.training.loop_run import suits_the_loop

if TYPE_CHECKING:
    from concurrent.futures import Executor

BATCHES = 16  # About how many pieces the work is cut into.
SHORT_WHILE = 0.08  # Seconds.

Plans = Sequence[tuple[dict[str, Any], Batch]]  # Each batch, with the settings that tell it from the others.
Pieces = Iterator[tuple[int, list[Any]]]  # Some runs, or a block's tallies, with the place of their plan.


def run_plans(plans: Plans, executor: "Executor | None" = None) -> Comparison:
    """Run every batch. Compiled code lets go of Python's lock, so with no executor it gets a thread for each core."""
    if executor is not None or cores() == 1 or not all(_is_compiled(batch) for _, batch in plans):
        return _run(plans, executor)
    from concurrent.futures import ThreadPoolExecutor

    threads = ThreadPoolExecutor(cores())
    try:
        return _run(plans, threads)
    finally:
        threads.shutdown(wait=False, cancel_futures=True)


def _is_compiled(batch: Batch) -> bool:
    if batch.settings["rule"] or not kernel.is_worth_it(batch.steps or batch.episodes * STEPS_AN_EPISODE):
        return False
    agent = batch.first_agent()
    return agent.learner.can_compile and suits_the_loop(agent) and kernel.is_available()


def _run(plans: Plans, executor: "Executor | None") -> Comparison:
    with progress(phrase("Comparing")) as report:
        for so_far in as_it_grows(plans, executor):
            report(so_far.share, plural("{n} run", "{n} runs", sum(group.count for group in so_far)))
    return so_far


def as_it_grows(plans: Plans, executor: "Executor | None" = None) -> Iterator[Comparison]:
    """The comparison so far, every short while. The last is the whole of it."""
    groups: list[Group | None] = [None] * len(plans)
    wanted, done, due = sum(len(batch.seeds) for _, batch in plans), 0, time.perf_counter() + SHORT_WHILE
    for place, piece in _shared_out(plans, executor) if executor else _in_turn(plans):
        varied, batch = plans[place]
        more = Group(varied, tallies=piece, batch=batch) if batch.measures else Group(varied, piece)
        groups[place] = before.plus(more) if (before := groups[place]) else more
        done += more.count
        if done == wanted or time.perf_counter() > due:
            yield Comparison([group for group in groups if group], done / wanted)
            due = time.perf_counter() + SHORT_WHILE


def _in_turn(plans: Plans) -> Pieces:
    """A little of each, so that all the curves take shape together."""
    waiting: deque[tuple[int, Iterator[list[Any]]]] = deque(
        (place, blocks_of(batch) if batch.measures else map(run_batch, batch.cut(ceil(len(batch.seeds) / BATCHES))))
        for place, (_, batch) in enumerate(plans)
    )
    while waiting:
        place, source = waiting.popleft()
        if piece := next(source, None):
            waiting.append((place, source))
            yield place, piece


def _shared_out(plans: Plans, executor: "Executor") -> Pieces:
    size = ceil(sum(len(batch.seeds) for _, batch in plans) / BATCHES)
    parts = [(place, part) for place, (_, batch) in enumerate(plans) for part in batch.cut(size)]
    for (place, _), pieces in zip(parts, executor.map(_work_on, [part for _, part in parts]), strict=True):
        yield from ((place, piece) for piece in pieces)


def _work_on(batch: Batch) -> list[list[Any]]:
    return list(blocks_of(batch)) if batch.measures else [run_batch(batch)]
