"""Runs the chains of `rewire` and `rewirings` by the schedule and the rule of a comparison."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count

import numpy as np

from cliquenet import _core
from cliquenet._support.progress import OnProgress
from cliquenet._support.random import derived_seed
from cliquenet._support.summaries import Floats, varies
from cliquenet.models.chains.kinds import kinds_of
from cliquenet.models.chains.rewirer import Chain, Rewirer
from cliquenet.models.chains.sampler import Steps, Work
from cliquenet.models.chains.schedule import Round, next_round
from cliquenet.models.chains.settings import SETTINGS
from cliquenet.models.chains.stopping import standing
from cliquenet.network import Network


class Chains:
    def __init__(self, rewirer: Rewirer, seed: int, move: OnProgress | None) -> None:
        self._rewirer, self._seed, self._move = rewirer, seed, move
        self._real, self._plan = rewirer.start, rewirer.plan()
        self._chains = [Chain(self._real, self._real)] * SETTINGS.n_chains
        self._done: list[tuple[Round, Work]] = []
        self._n_draws, self._work, self._is_settled = 0, 0.0, False

    def one_network(self) -> Network:
        """The draws that stopped the rounds would be biased, so one chain doubles its length.

        Where the budget is too small for rounds, that chain gets all of it.
        """
        plan, n_steps = self._plan, self._plan.proposals
        if n_steps is None and plan.swaps_plainly and not kinds_of(self._real).size:
            return self._by_plain_swaps()
        to_roam = SETTINGS.least_sweeps * self._real.n_edges * plan.work_per_step
        needed = SETTINGS.n_chains * max(to_roam, SETTINGS.few_draws * plan.work_to_land)
        if (
            n_steps is None
            and self._rewirer.keep_cliques
            and plan.can_move
            and needed > plan.budget
        ):
            n_steps = int(plan.budget / plan.work_per_step)
        elif n_steps is None:
            self._settle()
            n_steps = self._length
        self._advance(0, Steps(n_steps // 2, n_steps - n_steps // 2))
        self._finish()
        return self._network(0, self._seed)

    def _by_plain_swaps(self) -> Network:
        """These forget at a steady rate, so one chain doubles until no more edges move on net."""
        length = self._plan.first_length
        self._advance(0, Steps(0, length))
        while not self._is_settled and 2 * self._work <= self._plan.budget:
            before = self._watched(self._chains[0].drawn)[0]
            self._advance(0, Steps(0, length // 2))
            after = self._watched(self._chains[0].drawn)[0]
            self._advance(0, Steps(0, length // 2))
            rare = min(after, self._real.n_edges - after)  # Nearly a Poisson count.
            self._is_settled = bool((after - before) ** 2 <= SETTINGS.least_z**2 * 2 * rare)
            length *= 2
        self._finish()
        return self._network(0, self._seed)

    def networks(self) -> Iterator[Network]:
        """The chains take turns, for ever."""
        if (stride := self._plan.proposals) is None:
            self._settle()
            stride = self._stride()
        self._finish()
        for i in count():
            chain = i % SETTINGS.n_chains
            self._advance(chain, Steps(stride if i == chain and not self._done else 0, stride))
            yield self._network(chain, derived_seed(self._seed, "draw", i))

    @property
    def _length(self) -> int:
        return sum(each.length for each, _ in self._done)

    def _settle(self) -> None:
        real, earlier, has_moved = self._watched(self._real), None, True
        while not self._is_settled and (this := next_round(self._plan, self._done, has_moved)):
            values, works = [], []
            for i in range(this.n_draws):
                chain = i % SETTINGS.n_chains
                works.append(self._advance(chain, this.steps_before(i)))
                values.append(self._watched(self._chains[chain].drawn))
            self._done.append((this, Work(*map(sum, zip(*works, strict=True)))))
            trace = np.reshape(values, (-1, SETTINGS.n_chains, len(real))).swapaxes(0, 1)
            has_moved = self._plan.can_move and varies(np.array([real, *values]))
            self._is_settled = has_moved and earlier is not None
            self._is_settled = self._is_settled and standing(real, trace, earlier).is_done
            earlier = trace

    def _stride(self) -> int:
        """Draws that have converged are worth 0.4 independent ones or more, so twice theirs."""
        last, work = self._done[-1]
        if last.n_draws == SETTINGS.full_draws and self._is_settled:
            return 2 * last.stride
        work_per_step = max(work.to_roam, 1) / (SETTINGS.n_chains * last.length)
        affordable = self._plan.budget / SETTINGS.full_draws / work_per_step
        return int(min(self._length / 2, max(affordable, self._plan.least_stride)))

    def _watched(self, graph: _core.Graph) -> Floats:
        """With the cliques, vertices trade labels, so that new edges show nothing."""
        if not self._rewirer.keep_cliques:
            n_turned = np.count_nonzero(kinds_of(graph) != kinds_of(self._real))
            return np.array([_core.count_edges_not_in(graph, self._real), n_turned], float)
        triangles = _core.clustering(graph, 1)
        return np.array([triangles.mean_local, triangles.transitivity, _core.assortativity(graph)])

    def _advance(self, chain: int, steps: Steps) -> Work:
        move, most = self._move, round(self._plan.budget)
        on_work = move and (lambda work, _: move(round(self._work + work), most))
        seed, self._n_draws = derived_seed(self._seed, self._n_draws), self._n_draws + 1
        self._chains[chain], work = self._rewirer.advanced(
            self._plan, self._chains[chain], steps, seed, on_work
        )
        self._work += sum(work)
        if on_work:
            on_work(0, 0)
        return work

    def _finish(self) -> None:
        if self._move is not None:
            self._move(*[max(1, round(self._work))] * 2)
        self._move = None

    def _network(self, chain: int, seed: int) -> Network:
        drawn = self._chains[chain]
        return self._rewirer.network_of(self._plan, drawn, seed, settled=self._is_settled)


def for_one_network(rewirer: Rewirer) -> Rewirer:
    """It needs no draws to compare with, so a smaller budget does."""
    budget = SETTINGS.budget(rewirer.real.n_edges)
    share = min(1, SETTINGS.share_for_one_network * max(1, SETTINGS.plateau / budget))
    return replace(rewirer, effort=rewirer.effort * share) if rewirer.keep_cliques else rewirer
