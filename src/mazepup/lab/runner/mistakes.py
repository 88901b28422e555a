"""Turns an exception into the pupil's line and some plain words. Our own frames are left out."""

import traceback
from os.path import abspath
from typing import NamedTuple

from mazepup.basics.errors import MazepupError
from mazepup.basics.messages import deferred, phrase

FILE_NAME = "my_program.py"
CURLY_QUOTES = "\u2018\u2019\u201c\u201d"
LONGEST = 1500  # Letters of a message.

OUT_OF_MEMORY = deferred("Your program used up all the memory. Is a list growing in a loop that never ends?")
PLAIN_WORDS: list[tuple[type[BaseException], str]] = [  # The first that fits is used.
    (
        IndentationError,
        deferred("The spaces at the start of this line do not fit. Lines after a colon need four more."),
    ),
    (SyntaxError, deferred("Python cannot read this line. Check its brackets, quotes and colons.")),
    (UnboundLocalError, deferred("This name is used inside a function before it has been given a value there.")),
    (
        NameError,
        deferred("Python does not know this name. Check its spelling, and that it was made or imported first."),
    ),
    (RecursionError, deferred("A function keeps calling itself and never stops. Give it a way to finish.")),
    (ZeroDivisionError, deferred("This divides by zero.")),
    (IndexError, deferred("There is nothing at that position. Counting starts at 0.")),
    (KeyError, deferred("That key is not in the dictionary.")),
    (AttributeError, deferred("The name after the dot does not exist. Check its spelling.")),
    (
        ModuleNotFoundError,
        deferred("That module is not in the lab. You can use mazepup and most of Python's own modules."),
    ),
    (ImportError, deferred("That name cannot be imported. Check its spelling.")),
    (FileNotFoundError, deferred("That file is not here. A program in the lab cannot see the files on your computer.")),
    (OverflowError, deferred("A number has grown too big.")),
    (TypeError, deferred("Something here is the wrong kind of thing, or a function was given too few or too many.")),
    (ValueError, deferred("A value here cannot be used in that way.")),
    (AssertionError, deferred("Something that your program checks is not true.")),
]


class Mistake(NamedTuple):
    line: int  # 0 if it is not known.
    words: str
    python_says: str = ""  # The message that IDLE would give, so that it is familiar later.


def pupil_line(error: BaseException, file: str = FILE_NAME) -> int:
    """Find the last line of the pupil's that was running. If the library wrapped their error, look inside it."""
    if isinstance(error, SyntaxError) and abspath(error.filename or "") == abspath(file):
        return error.lineno or 0
    line = 0
    for thrown in (error, error.__cause__):
        for frame, number in traceback.walk_tb(thrown.__traceback__ if thrown else None):
            if abspath(frame.f_code.co_filename) == abspath(file):
                line = number
    return line


def explain(error: BaseException, file: str = FILE_NAME) -> Mistake:
    line = pupil_line(error, file)
    if isinstance(error, MazepupError):
        return Mistake(line, str(error)[:LONGEST])
    if isinstance(error, SyntaxError) and any(quote in (error.text or "") for quote in CURLY_QUOTES):
        words = phrase("This line has curly quotes, which Python cannot read. Type straight ones instead: \" or '.")
    else:
        fitting = (phrase(words) for kind, words in PLAIN_WORDS if isinstance(error, kind))
        words = next(fitting, phrase("Your program stopped here."))
    if isinstance(error, SyntaxError):
        says = f"{type(error).__name__}: {error.msg}"
    elif isinstance(error, ModuleNotFoundError):
        # Pyodide adds advice that needs a network.
        says = f"ModuleNotFoundError: No module named {error.name!r}"  # verbatim
    else:
        report = traceback.TracebackException.from_exception(error, limit=0, lookup_lines=False)
        says = "".join(report.format_exception_only()).strip()  # With "Did you mean", where Python offers it.
    return Mistake(line, words, says[:LONGEST])
