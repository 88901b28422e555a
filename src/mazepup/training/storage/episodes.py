"""A saved history. The latest episodes are plain lists. Each whole block before those is packed into one word.

So a long history is written, read and compared a block at a time.
"""

import sys
import zlib
from array import array
from binascii import a2b_base64, b2a_base64
from collections.abc import Iterator, Mapping
from typing import Any

from mazepup.basics.errors import BadValueError
from mazepup.basics.messages import phrase
from mazepup.learning.codes import STOPPED_BY
from mazepup.learning.table import check_value
from mazepup.training.results.history import History

BLOCK = 65_536  # Episodes.
MOST_EPISODES = 20_000_000 if sys.platform == "emscripten" else 200_000_000
KINDS = {"steps": "i", "rewards": "d", "endings": "b"}  # In a block they come in this order, lowest byte first.
Columns = list["array[Any]"]


def _columns(history: History, first: int, end: int) -> Columns:
    return [history.steps[first:end], history.rewards[first:end], history.endings[first:end]]


def _lowest_byte_first(columns: Columns) -> Columns:
    for column in columns if sys.byteorder == "big" else ():
        column.byteswap()
    return columns


def blocks_of(history: History) -> Iterator[str]:
    """Each whole block, compressed, as base 64."""
    for first in range(0, len(history) - BLOCK + 1, BLOCK):
        content = b"".join(_lowest_byte_first(_columns(history, first, first + BLOCK)))
        yield b2a_base64(zlib.compress(content, 1), newline=False).decode()


def history_to_data(history: History, blocks: object) -> dict[str, Any]:
    """`blocks` is the list of `blocks_of`, or something that stands for it."""
    if len(history) > MOST_EPISODES:
        raise BadValueError(
            phrase(
                "A saved agent can have up to {most_episodes:,} episodes, and this one has {episodes:,}. Keep its "
                'numbers with agent.table.save("table.csv") and agent.history.save("history.csv").',
                most_episodes=MOST_EPISODES,
                episodes=len(history),
            )
        )
    latest = _columns(history, len(history) // BLOCK * BLOCK, len(history))
    return {"blocks": blocks} | {name: column.tolist() for name, column in zip(KINDS, latest, strict=True)}


def _parts(data: Mapping[str, Any]) -> Iterator[Columns]:
    blocks = data.get("blocks", [])  # Version 1 has none.
    if len(blocks) * BLOCK > MOST_EPISODES:
        raise BadValueError(
            phrase("It has more than {most_episodes:,} episodes, which is the limit here.", most_episodes=MOST_EPISODES)
        )
    for block in blocks:
        try:
            unpacker = zlib.decompressobj()
            content = unpacker.decompress(a2b_base64(block), 13 * BLOCK + 1)
        except zlib.error as error:
            raise ValueError from error
        if len(content) != 13 * BLOCK or not unpacker.eof:
            raise ValueError
        pieces = content[: 4 * BLOCK], content[4 * BLOCK : 12 * BLOCK], content[12 * BLOCK :]
        yield _lowest_byte_first(list(map(array, KINDS.values(), pieces)))
    yield [array(kind, list(data[name])) for name, kind in KINDS.items()]


def history_from_data(data: Mapping[str, Any]) -> History:
    """The opposite of `history_to_data`, with all of it checked."""
    history = History()
    for steps, rewards, endings in _parts(data):
        if not len(steps) == len(rewards) == len(endings):
            raise ValueError
        if steps and not (min(steps) >= 0 and 1 <= min(endings) <= max(endings) < len(STOPPED_BY)):
            raise ValueError
        check_value(sum(rewards))
        history.extend(steps, rewards, endings)
    return history


def cut_to_latest(data: Mapping[str, Any], most: int) -> dict[str, Any] | None:
    """A saved history with only its latest episodes, up to a block of them. None if it has no more than that."""
    blocks = data.get("blocks", [])
    if not blocks and len(data["steps"]) <= most:
        return None
    parts = list(_parts({**data, "blocks": blocks[-1:]}))
    latest = {name: [one for part in parts for one in part[at][-most:]][-most:] for at, name in enumerate(KINDS)}
    return {"blocks": [], **latest}


def goes_on_from(history: History, data: Mapping[str, Any]) -> bool:
    """Whether a history begins with a saved one. If that has no episodes, there is no telling."""
    first = 0
    for columns in _parts(data):
        if columns != _columns(history, first, first + len(columns[0])):
            return False
        first += len(columns[0])
    return first > 0
