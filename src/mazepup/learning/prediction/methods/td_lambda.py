"""TD(lambda) (sections 12.2 and 12.9): each TD error also corrects the states that came before, by their traces."""

from collections.abc import Mapping
from typing import Any, ClassVar

from mazepup.basics.messages import deferred
from mazepup.learning.approximation.approximator import InputRows
from mazepup.learning.codes import NOTHING
from mazepup.learning.methods.traces.eligibility import TRACE, TRACE_KIND, Traces
from mazepup.learning.prediction.methods.td import TemporalDifference
from mazepup.learning.prediction.predictor import Predictor
from mazepup.learning.prediction.trail import Trail


class TDLambda(Predictor):
    name = "td-lambda"
    place = 4
    about = deferred("TD(lambda) shares each TD error among the states that came before, the latest getting most.")
    wording = TemporalDifference.wording._replace(
        afterwards=deferred(
            "Earlier states of the episode shared in the same TD error, each by the size of its trace."
        ),
        strength=deferred("trace"),
    )
    SETTINGS: ClassVar = {"trace": TRACE, "trace_kind": TRACE_KIND.with_default("accumulating")}

    trace: float
    accumulates: bool
    traces: Traces  # One for each weight that has been used lately.

    def __init__(self, rows: InputRows, gamma: float, settings: Mapping[str, Any]) -> None:
        super().__init__(rows, gamma, settings)
        self.trace, self.accumulates = settings["trace"], settings["trace_kind"] == "accumulating"
        self.traces = Traces()

    def learn(self, trail: Trail, step: int) -> None:
        traces, state, ratio, reward = self.traces, trail.states[step], trail.ratios[step], trail.rewards[step]
        if not self.aim(state, reward, self.gamma, trail.next_states[step]):
            return
        traces.fade(0.0 if step == self.began else self.gamma * self.trace * ratio)
        if not ratio:
            return  # The policy never takes this action, so the step says nothing about it.
        sources, signals, own, size, rate = self.rows.sources[state], self.rows.signals[state], NOTHING, 0.0, 0.0
        for place in range(len(sources)):
            own, size = sources[place], traces.mark(sources[place], 0, ratio * signals[place], self.accumulates)
        for place in range(traces.count):
            used = self.push(traces.rows[place], traces.sizes[place])
            rate = used if traces.rows[place] == own else rate
        self.latest = step, step, self.old, reward, self.gamma, self.future, size, self.error, rate, self.value(state)

    @property
    def effort(self) -> float:
        return 5

    def make_room(self, more_weights: list[float]) -> None:
        super().make_room(more_weights)
        self.traces.make_room(len(self.weights) - self.traces.count)
