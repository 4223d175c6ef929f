"""What a chain knows of the real network's cliques, without a census that could take for ever."""

import numpy as np

from cliquenet import _core
from cliquenet.measures.motifs import motif_counts
from cliquenet.models.chains.sampler import Held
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
