"""Which sizes a chain may loosen: the most whose largest regrows, and whose landings succeed.

The trial has its own seeds and budget, so its result depends on the network alone.
"""

from bisect import bisect_right
from typing import NamedTuple

import numpy as np

from cliquenet import _core
from cliquenet.measures.motifs import motif_counts
from cliquenet.models.chains.sampler import Held
from cliquenet.models.chains.settings import SETTINGS
from cliquenet.network import Network

_CLIQUES_PER_EDGE = 100  # Up to here, a census costs less than the first sweeps of a chain.
_WORK_PER_EDGE = 2**14  # Counts the cliques of all but the edges of a very dense core.


class Target:
    def __init__(self, graph: _core.Graph) -> None:
        self._graph, self._survey = graph, _core.survey(graph, _WORK_PER_EDGE)
        census = _core.census_within(graph, graph.n_vertices + _CLIQUES_PER_EDGE * graph.n_edges)
        if census is None:
            self.counts = self._survey.n_cliques
            census = dict.fromkeys(range(2, _core.core_numbers(graph).max() + 2), graph.n_edges)
        else:
            self.counts = [float(census.get(size, 0)) for size in range(max(census, default=2) + 1)]
        self._lone_degrees = _core.lone_cliques(graph).degrees()
        n_lone = dict(enumerate(np.bincount(self._lone_degrees).tolist(), 1))
        self._overlapping = [s for s, n in sorted(census.items()) if s * n > n_lone.get(s, 0)]

    def held(self, largest_loose: int) -> tuple[Held, dict[str, float]]:
        """And their shares of the motifs. Edges, and whole components, have nothing to hold."""
        above, edges = max(largest_loose, 2), self._graph.edge_ends().reshape(-1, 2)
        if not (sizes := tuple(size for size in self._overlapping if size > above)):
            return Held(), {}
        held = edges[(self._survey.largest > above) & (self._lone_degrees[edges[:, 0]] == 0)]
        inside = motif_counts(Network(self._graph.induced(np.unique(held).astype(np.uint32))))
        shares = {
            name: inside[name] / n for name, n in motif_counts(Network(self._graph)).items() if n
        }
        return Held(sizes, len(held) / len(edges)), shares


class Trial(NamedTuple):
    largest_loose: int
    work_per_step: float
    can_move: bool  # Whether a whole budget would buy a move for each edge.
    work_to_land: float = 0


def trial(graph: _core.Graph, kept: _core.Kept, counts: list[float], hold: int | None) -> Trial:
    """A bisection, which begins with every size and follows the hints of what has failed."""
    best, _ = _warmed_up(graph, kept, min((hold or 2) - 1, len(counts)), SETTINGS.least_stride)
    is_hopeless = not best.can_move and best.work_per_step > SETTINGS.hopeless_step
    sizes = [size for size, count in enumerate(counts) if count and size > 1]
    n_good, n_bad, n_loose, spent = 0, len(sizes) + 1, len(sizes), 0.0
    while hold is None and n_good < n_loose < n_bad:
        loose = sizes[:n_loose]  # An empty size above them is a stepping stone between shapes.
        largest = loose[-1] + (loose[-1] + 1 not in sizes)
        found, draw = _warmed_up(graph, kept, largest, SETTINGS.trial_steps)
        hint, work = _regrowth(draw.n_regrown, loose, graph.n_edges), draw.work
        if hint is None and not draw.position.tuning.fields()["share_on_target"]:
            found, hint, work = _landings(found, draw, kept)
        best, n_good, n_bad = (found, n_loose, n_bad) if hint is None else (best, n_good, n_loose)
        spent += work / SETTINGS.trial_work
        if is_hopeless or spent > (1 / 4 if 4 * n_good >= 3 * n_bad else 1):
            break
        n_hinted = bisect_right(sizes, hint) if hint and spent < 1 / 2 else 0
        n_loose = max((n_good + n_bad) // 2, min(n_hinted, n_bad - 1))
    return best


def _warmed_up(
    graph: _core.Graph, kept: _core.Kept, largest_loose: int, n_steps: int
) -> tuple[Trial, _core.Draw]:
    """A tiny graph needs fewer steps, and a dense one can afford fewer."""
    start, n_first = (
        _core.Position(graph, [], _core.untuned(largest_loose)),
        SETTINGS.least_stride // 4,
    )
    draw = _core.draw(start, kept, n_first, 0, 0, seed=0)
    affordable = SETTINGS.trial_work / 12 * n_first / draw.work
    n_steps = int(min(n_steps if graph.n_edges > 64 else n_steps / 2, affordable)) + 1
    draw = _core.draw(draw.position, kept, n_steps, 0, 0, seed=1)
    n_accepted = sum(tally[1] for tally in draw.tallies.values())
    can_move = n_accepted * SETTINGS.budget(graph.n_edges) >= graph.n_edges * draw.work
    return Trial(largest_loose, draw.work / n_steps, can_move), draw


def _regrowth(n_regrown: list[int], loose: list[int], n_edges: int) -> int | None:
    """None if the largest size regrows, and else one that may. Sizes 2 and 3 are always quick."""
    wanted = SETTINGS.least_regrown * min(1, SETTINGS.plateau / SETTINGS.budget(n_edges))
    enough = max(1, min(int(wanted), max(n_regrown) // SETTINGS.most_lag))
    pace = sum(n_regrown[size] * (loose[-1] - size) for size in loose[-2:-1] if size > 3)
    if n_regrown[loose[-1]] >= max(enough, min(pace / SETTINGS.most_lag, SETTINGS.ample_regrown)):
        return None
    return max([0, *(size for size in loose if n_regrown[size] >= 2 * enough)])


def _landings(found: Trial, draw: _core.Draw, kept: _core.Kept) -> tuple[Trial, int | None, int]:
    """With a hint as above, and all the work. One stall far below the largest size is forgiven."""
    patience, work = SETTINGS.patience(draw.position.graph.n_edges), draw.work
    stride, to_land, may_miss = int(work / found.work_per_step / 8), 0, True
    for seed in range(SETTINGS.trial_landings):
        draw = _core.draw(draw.position, kept, 0, stride, patience, seed)
        work, to_land = work + draw.work, to_land + draw.work_to_land
        if draw.graph is None and not (may_miss and 2 * draw.stalled_size < found.largest_loose):
            return found, draw.stalled_size - 1, work
        may_miss &= draw.graph is not None
    return found._replace(work_to_land=to_land / SETTINGS.trial_landings), None, work
