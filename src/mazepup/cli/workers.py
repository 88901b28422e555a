"""Other processes and other machines that can share a command's work."""

import gc
import multiprocessing
import signal
import sys
from collections.abc import Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from importlib import import_module
from multiprocessing.process import BaseProcess
from typing import Any

from mazepup.basics.computer import missing_extra
from mazepup.basics.errors import BadValueError, MazepupError
from mazepup.basics.messages import phrase
from mazepup.basics.words import quoted, sentences

SECONDS_TO_CONNECT = 5
MOST_PROCESSES = 61 if sys.platform == "win32" else sys.maxsize  # The limit of a ProcessPoolExecutor on Windows.


@contextmanager
def on_processes(amount: int) -> Iterator[Executor | None]:
    """Give an executor with this many processes, which end at once on Ctrl-C. For one or none, give None."""
    if amount <= 1:
        yield None
        return
    pool = ProcessPoolExecutor(min(amount, MOST_PROCESSES), initializer=_begin_work, initargs=gc.get_threshold())
    others = set(multiprocessing.active_children())
    try:
        yield pool
    except BrokenExecutor:
        problem = phrase("A worker process was ended, perhaps for lack of memory.")
        advice = phrase("Close other programs or, if this command has it, try --processes 1.")
        raise MazepupError(sentences(problem, advice)) from None
    except BaseException:
        _end_at_once(pool, set(multiprocessing.active_children()) - others)
        raise
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def tidying_seldom() -> Iterator[None]:
    """Search for garbage less often, here and in any workers that are started inside.

    It suits jobs that each make and drop thousands of small objects. They would spend a fifth of their time on that.
    """
    usual = gc.get_threshold()
    gc.set_threshold(10_000)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


def _begin_work(*threshold: int) -> None:
    gc.set_threshold(*threshold)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.freeze()  # Or every search for garbage would go through, and so copy, all that was forked from the parent.


def _end_at_once(pool: Any, workers: Iterable[BaseProcess]) -> None:
    """A pool has no way to do this that is safe part way through a job, so it reaches inside."""
    for job in list(pool._pending_work_items.values()):
        job.future = Future()  # Python 3.11 prints an error if a pool breaks while it holds one that was cancelled.
    for worker in workers:
        worker.terminate()
    pool._result_queue._writer.close()  # Or it would wait for ever for the rest of a result that was half sent.
    pool.shutdown()


@contextmanager
def on_cluster(address: str) -> Iterator[Executor]:
    """Give an executor for a Dask cluster. Dask itself does again any work that a lost worker held."""
    try:
        distributed = import_module("distributed")
    except ImportError:
        raise missing_extra("--scheduler", "cluster") from None
    try:
        client = distributed.Client(address, timeout=SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError):
        raise BadValueError(
            phrase("No Dask scheduler answers at {address}. It looks like tcp://HOST:8786.", address=quoted(address))
        ) from None
    with client:
        yield client.get_executor(pure=False)
