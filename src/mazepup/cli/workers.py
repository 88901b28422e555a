"""Other processes and other machines that can share a command's work."""

import multiprocessing
import signal
import sys
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor
from contextlib import contextmanager
from importlib import import_module

from mazepup.basics.errors import BadValueError, MazepupError
from mazepup.basics.extras import missing_extra
from mazepup.basics.words import quoted

SECONDS_TO_CONNECT = 5
MOST_PROCESSES = 61 if sys.platform == "win32" else sys.maxsize  # The limit of a ProcessPoolExecutor on Windows.


@contextmanager
def on_processes(amount: int) -> Iterator[Executor | None]:
    """Give an executor with this many processes, which end at once on Ctrl-C. For one or none, give None."""
    if amount <= 1:
        yield None
        return
    pool = ProcessPoolExecutor(
        min(amount, MOST_PROCESSES), initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN)
    )
    others = set(multiprocessing.active_children())
    try:
        yield pool
    except BrokenExecutor:
        advice = "Close other programs or, if this command has it, try --processes 1."
        raise MazepupError(f"A worker process was ended, perhaps for lack of memory. {advice}") from None
    except BaseException:
        for worker in set(multiprocessing.active_children()) - others:
            worker.terminate()
        # One may have sent half of a result. The pool would wait for the rest for ever, as it holds that pipe open too.
        pool._result_queue._writer.close()  # type: ignore[attr-defined]
        raise
    finally:
        pool.shutdown(cancel_futures=True)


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
        raise BadValueError(f"No Dask scheduler answers at {quoted(address)}. It looks like tcp://HOST:8786.") from None
    with client:
        yield client.get_executor(pure=False)
