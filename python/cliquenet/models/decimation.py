"""The paper's decimation, which merges vertices and keeps the cliques."""

from math import comb
from typing import Any

from cliquenet import _core
from cliquenet._support.checks import integer, require_room_to_edit
from cliquenet._support.random import RngLike, core_seed, seed_of
from cliquenet.errors import InfeasibleError
from cliquenet.models.common import (
    MAX_STEPS,
    Attachment,
    Sizes,
    describe_attachment,
    distribution_of,
    exponent_of,
    model_info,
    undirected,
)
from cliquenet.network import GraphLike, Network, is_graph


def decimate(
    source: "Sizes | GraphLike",
    *,
    n_vertices: int | None = None,
    attachment: Attachment = "preferential",
    patience: int = 10_000,
    rng: RngLike = None,
) -> Network:
    """Shrink a network by merging vertices, keeping its clique distribution exactly.

    Two vertices are drawn independently, and merged if they are distinct, not adjacent, and the
    distribution stays the same. Isolated vertices take no part. The result has no labels.

    Parameters
    ----------
    source
        A graph to start from, or a distribution or law, whose cliques start out disjoint.
    n_vertices
        Where to stop. None runs until jammed.
    attachment
        Vertices are drawn in proportion to degree^γ: "preferential" (1), "random" (0), or γ.
    patience
        The network is jammed when this many attempts in a row have failed.
    rng
        A seed, or whatever `numpy.random.default_rng` takes.

    Returns
    -------
    Network
        Its `info` counts the attempts, the merges and the recounts.

    Raises
    ------
    InfeasibleError
        If `n_vertices` is not reached. Its `network` is how far the run got.
    MemoryError
        If the work cannot fit.

    Examples
    --------
    >>> decimate({2: 50, 3: 20}, n_vertices=90, rng=1).n_vertices
    90
    """
    target = (
        None if n_vertices is None else integer("n_vertices", n_vertices, 1, _core.MAX_VERTICES)
    )
    patience = integer("patience", patience, 1, MAX_STEPS)
    exponent = exponent_of(attachment)
    seed = seed_of(rng)
    start = _starting_graph(source, seed)
    graph, n_attempts, n_accepted, n_recounts = _core.decimate(
        start, target or 0, patience, exponent, core_seed(seed)
    )
    info = model_info(
        "decimation",
        source,
        seed,
        n_vertices=target,
        attachment=describe_attachment(attachment),
        patience=patience,
        n_attempts=n_attempts,
        n_accepted=n_accepted,
        n_recounts=n_recounts,
    )
    network = Network(graph, info=info)
    if target is None or network.n_vertices == target:
        return network
    if target > start.n_vertices:
        reason = f"it starts from {start.n_vertices:,} and only merges"
    elif start.n_edges == 0:
        reason = f"all {start.n_vertices:,} are isolated, and those take no part"
    else:
        reason = (
            f"from {start.n_vertices:,} it jammed at {network.n_vertices:,}, "
            f"with a patience of {patience:,} failed attempts in a row"
        )
    raise InfeasibleError(f"decimation cannot reach {target:,} vertices: {reason}", network)


def _starting_graph(source: Any, seed: int) -> _core.Graph:
    if is_graph(source):
        network = undirected(source, "decimation")
        require_room_to_edit(network.n_vertices, network.n_edges)
        return network._graph
    sizes = distribution_of(source, seed)
    require_room_to_edit(
        sum(count * size for size, count in sizes.items()),
        sum(count * comb(size, 2) for size, count in sizes.items()),
    )
    return _core.disjoint_cliques(dict(sizes))
