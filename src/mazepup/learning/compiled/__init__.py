"""The same loops, compiled by Numba. No rule is written again here.

Reach this through `speed.compiled()`, which knows whether Numba is there and whether it is worth starting.
"""

import inspect
import zlib
from collections.abc import Callable
from functools import cache, partial
from itertools import accumulate, chain
from pathlib import Path
from random import Random
from types import FunctionType, SimpleNamespace
from typing import Any

import numba
import numpy as np
from numba.extending import register_jitable

from mazepup.learning import loop, methods, rules
from mazepup.learning.codes import NOTHING, Q_LEARNING
from mazepup.learning.compiled.dice import copy_back, read_block, twister_of
from mazepup.learning.compiled.lists import INLINE, Rows, borrow
from mazepup.learning.loop import Log, Plan, Track
from mazepup.learning.methods import Memory
from mazepup.learning.solver import loops

# Numba's cache watches only the file that holds a compiled function, so each is also named after all of its sources.
STAMP = zlib.crc32(b"".join(path.read_bytes() for path in sorted(Path(loop.__file__).parent.rglob("*.py"))))


def _functions_of(module: Any) -> dict[str, Callable[..., Any]]:
    return {
        name: each
        for name, each in inspect.getmembers(module, inspect.isfunction)
        if each.__module__ == module.__name__
    }


for _function in chain.from_iterable(_functions_of(module).values() for module in (rules, methods, loops)):
    register_jitable(**INLINE)(_function)


def _twin(function: Any, name: str, **replaced: Any) -> Any:
    """The same code, with some of the names that it uses standing for other things."""
    twin = FunctionType(function.__code__, function.__globals__ | replaced)
    twin.__qualname__ = f"{name}_{STAMP:x}"
    return twin


def _compile(function: Any) -> Any:
    try:
        return numba.njit(nogil=True, cache=True, error_model="numpy")(function)
    except RuntimeError:  # There is nowhere to keep the cache.
        return numba.njit(nogil=True, error_model="numpy")(function)


INNER: Any = None  # Stands for the function being compiled, in the two doorways below.
JUST_Q_LEARNING = False


def _into_planning(*parts: Any) -> Any:
    return INNER(*borrow(parts))


def _into_loop(*parts: Any) -> None:
    track, memory, plan, rng, episodes_before, steps_wanted, log = borrow(parts)
    read_block(rng.words, rng.numbers)
    plan = Plan(Q_LEARNING if JUST_Q_LEARNING else plan.method, *plan[1:])
    INNER(track, memory, plan, rules.q_update, rng, episodes_before, steps_wanted, log)


@register_jitable
def _no_other_method(memory: Any, manner: Any, move: Any, update: Any, rng: Any) -> tuple[float, float, float, float]:
    return 0.0, 0.0, 0.0, 0.0


@cache
def _loop(q_learning: bool) -> Any:
    """Q-learning gets a copy without the other methods, which compiles sooner and runs faster."""
    name = "q_learning" if q_learning else "any_method"
    inner = _twin(loop.run_episodes, f"{name}_loop", learn=_no_other_method if q_learning else methods.learn)
    return _compile(_twin(_into_loop, name, JUST_Q_LEARNING=q_learning, INNER=register_jitable(**INLINE)(inner)))


@cache
def planner() -> Any:
    """The functions of the solver's `loops`, compiled."""
    functions = _functions_of(loops).items()
    return SimpleNamespace(**{name: _compile(_twin(_into_planning, name, INNER=each)) for name, each in functions})


def as_arrays(track: Track) -> Track:
    """A track for the compiled loop. It can serve many runs at once."""
    return Track._make(map(partial(_as_array, Track), Track._fields, track))


def _as_array(owner: Any, name: str, part: list[Any]) -> Any:
    declared = str(owner.__annotations__[name])
    kind = np.float64 if "float" in declared else np.int64 if owner is Memory else np.int32
    if not declared.startswith("list[list"):
        return np.array(part, kind)
    starts = np.fromiter(accumulate(map(len, part), initial=0), np.int32, len(part) + 1)
    return Rows(np.fromiter(chain.from_iterable(part), kind, int(starts[-1])), starts)


def run_episodes(
    track: Track, memory: Memory, plan: Plan, rng: Random, episodes_before: int, steps: int, log: Log
) -> None:
    """Do just what `loop.run_episodes` does with the usual rule, leaving `memory` and `rng` as it would."""
    twister, arrays = twister_of(rng), Memory._make(map(partial(_as_array, Memory), Memory._fields, memory))
    unseen: Any = np.full(len(track.last_seen), NOTHING)
    try:
        _loop(plan.method == Q_LEARNING)(
            track._replace(last_seen=unseen), arrays, plan, twister, episodes_before, steps, log
        )
    finally:  # Ctrl-C is heard as soon as the loop is over, and must not lose its work.
        copy_back(twister, rng)
        kept: Any
        part: Any
        for kept, part in zip(memory, arrays, strict=True):
            if isinstance(part, Rows):
                _write_back(part, kept)
            else:
                kept[:] = part.tolist()


def _write_back(rows: Rows, kept: list[list[Any]]) -> None:
    """Fill the lists that are there. Making new ones would set off Python's garbage collector again and again."""
    cells, first = rows.cells.tolist(), 0
    for row in kept:
        end = first + len(row)
        row[:], first = cells[first:end], end
