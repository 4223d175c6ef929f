"""Rewiring: a Markov chain that starts from a real network."""

from collections.abc import Iterator
from typing import Any

from cliquenet._support.checks import integer
from cliquenet._support.progress import progress_bar
from cliquenet._support.random import RngLike, seed_of
from cliquenet.models.chains.rewirer import Rewirer
from cliquenet.models.settling import Chains, for_one_network
from cliquenet.network import GraphLike, Network, as_network, derived


def rewire(
    source: GraphLike,
    *,
    proposals: int | None = None,
    effort: float = 1,
    hold: int | None = None,
    keep_cliques: bool = True,
    keep_degrees: bool = True,
    keep_components: bool = False,
    keep_mixing: str | bool | None = None,
    keep_strengths: bool = False,
    rng: RngLike = None,
    progress: bool = False,
) -> Network:
    """Draw a random network with the same clique distribution, degrees and labels.

    What is kept is always kept exactly. Four chains run until the rule of `compare` stops them, or
    the budget is spent. For many draws, `rewirings` is far cheaper.

    Parameters
    ----------
    source
        Any graph. Its attributes stay with their vertices, and its weights are dealt at random.
        With directions, each vertex keeps its in-, out- and mutual degree, and the cliques are
        those of the undirected graph.
    proposals
        Propose so many moves, rejected ones included, and stop. The trial and the landing come
        on top.
    effort
        Multiplies the budget of work.
    hold
        Cliques of so many vertices or more are never broken, and 3 moves every clique whole. By
        default a trial finds the size, from the network alone.
    keep_cliques
        False keeps the degrees alone, which is the classic null model.
    keep_degrees
        False keeps only the numbers of vertices and edges, beside the cliques.
    keep_components
        True keeps each component on its own vertices, and connected.
    keep_mixing
        The name of an attribute. The edges within and between its classes keep their numbers. A
        two-mode network keeps its sides, unless this is False.
    keep_strengths
        True gives each vertex as many weights of each sign, and of each class of like size, as it
        had. So it also keeps how unequal each vertex's weights are. `info["strength_error"]`, the
        RMS error of the strengths over their mean, is under 0.1.
    rng
        A seed, or whatever `numpy.random.default_rng` takes.
    progress
        Show a bar on stderr.

    Returns
    -------
    Network
        `info["settled"]` says whether the rule stopped the chains. Cliques of the
        `info["held_sizes"]` were only carried around whole.

    Examples
    --------
    >>> import networkx
    >>> int(rewire(networkx.karate_club_graph(), rng=1).degrees[0])
    16
    """
    rewirer = Rewirer(
        as_network(source),
        proposals=proposals,
        effort=effort,
        hold=hold,
        keep_cliques=keep_cliques,
        keep_degrees=keep_degrees,
        keep_components=keep_components,
        keep_mixing=keep_mixing,
        keep_strengths=keep_strengths,
    )
    with progress_bar("rewiring", progress, at_most=True) as move:
        return Chains(for_one_network(rewirer), seed_of(rng), move).one_network()


def rewirings(
    source: GraphLike, count: int, *, rng: RngLike = None, progress: bool = False, **options: Any
) -> Iterator[Network]:
    """Draw many rewired networks for the price of one warm-up, as they are asked for.

    Four independent chains take turns. If they have converged, their draws are far enough apart
    to be worth about half as many independent ones, or more.

    Parameters
    ----------
    source, rng, progress
        As in `rewire`.
    count
        How many to draw. A larger count begins with the same networks.
    **options
        The other keywords of `rewire`. Here `proposals` is the length of the warm-up, and the
        distance from each draw of a chain to the next.

    Examples
    --------
    >>> import networkx
    >>> {null.n_edges for null in rewirings(networkx.karate_club_graph(), 5, rng=1)}
    {78}
    """
    rewirer = Rewirer(as_network(source), **options)
    return _draws(rewirer, integer("count", count, 0), seed_of(rng), progress)


def _draws(rewirer: Rewirer, count: int, seed: int, progress: bool) -> Iterator[Network]:
    if count == 0:
        return
    with progress_bar("rewiring", progress, at_most=True) as move:
        networks = Chains(rewirer, seed, move).networks()
        first = next(networks)
    with progress_bar("drawing", progress, counts=True) as move:
        for i in range(count):
            network = next(networks) if i else first
            if move is not None:
                move(i + 1, count)
            yield derived(network, info={**network.info, "seed": seed, "draw": i})
