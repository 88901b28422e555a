"""One run of a planner: its values, its policy and its sweeps."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ...exercise import Job, Run
from .answers import Plan
from .world import PlanningEnvironment, Sweep

COLUMNS = {"values": ("state", "value"), "policy": ("state", "action"), "sweeps": Sweep._fields}


def file_name(function: str, part: str) -> str:
    """What one of a function's files is called."""
    return f"{function}_{part}.csv"


def as_cell(name: Any) -> str:
    """A state or an action, as it is written in a file. Words keep their quotes, so that "1" is not taken for 1."""
    return repr(name)


class Planned(Run):
    """Its `values`, its `policy` and its `sweeps`. Of actions that tie, the policy has the first."""

    def __init__(self, job: Job, settings: Mapping[str, Any], env: PlanningEnvironment, plan: Plan) -> None:
        self.values, self.sweeps = plan.values, env.sweeps
        self.policy = {state: actions[0] for state, actions in plan.policy.items()}
        rows: dict[str, Iterable[Sequence[object]]] = {
            "values": [(as_cell(state), value) for state, value in self.values.items()],
            "sweeps": self.sweeps,
        }
        if self.policy:
            rows["policy"] = [(as_cell(state), as_cell(action)) for state, action in self.policy.items()]
        warnings = []
        if not self.sweeps and self.policy:
            warnings.append(f"{job.name}() recorded no sweeps, which costs marks. Call env.note(values) after each.")
        if env.bad_note:
            warnings.append(f"{job.name}() gave env.note something that it could not read. {env.bad_note}")
        if settings["gamma"] != job.settings["gamma"]:
            warnings.append(f"{job.name}() is marked at gamma {job.settings['gamma']:g}. Use that when you submit.")
        sheets = {file_name(job.name, part): [COLUMNS[part], *some] for part, some in rows.items()}
        super().__init__(sheets, " ".join([self._summary(job, settings, env), *warnings]))
        self.warnings = warnings

    def _summary(self, job: Job, settings: Mapping[str, Any], env: PlanningEnvironment) -> str:
        starts = env.rules.starts
        found, right = sum(chance * self.values[state] for state, chance in starts), job.facts["start_value"]
        sweeps = f"After {len(self.sweeps):,} sweep{'s' * (len(self.sweeps) > 1)}, the" if self.sweeps else "The"
        said = f"{sweeps} start is worth {found:.4g}{' on average' * (len(starts) > 1)}."
        if settings["gamma"] != job.settings["gamma"]:
            return said
        if abs(found - right) <= 1e-3 * abs(right) + 100 * job.settings["tolerance"]:
            return f"{said} That agrees with the exact answer."
        is_loose = settings["tolerance"] > job.settings["tolerance"]
        return f"{said} It should be {right:.4g}. {'Try a smaller tolerance.' if is_loose else 'Run the check.'}"
