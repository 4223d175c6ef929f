"""The result of `ensemble`: the measures of many realizations."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from cliquenet._support.checks import integer
from cliquenet._support.frozen import FrozenDict, read_only
from cliquenet._support.summaries import mean_and_sd
from cliquenet._support.tables import Table, number
from cliquenet.experiments.results.column import Column, Labels, column_of
from cliquenet.experiments.results.export import Columns, Exported, entry_names
from cliquenet.experiments.runs.layout import Layout, Part
from cliquenet.experiments.runs.records import FAILURE, Records
from cliquenet.measures.degrees import DegreeDistribution, DegreeExponent, FitMethod
from cliquenet.measures.registry import CLIQUES, DEGREES
from cliquenet.measures.values import Floats
from cliquenet.network import Network

_INEXACT = {
    "mean_path_length": "Some mean paths are estimates from sampled sources.",
    "diameter": "Some diameters are lower bounds: the longest distance that was found.",
}


@dataclass(frozen=True, eq=False, repr=False)
class Ensemble(Exported, Mapping[str, Floats]):
    """Maps the name of each measure to its value, or its row of values, in every realization.

    Rows are padded with NaN, or with 0 for counts and shares.

    Attributes
    ----------
    n_realizations, seed
        With the same arguments, they repeat the run.
    labels
        The vertex of each entry of an array by vertex, if the model keeps its source's; or None.
    columns
        For each measure, its `shape`, its `title`, and the `labels` of its entries.
    diagnostics
        The numbers in each realization's `info`, by name.
    failures
        In a comparison, the reason for each realization that the model could not build, by
        number. Its values are NaN, and no mean counts it.
    degree_distribution
        The degrees of all realizations together.
    mean_clique_counts
        By size, if the cliques were counted; or None.

    Examples
    --------
    >>> import cliquenet as cn
    >>> runs = cn.ensemble(cn.hierarchical, {3: 2}, 5, measures=["degree_distribution"])
    >>> runs["n_edges"].shape, runs["degree_distribution"].shape, runs.mean("n_edges")
    ((5,), (5, 4), 5.0)
    """

    labels: Labels | None
    failures: Mapping[int, str]
    columns: Mapping[str, Column]
    _layout: Layout
    _part: Part
    _rows: Sequence[int]
    _diagnostics: Mapping[str, Floats]
    _network: Callable[[int], Network] | None  # Takes a row.

    def __getitem__(self, name: str) -> Floats:
        if name not in self._names:
            raise KeyError(f"{name!r} is none of {', '.join(self)}")
        return self.columns[name].values

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Ensemble):
            return NotImplemented
        return (
            set(self) == set(other)
            and all(np.array_equal(self[name], other[name], equal_nan=True) for name in self)
            and self.degree_distribution == other.degree_distribution
        )

    def __repr__(self) -> str:
        return f"<Ensemble of {self.n_realizations:,} realizations, seed {self.seed}>"

    @property
    def n_realizations(self) -> int:
        return len(self._rows)

    @property
    def seed(self) -> int:
        return self._part.seed

    @cached_property
    def diagnostics(self) -> Mapping[str, Floats]:
        return FrozenDict((name, read_only(x)) for name, x in sorted(self._diagnostics.items()))

    @cached_property
    def degree_distribution(self) -> DegreeDistribution:
        shares = zip(self.columns[DEGREES].rows(), self._built("n_vertices"), strict=True)
        return DegreeDistribution.pooled(np.rint(row * n).astype(np.int64) for row, n in shares)

    @cached_property
    def mean_clique_counts(self) -> Mapping[int, float] | None:
        if CLIQUES not in self.columns:
            return None
        means = mean_and_sd(self.columns[CLIQUES].values)[0]
        return FrozenDict((size, mean) for size, mean in enumerate(means.tolist()) if mean)

    def mean(self, name: str) -> Any:
        """The mean of a measure over the realizations.

        A number is NaN if it is NaN in any realization. An entry of an array is the mean of the
        realizations in which it is defined.
        """
        return self._mean_and_error(name)[0]

    def error(self, name: str) -> Any:
        """The standard error of `mean(name)`, if the realizations are independent.

        The draws of a chain in a comparison are not, and their cell has a `mean_error`.
        """
        return self._mean_and_error(name)[1]

    def degree_exponent(
        self, k_min: int, k_max: int | None = None, method: FitMethod = "mle"
    ) -> DegreeExponent:
        """As `cliquenet.degree_exponent`, for the degrees of all realizations together.

        Its error comes from the scatter between realizations.
        """
        return self.degree_distribution.exponent(k_min, k_max, method)

    def network(self, index: int) -> Network:
        """The realization with this number, as it was measured.

        The draws of a chain are kept. Any other is built again, from the source as it was.

        Raises
        ------
        ValueError
            If there is no such realization, or it would have to be built in a result of `load`.
        """
        row = self._rows[integer("the realization", index, 0, self.n_realizations - 1)]
        if self._network is None:
            raise ValueError(
                "the checkpoint has only the measures of this network; repeat the call that made "
                "it, and its result can build the network again"
            )
        return self._network(row)

    def to_dict(self) -> Columns:
        """A row for each realization, as `pandas.DataFrame` takes it.

        An array measure has a column for each entry, such as "ck[3]" or "cores[Valjean]".
        """
        columns: Columns = {"realization": np.array(self._rows)}
        if self._layout.call == "compare":  # Some of a chain's draws are numbered anew.
            columns["realization"] = np.arange(self.n_realizations)
        for name in self:
            columns |= flat_columns(name, self.columns[name])
        return columns

    @cached_property
    def _names(self) -> tuple[str, ...]:
        return tuple(name for name in self.columns if self._layout.measures[name].is_listed)

    def _json(self) -> Mapping[str, Any]:
        columns = {name: self.columns[name] for name in self}
        return {
            **{key: getattr(self._part, key) for key in ("generator", "source", "options", "seed")},
            "version": self._layout.version,
            "n_realizations": self.n_realizations,
            "labels": self.labels if any(c.shape == "vertex" for c in columns.values()) else None,
            "names": {name: c.labels for name, c in columns.items() if c.shape == "name"},
            "mean": {name: self.mean(name) for name in self},
            "error": {name: self.error(name) for name in self},
            "values": dict(self),
            "diagnostics": self.diagnostics,
            "degree_distribution": self.degree_distribution.probabilities,
        }

    def _built(self, name: str) -> Floats:
        return np.delete(self[name], list(self.failures), axis=0)

    def _mean_and_error(self, name: str) -> tuple[Any, Any]:
        values = self._built(name)
        mean, sd, n_defined = mean_and_sd(values)
        error = sd / np.sqrt(np.maximum(n_defined, 1))
        if values.ndim > 1:
            return mean, error
        return (float(mean), float(error)) if n_defined == len(values) else (np.nan, np.nan)

    def _table(self) -> Table:
        rows = []
        for name in without_errors(self._names, self.columns):
            column = self.columns[name]
            if column.shape in ("number", "name"):
                means, errors = map(np.atleast_1d, self._mean_and_error(name))
                found = zip(flat_columns(name, column), means, errors, strict=True)
                rows += [(key, number(mean, 5), number(error, 2)) for key, mean, error in found]
            else:
                rows.append((name, f"{self[name].shape[1]:,} entries", ""))
        notes = [f"{self.n_realizations:,} realizations, seed {self.seed}."]
        if self.failures:
            notes.append(f"{len(self.failures):,} could not be built, and are left out.")
        notes += [*inexact_notes(inexact_names(self.columns)), *self._layout.notes]
        return Table(("measure", "mean", "standard error"), rows, notes)


def ensemble_of(
    layout: Layout,
    part: Part,
    records: Records,
    rows: Sequence[int],
    network: Callable[[int], Network] | None = None,
    real: Mapping[str, Column] = FrozenDict(),
) -> Ensemble:
    """A measure has a column only if every network that was built has a value of it."""
    diagnostics = {n: records.column(("diagnostic", n), rows) for n in records.names("diagnostic")}
    keeps_labels = not np.any(diagnostics.get("keeps_labels", 0) == 0)
    labels = tuple(part.labels) if part.labels is not None and keeps_labels else None
    failures = {i: reason for i, row in enumerate(rows) if (reason := records.get(row, FAILURE))}
    built = {row for i, row in enumerate(rows) if i not in failures}
    keys = {name: column.labels for name, column in real.items()}
    columns = {
        name: column_of(records, name, rows, caption, labels, keys.get(name))
        for name, caption in layout.measures.items()
        if built <= set(records.rows(("measure", name)))
    }
    # The networks whose census gave up have an empty row, and the others would be a biased sample.
    sizes = columns[CLIQUES].rows() if layout.call == "compare" and CLIQUES in columns else ()
    if not all(map(len, sizes)):
        del columns[CLIQUES]
    return Ensemble(
        labels, FrozenDict(failures), FrozenDict(columns), layout, part, rows, diagnostics, network
    )


def flat_columns(name: str, column: Column) -> Columns:
    if column.shape == "number":
        return {name: column.values}
    entries = entry_names(column.labels or range(column.values.shape[1]))
    return {f"{name}[{entry}]": x for entry, x in zip(entries, column.values.T, strict=True)}


def without_errors(names: Collection[str], measures: Mapping[str, Any]) -> list[str]:
    """Those that do not merely give the error of another."""
    errors = {measures[name].error_name for name in names}
    return [name for name in names if name not in errors]


def inexact_names(columns: Mapping[str, Column]) -> set[str]:
    errors = {name: columns.get(column.error_name or "") for name, column in columns.items()}
    return {name for name, error in errors.items() if error and np.any(error.values > 0)}


def inexact_notes(names: Collection[str]) -> list[str]:
    return [_INEXACT.get(name, f"Some values of {name} are not exact.") for name in sorted(names)]
