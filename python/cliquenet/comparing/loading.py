"""Opens a checkpoint as a result, without the source or the user's code."""

from collections.abc import Mapping
from contextlib import closing
from typing import Any, NoReturn

from cliquenet._support.frozen import FrozenDict
from cliquenet._support.paths import FilePath
from cliquenet.comparing.comparison import Comparison, Comparisons, comparison_of
from cliquenet.experiments import format_1
from cliquenet.experiments.results.cells import real_columns
from cliquenet.experiments.results.ensemble import Ensemble
from cliquenet.experiments.results.null import null_of
from cliquenet.experiments.results.sweep import Sweep, sweep_of
from cliquenet.experiments.runs.experiment import branch_records
from cliquenet.experiments.runs.layout import REAL, RUN, Layout, Part, layout_of
from cliquenet.experiments.runs.records import (
    FAILURE,
    IS_FINISHED,
    LAYOUT,
    NETWORK,
    Records,
    unpacked_network,
)
from cliquenet.experiments.runs.store import FORMAT, Store
from cliquenet.models.record import Model
from cliquenet.models.registry import MODELS
from cliquenet.network import Network, names_of

_UNFINISHED = "The run is unfinished; the same call resumes it."


def load(path: FilePath) -> Ensemble | Sweep | Comparison | Comparisons:
    """The result that a checkpoint holds, finished or not, even while its run goes on.

    It needs neither the source nor your functions, and runs no code from the file. Checkpoints of
    every earlier version open too.

    Raises
    ------
    ValueError
        If the file is no checkpoint, is damaged, or holds no result yet.

    Examples
    --------
    >>> import cliquenet as cn, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     runs = cn.ensemble(cn.hierarchical, {3: 20}, 4, checkpoint=f"{folder}/runs.db")
    ...     cn.load(f"{folder}/runs.db") == runs
    True
    """
    with closing(Store(path, writes=False)) as store:
        if not store.format:
            raise store.refusal("holds no result yet")
        if store.format == 1:
            layout, records = format_1.read(store)
        else:
            records = store.records()
            if not records[RUN].has(0, LAYOUT):
                raise store.refusal("is damaged: it lacks its layout")
            layout = layout_of(records[RUN].get(0, LAYOUT))
            if not records[RUN].get(0, IS_FINISHED):
                layout = layout._replace(notes=[*layout.notes, _UNFINISHED])
    if layout.call == "compare_many":
        return _comparisons(layout, records, store)
    if layout.call != "compare":
        grid = sweep_of(layout, records, {})
        return grid if layout.call == "sweep" else grid.ensembles[0]
    return _comparison(layout, records, store)


def _comparisons(layout: Layout, records: Mapping[str, Records], store: Store) -> Comparisons:
    found: dict[Any, Any] = {part.name: branch_records(records, part.name) for part in layout.parts}
    reasons = {name: own[RUN].get(0, FAILURE, _UNFINISHED) for name, own in found.items()}
    reports = {
        name: _comparison(layout_of(own[RUN].get(0, LAYOUT)), own, store)
        for name, own in found.items()
        if not reasons[name]
    }
    if not reports:
        raise store.refusal("holds no finished network yet")
    failures = FrozenDict((name, reason) for name, reason in reasons.items() if reason)
    return Comparisons(reports, failures, layout.seed, layout.version)


def _comparison(layout: Layout, records: Mapping[str, Records], store: Store) -> Comparison:
    network = None if store.format == 1 else unpacked_network(records[REAL].get(0, NETWORK))
    if store.format < FORMAT:
        layout = _with_what_is_kept(layout, network)
    models = FrozenDict((part.name, _model_of(part)) for part in layout.parts)
    if network is None:
        return comparison_of(layout, records, models, None, format_1.nulls(layout, records))
    real, count = real_columns(layout, records[REAL], network), layout.n_realizations
    parts = [part._replace(labels=tuple(names_of(network))) for part in layout.parts]
    nulls = {part.name: null_of(layout, part, records, count, real, network) for part in parts}
    return comparison_of(layout, records, models, network, nulls)


def _with_what_is_kept(layout: Layout, network: Network | None) -> Layout:
    """Formats 1 and 2 name only each generator. They kept any attribute that was called side."""
    parts = []
    is_two_mode = network is not None and network.is_two_mode
    declared = {model.generator.__name__: model.keeps for model in MODELS.values()}
    for part in layout.parts:
        options, keeps = dict(part.options), declared.get(part.generator)
        if network is not None and "side" in network.attributes and not is_two_mode:
            options.setdefault("keep_mixing", "side")
        parts.append(part._replace(kept=keeps(options, network) if keeps else ()))
    return layout._replace(parts=parts, is_two_mode=is_two_mode)


def _model_of(part: Part) -> Model:
    known: dict[str, Any] = {"fixes": part.fixed, "is_construction": part.is_construction}
    return Model(part.name, _not_kept, part.options, **known)


def _not_kept(*_: Any, **__: Any) -> NoReturn:
    raise ValueError("a checkpoint does not hold the code of its models")
