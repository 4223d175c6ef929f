"""Rewiring as a sampler: what it keeps, how it draws, and what it says of each draw."""

import json
import math
from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from cliquenet import _core
from cliquenet._support.checks import flag, integer, positive, require_room_to_edit
from cliquenet._support.progress import OnProgress
from cliquenet._support.random import core_seed
from cliquenet.models.chains.sampler import Arrays, Draw, Plan, Steps, Work
from cliquenet.models.chains.settings import SETTINGS
from cliquenet.models.chains.trial import Target, trial
from cliquenet.models.common import MAX_STEPS
from cliquenet.models.rewired import add_tallies, classes_of, rewired, shares_moved
from cliquenet.network import Network, from_arrays, to_arrays

_WORK_PER_PLAIN_SWAP = 20


class Chain(NamedTuple):
    """Its last draw, the graph that it has roamed to, and the rest of it as JSON."""

    drawn: _core.Graph
    roaming: _core.Graph
    state: Mapping[str, Any] = {}


@dataclass(frozen=True)
class Rewirer:
    """Takes the keywords of `rewire`."""

    real: Network
    _: KW_ONLY
    proposals: int | None = None
    effort: float = 1
    hold: int | None = None
    keep_cliques: bool = True
    keep_degrees: bool = True
    keep_components: bool = False
    keep_mixing: str | bool | None = None

    def __post_init__(self) -> None:
        for name in "keep_cliques", "keep_degrees", "keep_components":
            object.__setattr__(self, name, flag(name, getattr(self, name)))
        for name, least in ("proposals", 0), ("hold", 3):
            if (given := getattr(self, name)) is not None:
                object.__setattr__(self, name, integer(name, given, least, MAX_STEPS))
        if self.hold is not None and not self.keep_cliques:
            raise ValueError("hold is for a chain that keeps the cliques")
        positive("effort", self.effort)
        integer("the number of edges to rewire", self.real.n_edges, 0, _core.MAX_REWIRED_EDGES)
        require_room_to_edit(self.real.n_vertices, self.real.n_edges)
        self._classes  # noqa: B018 (it refuses an unknown attribute, before any work)

    def plan(self, seed: int = 0) -> Plan:
        """It does not depend on the seed."""
        graph, budget = self.real._graph, SETTINGS.budget(self.real.n_edges)
        sweep = max(graph.n_edges, SETTINGS.least_sweep)
        plan = Plan(self.effort * budget, SETTINGS.first_strides * sweep, 2 * sweep, self.proposals)
        if graph.n_edges == 0:
            return plan._replace(can_move=False)
        if not self.keep_cliques:
            cheap = plan.budget * SETTINGS.share_without_cliques
            return plan._replace(budget=cheap, swaps_plainly=self._accepts_plain_swaps())
        target = Target(graph)
        plan = plan._replace(least_stride=SETTINGS.least_stride, n_cliques=target.counts)
        hold = 2 if self.proposals == 0 else self.hold
        found = trial(graph, self._kept(plan), target.counts, hold)
        step, landing = found.work_per_step, found.work_to_land
        cost = max(step / SETTINGS.costly_step, landing / SETTINGS.costly_landing)
        factor = max(1, min(3, cost, SETTINGS.most_grown / budget))
        work = min(factor * min(budget, plan.budget), SETTINGS.work_per_edge * graph.n_edges)
        n_steps = work * SETTINGS.share_of_first_round / SETTINGS.n_chains / step
        held, held_motifs = target.held(found.largest_loose)
        plan = plan._replace(budget=factor * plan.budget, held=held, held_motifs=held_motifs)
        first_length = math.ceil(n_steps) if found.can_move else SETTINGS.least_sweep
        return plan._replace(first_length=first_length, **found._asdict())

    def advanced(
        self, plan: Plan, chain: Chain, steps: Steps, seed: int, on_work: OnProgress | None = None
    ) -> tuple[Chain, Work]:
        """After a missed landing it roams on, and at last goes back to make exact moves only."""
        if steps.total == 0 or self.real.n_edges == 0:
            return chain, Work()
        state, bits = dict(chain.state), np.random.PCG64(core_seed(seed)).random_raw
        state["proposals"] = state.get("proposals", 0) + steps.total
        if plan.swaps_plainly:
            graph, n_accepted = _core.swap_plainly(chain.drawn, steps.total, bits())
            add_tallies(state, {"swap": [steps.total, n_accepted, 0]})
            return Chain(graph, graph, state), Work(_WORK_PER_PLAIN_SWAP * steps.total)
        tuning = _core.Tuning(**state.get("tuning") or _core.untuned(plan.largest_loose).fields())
        position = _core.Position(chain.roaming, state.get("offsets", []), tuning)
        kept, patience, work, to_land = self._kept(plan), SETTINGS.patience(self.real.n_edges), 0, 0
        if plan.proposals is not None:  # Whoever fixes a short length does not want to wait.
            patience = min(
                patience, int(8 * (steps.total + plan.least_stride) * plan.work_per_step)
            )
        tries = [steps[:2], *[(0, steps.total // 4 + 1)] * (SETTINGS.tries_to_land - 1)]
        for lengths in [] if steps.is_exact else tries:
            draw = _core.draw(position, kept, *lengths, patience, bits(), on_work)
            position, work, to_land = draw.position, work + draw.work, to_land + draw.work_to_land
            landings = {"n_landings": draw.work_to_land > 0, "n_missed_landings": not draw.graph}
            add_tallies(state, draw.tallies, **landings)
            state |= {"tuning": position.tuning.fields(), "offsets": position.offsets}
            if draw.graph is not None:
                return Chain(draw.graph, position.graph, state), Work(work - to_land, to_land)
        position = _core.Position(chain.drawn, [], _core.untuned(1))
        draw = _core.draw(position, kept, *steps[:2], 0, bits())
        assert draw.graph is not None
        add_tallies(state, draw.tallies)
        if steps.is_exact:
            return Chain(draw.graph, chain.roaming, state), Work(draw.work)
        state["offsets"] = []
        return Chain(draw.graph, draw.graph, state), Work(work - to_land, to_land + draw.work)

    def draw(self, plan: Plan, last: Network, position: Arrays, steps: Steps, seed: int) -> Draw:
        chain = Chain(last._graph, last._graph)
        if position:
            state = json.loads(position["state"].tobytes())
            chain = Chain(last._graph, from_arrays(position)._graph, state)
        chain, work = self.advanced(plan, chain, steps, seed)
        state = np.frombuffer(json.dumps(chain.state).encode(), np.uint8)
        position = {**to_arrays(Network(chain.roaming)), "state": state}
        return Draw(self.network_of(plan, chain, seed), position, work)

    def network_of(self, plan: Plan, chain: Chain, seed: int, **more: Any) -> Network:
        more |= {name: value for name, value in vars(self).items() if name.startswith("keep_")}
        more |= shares_moved(self.real._graph, self._in_triangles._graph, chain.drawn)
        return rewired(self.real, chain.drawn, plan, chain.state, seed, **more)

    @cached_property
    def _in_triangles(self) -> Network:
        return Network(_core.edges_in_triangles(self.real._graph))

    @cached_property
    def _classes(self) -> list[int]:
        return classes_of(self.real, self.keep_mixing)

    def _kept(self, plan: Plan) -> _core.Kept:
        flags = self.keep_cliques, self.keep_degrees, self.keep_components
        return _core.Kept(*flags, self._classes, plan.n_cliques)

    def _accepts_plain_swaps(self) -> bool:
        if not self.keep_degrees or self.keep_components or self._classes:
            return False
        _, n_accepted = _core.swap_plainly(self.real._graph, SETTINGS.least_sweep, seed=0)
        return n_accepted >= SETTINGS.least_acceptance * SETTINGS.least_sweep
