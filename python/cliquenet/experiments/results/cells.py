"""What `compare` found: a cell for each model and measure."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from cliquenet._support.frozen import FrozenDict, read_only
from cliquenet._support.summaries import central_range, mean_and_sd
from cliquenet.distributions import CliqueDistribution
from cliquenet.experiments.inference.verdicts import share_explained
from cliquenet.experiments.results.column import Column, column_of
from cliquenet.experiments.results.ensemble import Ensemble, inexact_names, without_errors
from cliquenet.experiments.results.export import Columns, Exported, object_column
from cliquenet.experiments.results.null import Null
from cliquenet.experiments.results.null_range import (
    STATISTICS_OF_A_CELL,
    NullRange,
    Ratio,
    ratio_of,
)
from cliquenet.experiments.runs.jobs import NO_LABELS
from cliquenet.experiments.runs.layout import Layout
from cliquenet.experiments.runs.records import Records
from cliquenet.measures.cliques import clique_distribution
from cliquenet.measures.degrees import DegreeDistribution, degree_distribution
from cliquenet.measures.registry import CLIQUES, COUNTS
from cliquenet.measures.values import Floats
from cliquenet.models.chains.sampler import Held
from cliquenet.models.record import Kept, Model
from cliquenet.models.registry import BASELINE
from cliquenet.network import Network, names_of

_WORST_FIRST = "undefined", "frozen", "unchecked", "drifting", "conditional", "converged", "fixed"


@dataclass(frozen=True, eq=False, repr=False)
class Cells(Exported):
    """The numbers of a `Comparison`, from which its figures and words are made."""

    models: Mapping[str, Model]
    skipped: Mapping[str, str]
    columns: Mapping[str, Column]
    _layout: Layout
    _network: Network | None
    _nulls: Mapping[str, Null]
    _threads: int | None = None

    def __getitem__(self, key: tuple[str, str]) -> NullRange:
        if not isinstance(key, tuple) or len(key) != 2:
            raise TypeError(f"a cell is named by a model and a measure, not by {key!r}")
        (model, name), null = key, self._null(key[0])
        if name not in self.columns:
            raise KeyError(f"{name!r} is none of {', '.join(self.real)}")
        if key not in self:
            reason = null.unfit.get(name, "it was not measured")
            raise KeyError(f"{name!r} has no cell under {model!r}: {reason}")
        column, found = self.columns[name], null.found(name, self.columns[name])
        explained = np.full((2, len(found["mean"])), math.nan)
        if (BASELINE, name) in self:
            n = len(np.atleast_1d(column.values[0]))  # The entries that the real value has.
            both = found, self._nulls[BASELINE].found(name, column)
            explained[:, :n] = share_explained(*({k: x[:n] for k, x in f.items()} for f in both))
        found = found | {"explained": explained[0], "explained_error": explained[1]}
        if self.models[self._spelled(model)].is_construction:
            found["verdict"] = np.full(len(found["mean"]), None)
        return NullRange(
            **{key: x.item() if column.shape == "number" else x for key, x in found.items()},
            labels=null.runs.columns.get(name, column).labels,
            reason=null.unfit.get(name),
        )

    def __contains__(self, key: tuple[str, str]) -> bool:
        """Whether there is a cell for this model and measure."""
        null, name = self._nulls.get(self._spelled(key[0])), key[1]
        if null is None or name not in self.columns:
            return False
        return null.unfit[name] != NO_LABELS if name in null.unfit else name in null.runs.columns

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Cells)
            and self.to_json() == other.to_json()
            and self.ensembles == other.ensembles
        )

    def __repr__(self) -> str:
        return f"<Comparison with {self.n_realizations:,} realizations, seed {self.seed}>"

    @property
    def n_realizations(self) -> int:
        counts = (null.runs.n_realizations for null in self._nulls.values())
        return self._layout.n_realizations or max(counts, default=0)

    is_two_mode = property(lambda self: self._layout.is_two_mode)
    directions = property(lambda self: self._layout.directions)
    seed = property(lambda self: self._layout.seed)
    effort = property(lambda self: self._layout.effort)
    version = property(lambda self: self._layout.version)
    notes = property(lambda self: tuple(self._layout.notes))

    @cached_property
    def real(self) -> Mapping[str, Any]:
        listed = [name for name in self.columns if self._layout.measures[name].is_listed]
        names = without_errors(listed, self.columns)
        return FrozenDict((name, _as_given(name, self.columns[name])) for name in names)

    @property
    def ensembles(self) -> Mapping[str, Ensemble]:
        return FrozenDict((model, null.runs) for model, null in self._nulls.items())

    @property
    def held(self) -> Mapping[str, Held]:
        return FrozenDict((model, null.plan.held) for model, null in self._nulls.items())

    @property
    def kept(self) -> Mapping[str, Kept]:
        return FrozenDict((part.name, Kept(*part.kept)) for part in self._layout.parts)

    @property
    def held_motifs(self) -> Mapping[str, Mapping[str, float]]:
        return FrozenDict((m, FrozenDict(null.plan.held_motifs)) for m, null in self._nulls.items())

    @property
    def inexact(self) -> list[str]:
        """The measures of which some values are estimates or bounds."""
        everywhere = self.columns, *(runs.columns for runs in self.ensembles.values())
        return sorted(set().union(*map(inexact_names, everywhere)))

    @cached_property
    def cliques(self) -> CliqueDistribution:
        return clique_distribution(self._real_network(), self._threads)

    @property
    def degree_distribution(self) -> DegreeDistribution:
        return degree_distribution(self._real_network())

    def share_moved(self, model: str) -> float:
        """The mean share of edges that a model moved or built anew. It does not show mixing.

        The edges of a component that is a single clique do not count as moved. It is NaN for a
        model of your own whose networks have no `info["share_moved"]`.
        """
        share = self._null(model).share_moved()
        is_anew = math.isnan(share) and self.models[self._spelled(model)].is_construction
        return 1.0 if is_anew else share

    def can_move(self, model: str) -> bool:
        """False if the model's chains cannot change the shape of this network."""
        null = self._null(model)
        return null.draws is None or null.changes_shape

    def trace(self, model: str, measure: str) -> Floats | None:
        """The values as chains × draws, and × entries for an array; None if there is no chain."""
        null = self._null(model)
        if null.draws is None or measure not in null.draws.columns:
            return None
        trace = null.trace(measure)
        return trace[..., 0] if self.columns[measure].shape == "number" else trace

    def cells(self) -> Iterator[tuple[str, str, NullRange]]:
        """Each model, measure and cell."""
        keys = ((model, name) for model in self._nulls for name in self.real)
        return ((*key, self[key]) for key in keys if key in self)

    def small_world(self, model: str = BASELINE, clustering: str = "transitivity") -> Ratio:
        """σ = (C / the model's C) / (L / the model's L), where L is the mean path length.

        C is "transitivity", as in networkx, or "clustering". σ is well above 1 for a small world.

        Examples
        --------
        >>> import cliquenet as cn, networkx as nx
        >>> cn.compare(nx.les_miserables_graph(), 3, models=["degrees only"]).small_world().low > 1
        True
        """
        if clustering not in ("transitivity", "clustering"):
            raise ValueError(f"clustering is 'transitivity' or 'clustering', not {clustering!r}")
        runs, names = self._null(model).runs, (clustering, "mean_path_length")
        c, path = (self[model, name] for name in names)
        with np.errstate(all="ignore"):  # Each network gives both, so they stay correlated.
            value = np.divide(c.real * path.mean, c.mean * path.real)
            draws = c.real * runs[names[1]] / (runs[names[0]] * path.real)
        worse = min(c, path, key=lambda cell: _WORST_FIRST.index(cell.status))
        return ratio_of(
            worse, float(value), *(x.item() for x in central_range(draws[:, np.newaxis]))
        )

    def normalised_rich_club(self, model: str = BASELINE) -> Ratio:
        """The real `rich_club` over the model's, by degree threshold.

        `report[model, "rich_club"]` has the p-values.

        Examples
        --------
        >>> import cliquenet as cn, networkx as nx
        >>> report = cn.compare(nx.karate_club_graph(), 3, models=["degrees only"])
        >>> report.normalised_rich_club().value[0].item()
        1.0
        """
        cell = self[model, "rich_club"]
        with np.errstate(all="ignore"):
            return ratio_of(cell, *(cell.real / x for x in (cell.mean, cell.high, cell.low)))

    def to_dict(self) -> Columns:
        """A row for each cell, or each entry of one, as `pandas.DataFrame` takes it.

        It has "model", "measure", "index", the attributes of a `NullRange`, and "is_construction".
        The index is None for a number, and a label where the cell has labels. A construction is no
        test, so it has no p-value here.
        """
        rows, parts = [], []
        for model, name, cell in self.cells():
            indices = cell.labels or (range(len(cell.mean)) if np.ndim(cell.mean) else [None])
            rows += [(model, name, index) for index in indices]
            parts.append(self._exported(model, cell))
        columns: Columns = {
            heading: object_column([row[i] for row in rows])
            for i, heading in enumerate(("model", "measure", "index"))
        }
        for name in STATISTICS_OF_A_CELL:
            columns[name] = np.concatenate(
                [np.atleast_1d(part[name]) for part in parts] or [np.empty(0)]
            )
        kinds = [self.models[model].is_construction for model in columns["model"]]
        return columns | {"is_construction": np.array(kinds, bool)}

    def _exported(self, model: str, cell: NullRange) -> dict[str, Any]:
        values = {name: getattr(cell, name) for name in STATISTICS_OF_A_CELL}
        untested = ("p_value", "q_value") if self.models[model].is_construction else ()
        return values | {name: values[name] * math.nan for name in untested}

    def _json(self) -> Mapping[str, Any]:
        models: dict[str, Any] = {
            name: {
                "skipped": self.skipped.get(name),
                "is_construction": bool(model.is_construction),
                "options": model.options,
                "kept": self.kept[name]._asdict(),
            }
            for name, model in self.models.items()
        }
        for model, null in self._nulls.items():
            models[model] |= {
                "share_moved": self.share_moved(model),
                "held": null.plan.held._asdict(),
                "held_motifs": null.plan.held_motifs,
                "failures": null.runs.failures,
                "measures": {},
            }
        for model, name, cell in self.cells():
            more = {key: x for key in ("labels", "reason") if (x := getattr(cell, key)) is not None}
            models[model]["measures"][name] = self._exported(model, cell) | more
        keys = "seed", "version", "n_realizations", "effort", "inexact", "real"
        return {key: getattr(self, key) for key in keys} | {"models": models}

    def _spelled(self, model: str) -> str:
        """As `compare` takes a built-in name."""
        return model if model in self.models else str(model).replace("-", " ")

    def _null(self, model: str) -> Null:
        if (model := self._spelled(model)) not in self._nulls:
            unknown = f"{model!r} is none of {', '.join(self.models)}"
            raise KeyError(self.skipped.get(model, unknown))
        return self._nulls[model]

    def _real_network(self) -> Network:
        if self._network is None:
            raise ValueError("the checkpoints of cliquenet 0.2.0 do not hold the real network")
        return self._network


def real_columns(layout: Layout, records: Records, network: Network | None) -> dict[str, Column]:
    """A measure with noise of its own has a row for each time that it was taken."""
    vertices = None if network is None else tuple(names_of(network))
    columns = {
        name: column_of(records, name, rows, caption, vertices)
        for name, caption in layout.measures.items()
        if (rows := records.rows(("measure", name)))
    }
    return {name: c for name, c in columns.items() if name != CLIQUES or c.values.size}


def _as_given(name: str, column: Column) -> Any:
    mean = mean_and_sd(column.values)[0]

    def whole(x: float) -> float:
        return int(x) if name in COUNTS and math.isfinite(x) else x

    if column.shape == "name":
        return FrozenDict(zip(column.labels or (), map(whole, mean.tolist()), strict=True))
    return whole(float(mean)) if column.shape == "number" else read_only(mean)
