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
from cliquenet.models.chains.kinds import Kinds, kinds_of
from cliquenet.models.chains.sampler import Arrays, Draw, Plan, Steps, Work
from cliquenet.models.chains.settings import SETTINGS
from cliquenet.models.chains.trial import Target, trial
from cliquenet.models.common import MAX_STEPS, model_info
from cliquenet.models.rewired import add_tallies, chain_details, classes_of, shares_moved
from cliquenet.network import Network, derived, from_arrays, to_arrays, weights_of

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
    keep_strengths: bool = False

    def __post_init__(self) -> None:
        for name in "keep_cliques", "keep_degrees", "keep_components", "keep_strengths":
            object.__setattr__(self, name, flag(name, getattr(self, name)))
        for name, least in ("proposals", 0), ("hold", 3):
            if (given := getattr(self, name)) is not None:
                object.__setattr__(self, name, integer(name, given, least, MAX_STEPS))
        if self.hold is not None and not self.keep_cliques:
            raise ValueError("hold is for a chain that keeps the cliques")
        if self.keep_strengths and not self.keep_degrees:
            raise ValueError("keep_strengths is for a chain that keeps the degrees")
        if self.keep_strengths:
            weights_of(self.real)
        positive("effort", self.effort)
        integer("the number of edges to rewire", self.real.n_edges, 0, _core.MAX_REWIRED_EDGES)
        require_room_to_edit(self.real.n_vertices, self.real.n_edges)
        self._classes  # noqa: B018 (it refuses an unknown attribute, before any work)

    @cached_property
    def start(self) -> _core.Graph:
        return self._wiring(self.real)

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
        found = trial(self.start, self._kept(plan), target.counts, hold)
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
        if self._has_kinds:
            chain = self._stirred(plan, chain, steps, bits())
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
        chain = Chain(*[self._wiring(last)] * 2)  # type: ignore[arg-type]
        if position:
            roaming = _core.Wiring(from_arrays(position)._graph, position["kinds"])
            chain = Chain(chain.drawn, roaming, json.loads(position["state"].tobytes()))
        chain, work = self.advanced(plan, chain, steps, seed)
        state = np.frombuffer(json.dumps(chain.state).encode(), np.uint8)
        position = {
            **to_arrays(Network(chain.roaming)),
            "kinds": kinds_of(chain.roaming),
            "state": state,
        }
        return Draw(self.network_of(plan, chain, seed), position, work)

    def network_of(self, plan: Plan, chain: Chain, seed: int, **more: Any) -> Network:
        more |= {name: value for name, value in vars(self).items() if name.startswith("keep_")}
        more |= shares_moved(self.real._graph, self._in_triangles._graph, chain.drawn)
        details = {**chain_details(plan, chain.state, self.keep_cliques), **more}
        details |= {"strength_error": 0.0} if self.keep_strengths else {}
        arcs, weights = self.real._arcs, self.real.weights
        if details["proposals"] and (arcs is not None or weights is not None):
            rng = np.random.default_rng(seed).spawn(1)[0]
            arcs, weights, errors = self._kinds.carried(chain.drawn, rng)
            details |= errors
        info = model_info("rewired", self.real, seed, **details)
        return derived(self.real, graph=chain.drawn, arcs=arcs, weights=weights, info=info)

    def _stirred(self, plan: Plan, chain: Chain, steps: Steps, seed: int) -> Chain:
        """By the moves that only kinds need, from where the chain is about to go on."""
        name = "drawn" if plan.swaps_plainly or steps.is_exact else "roaming"
        n_walks = steps.total // SETTINGS.steps_per_walk
        n_detours = min(n_walks, SETTINGS.detours) * (self.real.n_edges <= SETTINGS.most_detoured)
        stirred: Any = _core.stir(getattr(chain, name), self._kept(plan), n_walks, n_detours, seed)
        return chain._replace(**{name: stirred})

    def _wiring(self, network: Network) -> _core.Graph:
        return self._kinds.wiring(network) if self._has_kinds else network._graph

    @property
    def _has_kinds(self) -> bool:
        return self.keep_degrees and (self.real.is_directed or self.keep_strengths)

    @cached_property
    def _kinds(self) -> Kinds:
        return Kinds(self.real, self.keep_strengths)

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
        if self._has_kinds:  # In a dense graph, its cycles do what Curveball trades would.
            return True
        _, n_accepted = _core.swap_plainly(self.real._graph, SETTINGS.least_sweep, seed=0)
        return n_accepted >= SETTINGS.least_acceptance * SETTINGS.least_sweep
