"""Making one record of progress from two, as when a pupil has worked at two computers. No medal is ever lost."""

from typing import Any

BEST = ("level", "won", "hints", "misses", "seconds")  # These only ever go up.
ANSWERS = ("predictions", "picks")
Data = dict[str, Any]


class Merge:
    """Works on what `Progress.to_data` gives, so that it needs no course. `base` is what both began from, if known.

    >>> here = {"records": {"a": {"level": 1, "code": "x"}}, "elsewhere": {}}
    >>> there = {"records": {"a": {"level": 3, "code": ""}, "b": {"level": 2}}, "elsewhere": {}}
    >>> merge = Merge(here, there)
    >>> merge.data["records"], merge.is_whole
    ({'a': {'level': 3, 'code': 'x'}, 'b': {'level': 2}}, True)
    """

    def __init__(self, winner: Data, loser: Data, base: Data | None = None) -> None:
        self.is_whole = True  # Nothing of the loser's had to be left out.
        mine, theirs, before = _tasks_in(winner), _tasks_in(loser), _tasks_in(base) if base else {}
        tasks = {name: self._task(mine.get(name), theirs.get(name), before.get(name, {})) for name in mine | theirs}
        self.data = winner | {
            "records": {name: task for name, task in tasks.items() if name not in winner["elsewhere"]},
            "elsewhere": {name: tasks[name] for name in winner["elsewhere"]},
            "draws": loser.get("draws", {}) | winner.get("draws", {}),
        }
        if "study" in loser:
            self.data["study"] = self._study(winner.get("study") or loser["study"], loser["study"])

    def _task(self, mine: Data | None, theirs: Data | None, before: Data) -> Data | None:
        if mine is None or theirs is None or theirs == before:
            return mine or theirs
        if mine == before:
            return theirs
        merged = mine | {name: max(mine.get(name, 0), theirs[name]) for name in BEST if name in theirs}
        for name in (name for name in theirs if name not in (*BEST, *ANSWERS, "stamp", "asked", "traps")):
            merged[name] = self._either(mine.get(name), theirs[name], before.get(name))
        if traps := theirs.get("traps"):
            own, old = mine.get("traps", {}), before.get("traps", {})
            merged["traps"] = own | {code: self._either(own.get(code), traps[code], old.get(code)) for code in traps}
        for name in (name for name in ANSWERS if theirs.get(name)):
            marks, other_marks = (task.get("asked", {}).get(name) for task in (mine, theirs))
            if marks and other_marks and marks != other_marks:  # They answer different questions.
                self.is_whole = False
            else:
                merged[name] = _answers(mine.get(name, []), theirs[name])
                if other_marks:
                    merged["asked"] = merged.get("asked", {}) | {name: other_marks}
        return merged

    def _either(self, mine: Any, theirs: Any, before: Any) -> Any:
        if not theirs or theirs in (mine, before):
            return theirs if mine is None and not theirs else mine
        if not mine or mine == before:
            return theirs
        self.is_whole = False
        return mine

    def _study(self, mine: Data, theirs: Data) -> Data:
        """A test is taken once, so the copy that got further counts."""
        parts = ("pre", "post", "survey")
        less, more = sorted(
            (theirs, mine), key=lambda study: (sum(len(study[part]) for part in parts), study["first"] != "")
        )
        self.is_whole &= all(more[part][: len(less[part])] == less[part] for part in parts)
        return more


def _tasks_in(data: Data) -> dict[str, Data]:
    return {**data["elsewhere"], **data["records"]}


def _answers(mine: list[Any], theirs: list[Any]) -> list[Any]:
    """The winner's first choice for each question stays first. A right answer from either still counts."""
    merged = [*mine, *theirs[len(mine) :]]
    for place, (own, other) in enumerate(zip(mine, theirs, strict=False)):
        if own is None or own == []:
            merged[place] = other
        elif isinstance(own, list):
            merged[place] = [*own, *dict.fromkeys(pick for pick in other if pick not in own)]
    return merged
