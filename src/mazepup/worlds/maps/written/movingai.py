"""Read the benchmark maps of movingai.com, which have a header and no start or goal."""

import re

from mazepup.basics.errors import MapError
from mazepup.basics.messages import deferred, phrase
from mazepup.basics.words import quoted, sentences
from mazepup.worlds.maps.grid import Grid, Line, make_grid

HEADER = re.compile(r"\s*+(type|height|width|map)\b[\s,;:=]*+(\w*+)[\s,;]*", re.IGNORECASE)
SCENARIO = re.compile(r"\d+\s+(.+\.map)\s+\d+\s+\d+\s+(\d+)\s+(\d+)\s+(\d+)\s+(\d+)\s+[\d.]+", re.IGNORECASE)
NOTE = deferred(
    "MovingAI's scenarios give the column first and allow diagonal moves, so their lengths differ from ours."
)
WRONG_SIZE = {
    "height": deferred("The header gives a height of {given}, but the map's height is {found}."),
    "width": deferred("The header gives a width of {given}, but the map's width is {found}."),
}


def read_movingai(lines: list[Line]) -> Grid:
    """Check the rows against the header."""
    lines = [(number, text.strip()) for number, text in lines if text.strip()]
    headers = {index: match for index, (_, text) in enumerate(lines[:20]) if (match := HEADER.fullmatch(text))}
    said = {match[1].lower(): match[2] for match in headers.values()}
    notes = [
        phrase("Skipped line {line} ({text}).", line=number, text=quoted(text, 40))
        for number, text in lines[: min(headers, default=0)]
    ]
    grid = make_grid(lines[max(headers, default=-1) + 1 :], "movingai", notes=[*notes, phrase(NOTE)])
    for name, found in (("height", len(grid.rows)), ("width", len(grid.rows[0]))):
        if name in said and said[name] != str(found):
            raise MapError(phrase(WRONG_SIZE[name], given=quoted(said[name], 20), found=found))
    return grid


def refuse_scenario(lines: list[Line]) -> None:
    """Explain a scenario file, which lists starts and goals for a map that is somewhere else."""
    for _, text in lines[:3]:
        if match := SCENARIO.fullmatch(text[:300].strip()):
            start_column, start_row, goal_column, goal_row = map(int, match.groups()[1:])
            problem = phrase(
                "This is a MovingAI scenario, not a map. Open {name} instead. As (row, column), "
                "the first start is {start} and its goal is {goal}.",
                name=quoted(match[1]),
                start=(start_row, start_column),
                goal=(goal_row, goal_column),
            )
            raise MapError(sentences(problem, phrase(NOTE)))
