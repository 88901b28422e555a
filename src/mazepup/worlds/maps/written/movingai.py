"""Read the benchmark maps of movingai.com, which have a header and no start or goal."""

import re

from mazepup.basics.errors import MapError
from mazepup.basics.words import quoted
from mazepup.worlds.maps.grid import Grid, Line, make_grid

HEADER = re.compile(r"\s*+(type|height|width|map)\b[\s,;:=]*+(\w*+)[\s,;]*", re.IGNORECASE)
SCENARIO = re.compile(r"\d+\s+(.+\.map)\s+\d+\s+\d+\s+(\d+)\s+(\d+)\s+(\d+)\s+(\d+)\s+[\d.]+", re.IGNORECASE)
NOTE = "MovingAI's scenarios give the column first and allow diagonal moves, so their lengths differ from ours."


def read_movingai(lines: list[Line]) -> Grid:
    """Check the rows against the header."""
    lines = [(number, text.strip()) for number, text in lines if text.strip()]
    headers = {index: match for index, (_, text) in enumerate(lines[:20]) if (match := HEADER.fullmatch(text))}
    said = {match[1].lower(): match[2] for match in headers.values()}
    notes = [f"Skipped line {number} ({quoted(text, 40)})." for number, text in lines[: min(headers, default=0)]]
    grid = make_grid(lines[max(headers, default=-1) + 1 :], "movingai", notes=[*notes, NOTE])
    for name, found in (("height", len(grid.rows)), ("width", len(grid.rows[0]))):
        if name in said and said[name] != str(found):
            raise MapError(f"The header gives a {name} of {quoted(said[name], 20)}, but the map's {name} is {found}.")
    return grid


def refuse_scenario(lines: list[Line]) -> None:
    """Explain a scenario file, which lists starts and goals for a map that is somewhere else."""
    for _, text in lines[:3]:
        if match := SCENARIO.fullmatch(text[:300].strip()):
            start_column, start_row, goal_column, goal_row = map(int, match.groups()[1:])
            raise MapError(
                f"This is a MovingAI scenario, not a map. Open {quoted(match[1])} instead. As (row, column), "
                f"the first start is {(start_row, start_column)} and its goal is {(goal_row, goal_column)}. {NOTE}"
            )
