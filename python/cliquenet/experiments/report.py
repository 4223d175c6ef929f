"""The result of `compare`."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any

import numpy as np

from cliquenet._support.frozen import FrozenDict, read_only
from cliquenet._support.paths import FilePath
from cliquenet._support.tables import Table, Tabular
from cliquenet._version import __version__
from cliquenet.distributions import CliqueDistribution
from cliquenet.experiments.cells import STATISTICS_OF_A_CELL, NullRange
from cliquenet.experiments.exports import Columns, json_text, object_column, write_csv
from cliquenet.experiments.nulls import Null
from cliquenet.experiments.realizations import Ensemble
from cliquenet.experiments.report_table import report_table
from cliquenet.measures.cliques import clique_distribution
from cliquenet.measures.degrees import DegreeDistribution, degree_distribution
from cliquenet.measures.registry import Value
from cliquenet.models.record import Model
from cliquenet.network import Network


@dataclass(frozen=True, eq=False, repr=False)
class Comparison(Tabular):
    """The result of `compare`. `report["rewired", "clustering"]` is one cell, a `NullRange`.

    Attributes
    ----------
    real
        The real network's value of each measure.
    models
        Each `Model` that was asked for, by name.
    ensembles
        The `Ensemble` of each that ran.
    skipped
        The reason, for each that did not.
    n_realizations, seed
        With the same arguments, they repeat the run.
    cliques, degree_distribution
        The real network's.

    Examples
    --------
    >>> import cliquenet as cn, networkx as nx
    >>> report = cn.compare(nx.octahedral_graph(), 3, models=["surrogate", "degrees only"])
    >>> list(report.ensembles), list(report.skipped), report.real["n_edges"]
    (['degrees only'], ['surrogate'], 12)
    """

    models: Mapping[str, Model]
    skipped: Mapping[str, str]
    n_realizations: int
    seed: int
    _network: Network
    _real: Mapping[str, Value]
    _names: tuple[str, ...]  # The other values are errors, or serve plots.
    _nulls: Mapping[str, Null]
    _inexact: frozenset[str]
    _threads: int | None

    def __getitem__(self, key: tuple[str, str]) -> NullRange:
        if not isinstance(key, tuple) or len(key) != 2:
            raise TypeError(f"a cell is named by a model and a measure, not by {key!r}")
        model, name = key
        null = self._null(model)
        if name not in self._real:
            raise KeyError(f"{name!r} is none of {', '.join(self.real)}")
        if not null.has(name):
            by_vertex = name in self._names
            reason = "does not keep the labels" if by_vertex else "did not count it unasked"
            raise KeyError(f"{name!r} has no cell under {model!r}, which {reason}")
        return null.cell(name, self._real[name])

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), tuple(getattr(self, field.name) for field in fields(self))

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Comparison)
            and self.to_json() == other.to_json()
            and self.ensembles == other.ensembles
        )

    def __repr__(self) -> str:
        return f"<Comparison with {self.n_realizations:,} realizations, seed {self.seed}>"

    @cached_property
    def real(self) -> Mapping[str, Any]:
        return FrozenDict((name, _as_given(name, self._real[name])) for name in self._names)

    @property
    def ensembles(self) -> Mapping[str, Ensemble]:
        return FrozenDict((model, null.runs) for model, null in self._nulls.items())

    @cached_property
    def cliques(self) -> CliqueDistribution:
        return clique_distribution(self._network, self._threads)

    @property
    def degree_distribution(self) -> DegreeDistribution:
        return degree_distribution(self._network)

    @property
    def has_sampled_paths(self) -> bool:
        """Whether any mean path length is an estimate."""
        return "mean_path_length" in self._inexact

    def share_moved(self, model: str) -> float:
        """The mean share of edges that a model moved or built anew. It does not show mixing.

        The edges of a component that is a single clique do not count as moved.

        Parameters
        ----------
        model
            Its name.

        Returns
        -------
        float
            NaN for a model of your own whose networks have no `info["share_moved"]`.

        Raises
        ------
        KeyError
            If the model did not run.

        Examples
        --------
        >>> import cliquenet as cn, networkx as nx
        >>> cn.compare(nx.complete_graph(5), 2, models=["rewired"]).share_moved("rewired")
        0.0
        """
        return self._null(model).share_moved()

    def to_dict(self) -> Columns:
        """A row for each cell, or each entry of one, as `pandas.DataFrame` takes it.

        Returns
        -------
        dict
            "model", "measure", "index", and the attributes of a `NullRange`. The index is None
            for a number, and the vertex's label for an array by vertex.

        Examples
        --------
        >>> import cliquenet as cn, networkx as nx
        >>> list(cn.compare(nx.path_graph(5), 2, models=["rewired"]).to_dict())[:6]
        ['model', 'measure', 'index', 'real', 'mean', 'sd']
        """
        cells = list(self._cells())
        keys = [
            (model, name, index)
            for model, name, cell in cells
            for index in cell.labels or (range(len(cell.mean)) if np.ndim(cell.mean) else [None])
        ]
        columns: Columns = {
            heading: object_column([key[i] for key in keys])
            for i, heading in enumerate(("model", "measure", "index"))
        }
        for name in STATISTICS_OF_A_CELL:
            parts = [np.atleast_1d(getattr(cell, name)) for *_, cell in cells]
            columns[name] = np.concatenate(parts or [np.empty(0)])
        return columns

    def to_csv(self, path: FilePath) -> None:
        """Write `to_dict()`, atomically.

        Parameters
        ----------
        path
            Compressed if it ends in .gz.

        Raises
        ------
        ValueError
            If a spreadsheet would take a name or a label for a formula.

        Examples
        --------
        >>> import cliquenet as cn, networkx as nx, tempfile
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     cn.compare(nx.path_graph(5), 2).to_csv(f"{folder}/table.csv")
        """
        write_csv(self.to_dict(), path)

    def to_json(self, path: FilePath | None = None) -> str:
        """Every cell, with the seed and the models' options.

        Parameters
        ----------
        path
            A file to write as well, atomically.

        Returns
        -------
        str
            JSON, with null for what is not finite.

        Raises
        ------
        OSError
            If the file cannot be written.

        Examples
        --------
        >>> import cliquenet as cn, json, networkx as nx
        >>> report = json.loads(cn.compare(nx.path_graph(5), 2).to_json())
        >>> report["models"]["rewired"]["measures"]["n_edges"]["status"]
        'fixed'
        """
        models: dict[str, Any] = {
            name: {
                "skipped": self.skipped.get(name),
                "is_construction": bool(model.is_construction),
                "options": model.options,
            }
            for name, model in self.models.items()
        }
        for model, null in self._nulls.items():
            models[model] |= {
                "share_moved": null.share_moved(),
                "failures": null.runs.failures,
                "measures": {},
            }
        for model, name, cell in self._cells():
            content = {key: getattr(cell, key) for key in STATISTICS_OF_A_CELL}
            labels = {} if cell.labels is None else {"labels": cell.labels}
            models[model]["measures"][name] = content | labels
        whole = {
            "seed": self.seed,
            "version": __version__,
            "n_realizations": self.n_realizations,
            "has_sampled_paths": self.has_sampled_paths,
            "inexact": sorted(self._inexact),
            "real": self.real,
            "models": models,
        }
        return json_text(whole, path)

    def _null(self, model: str) -> Null:
        if model not in self.models and isinstance(model, str):
            model = model.replace("-", " ")  # As `compare` takes a built-in name.
        if model not in self._nulls:
            unknown = f"{model!r} is none of {', '.join(self.models)}"
            raise KeyError(self.skipped.get(model, unknown))
        return self._nulls[model]

    def _cells(self) -> Iterator[tuple[str, str, NullRange]]:
        for model, null in self._nulls.items():
            yield from ((model, name, self[model, name]) for name in self.real if null.has(name))

    def _table(self) -> Table:
        return report_table(self)


def _as_given(name: str, value: Value) -> Any:
    """Counts are whole numbers, as `statistics` gives them."""
    if not isinstance(value, float):
        return read_only(value)
    is_count = name in ("n_vertices", "n_edges", "n_components", "diameter")
    return int(value) if is_count and math.isfinite(value) else value
