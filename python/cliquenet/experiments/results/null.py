"""What a comparison has of one model: its realizations, its chains, and their verdicts."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial

import numpy as np

from cliquenet._support.json import from_line
from cliquenet._support.summaries import Floats, mean_and_sd, varies
from cliquenet.errors import InfeasibleError
from cliquenet.experiments.inference.verdicts import Chains, Found, judged, standing_of
from cliquenet.experiments.results.column import Column, widened
from cliquenet.experiments.results.ensemble import Ensemble, ensemble_of
from cliquenet.experiments.runs.layout import Layout, Part, realizations_of, round_of, warm_up_of
from cliquenet.experiments.runs.records import (
    BUILT,
    FAILURE,
    LAST_ROUND,
    N_REPORTED,
    NETWORK,
    PLAN,
    ROUND,
    Records,
    unpacked_network,
)
from cliquenet.measures.registry import MEASURES
from cliquenet.measures.summary import STATISTICS
from cliquenet.models.chains.sampler import Held, Plan
from cliquenet.models.chains.schedule import Round
from cliquenet.models.chains.settings import SETTINGS
from cliquenet.network import Network

N_TRIES = 5  # A model that fails so many times at the start is hopeless.
LEAST_JUDGED = 4  # Fewer realizations are a mere trial of the call.
_OF_SHAPE = {
    *STATISTICS,
    *(name for name, m in MEASURES.items() if m.needs and m.shape != "vertex"),
}
_NO_PLAN = Plan(0, 0, 0)


@dataclass(frozen=True)
class Null:
    runs: Ensemble
    fixed: Sequence[str]
    unfit: Mapping[str, str]  # The reason, for each measure that has no values.
    draws: Ensemble | None = None  # All those of the chains, which take turns.
    earlier: Ensemble | None = None  # Those of the round before.
    n_chains: int = SETTINGS.n_chains
    plan: Plan = _NO_PLAN
    _found: dict[str, Found] = field(default_factory=dict)

    def share_moved(self) -> float:
        """A component that is a single clique is the same wherever it is put."""
        diagnostics = self.runs.diagnostics
        for key in "share_moved", "share_regrown":
            if key in diagnostics:
                shares = diagnostics[key] - diagnostics.get("share_in_lone_cliques", 0)
                return float(np.nanmean(shares))
        return math.nan

    def found(self, name: str, real: Column) -> Found:
        if name not in self._found:
            entries = self.runs.columns.get(name, real).labels if real.shape == "name" else None
            is_fixed = np.isin([f"{name}: {entry}" for entry in entries or [""]], self.fixed)
            is_fixed = (is_fixed | (name in self.fixed)) & (name not in self.unfit)
            self._found[name] = judged(*self._cell(name, real), is_fixed)
        return self._found[name]

    def is_done(self, real: Mapping[str, Column]) -> bool:
        """By the stopping rule, for every measure that is listed."""
        names = (name for name in self.runs if name in real and name not in self.fixed)
        return all(standing_of(*self._cell(name, real[name])).is_done for name in names)

    def trace(self, name: str, width: int = 0) -> Floats:
        """Chains × draws × entries."""
        assert self.draws is not None
        return self._in_chains(self.draws.columns[name].padded_to(width))

    @cached_property
    def changes_shape(self) -> bool:
        """These measures do not see labels. Only an estimate has noise of its own."""
        assert self.draws is not None
        columns = [column for name, column in self.draws.columns.items() if name in _OF_SHAPE]
        values = np.hstack([c.padded_to(0) for c in columns if c.error_name is None])
        return self.plan.can_move and (len(values) < LEAST_JUDGED or varies(values))

    def _in_chains(self, values: Floats) -> Floats:
        n_each = len(values) // self.n_chains
        in_turns = values[: n_each * self.n_chains].reshape(n_each, self.n_chains, values.shape[1])
        return in_turns.swapaxes(0, 1)

    def _cell(self, name: str, column: Column) -> tuple[Floats, Floats, Chains | None]:
        real = mean_and_sd(column.padded_to(0))[0]
        if name in self.unfit:
            return real, np.full((1, len(real)), math.nan), None
        values = self.runs.columns[name].padded_to(len(real))
        width, chains = values.shape[1], None
        if self.draws is not None and name in self.draws.columns:
            earlier = None
            if self.earlier is not None and name in self.earlier.columns:
                earlier = self._in_chains(self.earlier.columns[name].padded_to(width))[..., :width]
            trace = self.trace(name, width)[..., :width]
            chains = Chains(trace, earlier, self.changes_shape, bool(self.plan.held.sizes))
        return widened(real, width, column.padding), values, chains


def plan_of(line: str) -> Plan:
    """Checkpoints of format 2 have plans of another kind, which agree in what is held."""
    fields = {key: x for key, x in from_line(line).items() if key in Plan._fields}
    return _NO_PLAN._replace(**fields)._replace(held=Held(*fields["held"]))


def n_draws_for(n_realizations: int | None, n_planned: int) -> int:
    """Realizations that are enough for a p-value of 0.05 get a round that can converge."""
    if n_realizations is None:
        return n_planned
    if n_realizations < LEAST_JUDGED:
        return n_realizations
    is_enough = n_realizations >= SETTINGS.least_ess
    return max(n_realizations, SETTINGS.full_draws if is_enough else n_planned)


def _n_planned(records: Records) -> int:
    line = records.get(0, ROUND)
    return SETTINGS.full_draws if line is None else Round(*from_line(line)).n_draws


def _last_round(records: Mapping[str, Records], model: str) -> int:
    """That at which the run stopped; or else the last that has all its draws, or the first."""
    number = 1
    while (own := records.get(round_of(model, number + 1))) and (
        len(own.rows(NETWORK)) >= _n_planned(own)
    ):
        number += 1
    return int(records[warm_up_of(model)].get(0, LAST_ROUND, number))


def reason_to_skip(
    records: Mapping[str, Records], model: str, n_realizations: int | None
) -> str | None:
    for series, n_tries in (warm_up_of(model), 1), (realizations_of(model), N_TRIES):
        found = records.get(series, Records())
        if all(found.has(row, FAILURE) for row in range(min(n_tries, n_realizations or n_tries))):
            return str(found.get(0, FAILURE))
    return None


def unfit_for(records: Mapping[str, Records], model: str) -> dict[str, str]:
    series = realizations_of(model), warm_up_of(model), round_of(model, 1)
    return {
        name: found.get(found.rows(("unfit", name))[0], ("unfit", name))
        for found in (records[each] for each in series if each in records)
        for name in found.names("unfit")
    }


def null_of(
    layout: Layout,
    part: Part,
    records: Mapping[str, Records],
    n_realizations: int | None,
    real: Mapping[str, Column],
    network: Network | None,
    build: Callable[[int], Network] | None = None,
    number: int | None = None,
) -> Null | None:
    """With so many realizations of this round, or those that have finished; None if none has."""
    unfit, notes = unfit_for(records, part.name), records.get(warm_up_of(part.name), Records())
    if number is None:
        n_realizations = n_realizations or int(notes.get(0, N_REPORTED, 0))
    if (line := notes.get(0, PLAN)) is None:
        own = records.get(realizations_of(part.name), Records())
        rows = [row for row in own.rows(BUILT, FAILURE) if row < (n_realizations or math.inf)]
        if all(own.has(row, FAILURE) for row in rows):
            return None
        return Null(ensemble_of(layout, part, own, rows, build, real), part.fixed, unfit)
    is_stored, number = number is None, number or _last_round(records, part.name)
    own, before = (records.get(round_of(part.name, n), Records()) for n in (number, number - 1))
    rows = [row for i, row in enumerate(own.rows(BUILT, FAILURE)) if i == row]  # Up to a gap.
    if n_realizations or not is_stored:
        rows = rows[: n_draws_for(n_realizations, _n_planned(own))]
    if all(own.has(row, FAILURE) for row in rows):
        return None
    kept = {row: own.get(row, FAILURE) or own.get(row, NETWORK) for row in rows}
    draw, earlier = partial(_kept_draw, kept, network), None
    runs = draws = ensemble_of(layout, part, own, rows, draw, real)
    if n_realizations and n_realizations < len(rows):  # As far apart as they can be.
        by_chain = sorted(rows, key=lambda row: row % SETTINGS.n_chains)
        spread = [by_chain[i * len(rows) // n_realizations] for i in range(n_realizations)]
        runs = ensemble_of(layout, part, own, sorted(spread), draw, draws.columns)
    if before.has(0, ROUND) and before.rows(BUILT):  # The chains of format 2 shared a warm-up.
        earlier = ensemble_of(layout, part, before, range(_n_planned(before)), None, draws.columns)
    return Null(runs, part.fixed, unfit, draws, earlier, plan=plan_of(line))


def _kept_draw(draws: Mapping[int, bytes | str], real: Network | None, row: int) -> Network:
    if isinstance(draw := draws[row], str):
        raise InfeasibleError(draw)
    return unpacked_network(draw, real)
