"""The catalogue can be extracted, and each message can be filled in."""

import ast
import re
import runpy
import sys
from pathlib import Path
from string import Formatter

import pytest
from babel.messages.pofile import read_po

from .catalogue import CATALOGUE, called, has_labels, strays

ROOT = Path(__file__).parents[1]


def calls_in(source):
    """Each call to the catalogue whose messages are written in it, and those messages."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call) and called(node) in CATALOGUE:
            messages = node.args[: CATALOGUE[called(node)]]
            if all(isinstance(message, ast.Constant) for message in messages):
                yield node, tuple(message.value for message in messages)


def fits(call, message):
    """Whether a message has just the fields that its call gives, each by a plain name."""
    given = {keyword.arg for keyword in call.keywords}
    if called(call) == "phrase" and not given:
        return not re.search(r"\{\w*\}", message)  # Other braces are shown as they are.
    fields = {name for _, name, _, _ in Formatter().parse(message) if name is not None}
    if not all(name.isidentifier() for name in fields):
        return False
    fields -= {"n"} if called(call) == "plural" else set()
    return given - {None} <= fields if None in given else given == fields  # None stands for **fields.


@pytest.fixture(scope="module")
def calls():
    return [
        (f"{path.relative_to(ROOT)}:{call.lineno}", call, messages)
        for path in sorted((ROOT / "src").rglob("*.py"))
        for call, messages in calls_in(path.read_text("utf-8"))
    ]


@pytest.fixture(scope="module")
def extracted(tmp_path_factory):
    template = tmp_path_factory.mktemp("messages") / "mazepup.pot"
    assert runpy.run_path(str(ROOT / "dev.py"))["extract_messages"](sys.executable, template)
    with template.open("rb") as file:
        return {message.id if message.pluralizable else (message.id,) for message in read_po(file)}


def test_babel_extracts_a_sentence_and_a_plural(extracted):
    assert ("The goal cannot be reached.",) in extracted
    assert ("It has had {n} episode.", "It has had {n} episodes.") in extracted


def test_babel_misses_no_message(extracted, calls):
    known = extracted | {messages[:1] for messages in extracted}
    assert [f"{place}: {messages[0]}" for place, _, messages in calls if messages not in known] == []


def test_every_message_has_just_the_named_fields_that_its_call_gives(calls):
    filled = [each for each in calls if called(each[1]) != "deferred"]
    assert [f"{place}: {text}" for place, call, messages in filled for text in messages if not fits(call, text)] == []


@pytest.mark.parametrize(
    ("source", "is_right"),
    [
        ('phrase("In {state!r}, {share:.0%}.", state=1, share=2)', True),
        ('plural("A step in {state}.", "{n} steps in {state}.", 2, state=1)', True),
        ('phrase("Type exits={(0, 9): 10}.")', True),
        ('phrase("In {state}.")', False),
        ('phrase("In {state}.", state=1, action=2)', False),
        ('phrase("In {}.", state=1)', False),
        ('phrase("In {step.state}.", step=1)', False),
        ('marked_up("Press {keys[0]}.", keys=1)', False),
        ('plural("{n} step in {state}.", "{n} steps.", 2, state=1)', False),
    ],
)
def test_a_wrong_field_is_noticed(source, is_right):
    ((call, messages),) = calls_in(source)
    assert all(fits(call, message) for message in messages) == is_right


def test_no_sentence_is_outside_the_catalogue():
    coursework = ("course/coursework/", "cli/assignment.py", "cli/mark.py")  # It is in English only.
    paths = [path for path in (ROOT / "src").rglob("*.py") if not any(part in path.as_posix() for part in coursework)]
    found = [(path, strays(path.read_text("utf-8"), labels=has_labels(path))) for path in paths]
    assert len(found) > 400
    assert [f"{path.name}:{node.lineno}" for path, nodes in found for node in nodes] == []
    assert len(list(strays('say("You did it!")'))) == 1
