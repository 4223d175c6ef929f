"""One cheap comparison for the tests of tables and figures, with any cell put into it."""

from dataclasses import replace
from functools import cache

import networkx as nx

import cliquenet as cn
from cliquenet.models.record import Kept

KARATE = nx.karate_club_graph()


def _swapped(real, *, rng):
    """A cheap stand-in for the chain that keeps the cliques. It has no chain's diagnostics."""
    edges = cn.rewire(real, keep_cliques=False, proposals=20, rng=rng).edges
    return cn.Network.from_edges(edges.tolist(), vertices=range(real.n_vertices))


@cache
def karate_report():
    rewired = cn.Model(
        "rewired",
        _swapped,
        fixes=["n_vertices", "n_edges", "mean_degree", "density"],
        keeps_labels=True,
        keeps=lambda *_: Kept(cliques=True, degrees=True),
    )
    models = [rewired, "degrees only", "surrogate"]
    return cn.compare(KARATE, 100, models=models, measures=["core_numbers"], rng=1, threads=1)


def with_cell(monkeypatch, measure, **changes):
    """The report, in which this measure's cell under "rewired" has other values."""
    report, look_up = karate_report(), cn.Comparison.__getitem__
    cell = replace(report["rewired", measure], **changes)
    monkeypatch.setattr(
        cn.Comparison,
        "__getitem__",
        lambda self, key: cell if key == ("rewired", measure) else look_up(self, key),
    )
    return report
