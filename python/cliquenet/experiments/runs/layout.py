"""What a result must know of its run beside the values, in a form that needs no code to read."""

import math
from collections.abc import Hashable, Mapping, Sequence
from typing import Any, NamedTuple

from cliquenet._support.json import from_line, to_line
from cliquenet.measures.record import Measure
from cliquenet.measures.values import Shape

RUN = "run"  # The series that holds the layout.
REAL = "real network"  # That of a comparison's real values.


def branch_prefix(network: Hashable) -> str:
    """Of all the series of one network among many."""
    return f"network {to_line(network)}: "


def realizations_of(model: str) -> str:
    return f"realizations of {model}"


def warm_up_of(model: str) -> str:
    """The series that holds the plan of its chains."""
    return f"warm-up of {model}"


def round_of(model: str, number: int) -> str:
    return f"round {number} of {model}"


class Caption(NamedTuple):
    """A `Measure` without its function."""

    shape: Shape | None
    title: str
    index_label: str
    padding: float  # NaN unless the measure states another.
    error_name: str | None
    is_listed: bool  # The others serve plots.


def caption_of(measure: Measure, is_listed: bool) -> Caption:
    padding = math.nan if measure.padding is None else measure.padding
    return Caption(
        measure.shape, measure.title, measure.index_label, padding, measure.error_name, is_listed
    )


class Part(NamedTuple):
    """An ensemble, a point of a sweep, or a model of a comparison."""

    name: str
    seed: int
    generator: str
    source: Any
    options: Mapping[str, Any]
    labels: Sequence[Hashable] | None = None  # Of the source, if that is a graph.
    parameters: Mapping[str, Any] = {}  # Of a point.
    is_construction: bool = False
    fixed: Sequence[str] = ()  # The measures that a model fixes, by their names in this run.
    skipped: str | None = None
    kept: Sequence[Any] = ()  # The fields of its `Kept`, if the model declares one.


class Layout(NamedTuple):
    call: str
    seed: int
    version: str
    n_realizations: int | None  # None if a comparison takes as many as it needs.
    measures: Mapping[str, Caption]
    parts: Sequence[Part]
    effort: float = 1
    notes: Sequence[str] = ()
    is_two_mode: bool = False
    directions: str | None = None  # "kept" or "ignored", if the source has any.

    def to_line(self) -> str:
        measures = {name: caption._asdict() for name, caption in self.measures.items()}
        parts = [part._asdict() for part in self.parts]
        return to_line(self._asdict() | {"measures": measures, "parts": parts})


def layout_of(line: str) -> Layout:
    fields = from_line(line)
    measures = {
        name: Caption(**c | {"padding": math.nan if c["padding"] is None else c["padding"]})
        for name, c in fields["measures"].items()
    }
    return Layout(**fields | {"measures": measures, "parts": [Part(**p) for p in fields["parts"]]})
