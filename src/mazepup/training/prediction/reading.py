"""How a predictor reads states: through features, or as a table, which is a feature for each state."""

from collections.abc import Iterable, Mapping, Sequence
from math import fsum
from typing import Any

from mazepup.basics.errors import BadValueError
from mazepup.basics.messages import phrase, plural
from mazepup.basics.world import State
from mazepup.learning.approximation.approximator import InputRows
from mazepup.learning.approximation.encoders import Encoded, Encoder, OneHot, encoder_for
from mazepup.learning.approximation.features import ONE_HOT, TABLE, Features, Groups, Tiles
from mazepup.training.episode import as_table_state
from mazepup.training.prediction.task import Task


class Reader:
    """`rows` holds the inputs of some states: all of a known world's, or those of a live world's latest episode."""

    def __init__(self, task: Task, features: Features) -> None:
        self.task, self.is_table, self.rows = task, features in (TABLE, ONE_HOT), InputRows()
        if features == TABLE and (bins := task.info.state_bins):
            features = Groups(*bins)
        self.encoder: Encoder = encoder_for(ONE_HOT if features == TABLE else features, task.info)
        self.is_on_or_off = self.is_table or isinstance(features, Tiles)  # Every input is 1 or 0.
        self.largest = 0.0  # The most that one state's inputs have come to.
        self._listed: Sequence[State] = ()
        if task.model:
            self.lay_out(task.model.states)

    def lay_out(self, states: Sequence[State]) -> None:
        """Give each of these states a row, in order."""
        if states is self._listed:
            return
        if isinstance(self.encoder, OneHot) and not self.task.model:
            for state in states:
                self.encoder.meet(as_table_state(state, "features=Tiles(8)"))
        self._listed, self.rows = states, InputRows()
        for sources, signals in map(self.inputs_of, states):
            self.rows.sources.append(sources)
            self.rows.signals.append(signals)
            self.largest = max(self.largest, fsum(map(abs, signals)))

    def inputs_of(self, state: State) -> Encoded:
        """A state's sources and signals. Those at 0 add nothing, so they are left out."""
        sources, signals = self.encoder(state)
        if self.is_on_or_off or all(signals):
            return sources, signals
        return [source for source, signal in zip(sources, signals, strict=True) if signal], list(filter(None, signals))

    @property
    def has_one_each(self) -> bool:
        """Whether each state has a single weight, which is then its value."""
        return self.is_on_or_off and self.encoder.width == 1

    def states_met(self) -> Iterable[State] | None:
        """In a live world, every state that has a value of its own. None if they share weights."""
        return self.encoder.numbers if isinstance(self.encoder, OneHot) else None

    def weights_after(self, count: int, settings: Mapping[str, Any]) -> list[float]:
        """The first weights for any features past so many."""
        more, given = self.encoder.size - count, settings["start_weights"]
        if not more:
            return []
        if given is not None:
            if self.is_table:
                raise BadValueError(phrase("start_weights is for features. For a table, give start_value."))
            if len(given) != more:
                raise BadValueError(
                    plural(
                        "There is {n} feature, so start_weights needs {n} number. It has {given}.",
                        "There are {n} features, so start_weights needs {n} numbers. It has {given}.",
                        more,
                        given=len(given),
                    )
                )
            return list(given)
        if settings["start_value"] and not self.is_on_or_off:
            raise BadValueError(
                phrase("With these features, no weights may give every state the same start_value. Give start_weights.")
            )
        return [settings["start_value"] / self.encoder.width] * more
