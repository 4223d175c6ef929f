"""How fast rewiring is, how far it mixes, and how biased its landings are."""

import json
import time
from collections.abc import Iterable, Iterator
from functools import partial

import igraph
import networkit
import networkx as nx
import numpy as np
from numpy.typing import NDArray

import cliquenet as cn
from cliquenet import _core
from cliquenet.models.chains.rewirer import Rewirer
from harness import Bench, Row, agree, cost, duration, speedup, to_networkit
from verdicts import CPU_SECONDS

MEASURES = "clustering", "transitivity", "assortativity"


def _measured(networks: Iterable[cn.Network]) -> NDArray[np.float64]:
    found = (cn.statistics(network, path_sources=2).to_dict() for network in networks)
    return np.array([[values[name] for name in MEASURES] for values in found])


def _listed(values: Iterable[float], format: str) -> str:
    return ", ".join(f"{value:{format}}" for value in values)


def swaps(bench: Bench) -> Iterator[Row]:
    networks = {"α = 2.6, M = 10⁵": cn.hierarchical(cn.ScaleFree(2.6, 10**5), rng=1)}
    networks["Email-Enron.txt"] = cn.read(bench.file("Email-Enron.txt"))
    for name, real in networks.items():
        n, peer = 10 * real.n_edges, real.to_igraph()
        ours, theirs = bench.alternate(
            partial(cn.rewire, real, proposals=n, keep_cliques=False, rng=1),
            partial(peer.rewire, n),
        )
        agree("swaps", ours.answer.degrees.tolist(), peer.degree())
        yield speedup(
            f"A plain swap, {name}", "igraph's `rewire`", ours.seconds / n, theirs.seconds / n, 10
        )


def _curveball(graph: networkit.Graph, n_rounds: int) -> networkit.Graph:
    return networkit.randomization.GlobalCurveball(graph, n_rounds).run().getGraph()


def _keys(edges: Iterable[Iterable[int]]) -> set[frozenset[int]]:
    return set(map(frozenset, edges))


def mixed_graphs(bench: Bench) -> Iterator[Row]:
    """Both at their defaults. The edges that stay in place show how well each has mixed."""
    for name in "CA-CondMat.txt", "Email-Enron.txt", "as-22july06.gml":
        real = cn.read(bench.file(name))
        ours, theirs = bench.alternate(
            partial(cn.rewire, real, keep_cliques=False, rng=1),
            partial(_curveball, to_networkit(real), 20),
        )
        stayed = [
            len(_keys(real.edges.tolist()) & _keys(edges)) / real.n_edges
            for edges in (ours.answer.edges.tolist(), theirs.answer.iterEdges())
        ]
        against = f"NetworKit's Curveball; edges in place: {_listed(stayed, '.2%')}"
        yield cost(f"A mixed graph, {name}", against, ours.seconds, theirs.seconds, 0.5)


def connected_swaps(bench: Bench) -> Iterator[Row]:
    trees = {
        "a preferential tree": nx.barabasi_albert_graph(10_000, 1, seed=1),
        "a uniform tree": nx.random_labeled_tree(10_000, seed=1),
    }
    for name, tree in trees.items():
        real = cn.as_network(tree)
        ours, theirs = bench.alternate(
            partial(cn.rewire, real, keep_cliques=False, keep_components=True, rng=1),
            partial(igraph.Graph.Degree_Sequence, real.degrees.tolist(), method="vl"),
            rounds=1,
        )
        agree("connected swaps", ours.answer.degrees.tolist(), theirs.answer.degree())
        work = f"A connected graph with the degrees of {name} of 10⁴"
        yield speedup(work, "igraph's Viger–Latapy", ours.seconds, theirs.seconds, 1)


def small_nulls(bench: Bench, n_runs: int = 200) -> Iterator[Row]:
    """The worst of the three measures, against parallel tempering."""
    graphs = json.loads(bench.file("../small_nulls.json").read_text())["graphs"]
    for name, known in graphs.items():
        real = cn.Network.from_edges(known["edges"])
        mean, sd = (np.array([known[each][key] for each in MEASURES]) for key in ("mean", "sd"))
        draws = {
            "600 `rewirings`": cn.rewirings(real, 600, rng=1),
            f"{n_runs} runs of `rewire`": (cn.rewire(real, rng=seed) for seed in range(n_runs)),
        }
        for how, networks in draws.items():
            found = _measured(networks)[:, sd > 0]
            bias = max((found.mean(axis=0) - mean[sd > 0]) / sd[sd > 0], key=abs)
            ratio = max(found.std(axis=0) / sd[sd > 0], key=lambda x: abs(x - 1))
            is_met = abs(bias) < 0.15 and abs(ratio - 1) < 0.15
            figures = f"mean {bias:+.2f} sd", f"sd × {ratio:.2f}"
            yield Row(f"{how} of {name}", "tempering", *figures, "0.15 sd, 15%", is_met)


def one_rewiring(bench: Bench, names: Iterable[str] = ()) -> Iterator[Row]:
    """Where one default run ends."""
    for name in names or (*CPU_SECONDS, "facebook_combined.txt", "brock200_2.clq"):
        real, start = cn.read(bench.file(name)), time.process_time()
        null = cn.rewire(real, rng=1)
        seconds, info = time.process_time() - start, null.info
        agree("rewiring", cn.clique_distribution(real), cn.clique_distribution(null))
        held = f"from {min(info['held_sizes'])}" if info["held_sizes"] else "none"
        yield Row(
            f"`rewire` of {name}",
            "",
            f"{duration(seconds)}, held {held} ({info['share_held']:.0%}), "
            + ("settled" if info["settled"] else "still moving"),
            "; ".join(f"{a:.3f} → {b:.3f}" for a, b in _measured([real, null]).T),
        )


def landing_bias(bench: Bench, n_draws: int = 1000) -> Iterator[Row]:
    """Each roaming graph lands in both ways. The karate club would come back by itself as well."""
    networks = {"the karate club": cn.as_network(nx.karate_club_graph())}
    networks |= {name: cn.read(bench.file(name)) for name in ("lesmis.gml", "airlines.graphml")}
    for name, real in networks.items():
        plan = Rewirer(real).plan()
        kept = _core.Kept(True, True, False, [], plan.n_cliques)
        start = _core.Position(real._graph, [], _core.untuned(plan.largest_loose))
        position = _core.draw(start, kept, 2**21, 0, 0, 1).position
        pairs = []
        for seed in range(n_draws):
            position = _core.draw(_retuned(position), kept, 0, 40_000, 0, seed).position
            at_once, by_sizes = (
                _core.draw(_retuned(position, credit=credit), kept, 0, 0, 10**9, seed)
                for credit in (8, 0)
            )
            if by_sizes.graph and at_once.position.tuning.fields()["credit"] == 8:
                pairs.append(_measured(cn.Network(draw.graph) for draw in (at_once, by_sizes)))
        at_once, by_sizes = np.swapaxes(pairs, 0, 1)
        gaps = (by_sizes - at_once) / at_once.std(axis=0)
        yield Row(
            f"Landings of {name}, size by size",
            f"all at once, which {len(pairs) / n_draws:.0%} can",
            f"{_listed(gaps.mean(axis=0), '+.2f')} sd",
            f"± {gaps.std(axis=0).max() / len(gaps) ** 0.5:.2f}",
        )


def _retuned(position: _core.Position, **changes: int) -> _core.Position:
    tuning = _core.Tuning(**position.tuning.fields() | {"share_on_target": 0, **changes})
    return _core.Position(position.graph, position.offsets, tuning)


GROUPS = [swaps, mixed_graphs, connected_swaps]
ON_REQUEST = [small_nulls, one_rewiring, landing_bias]
