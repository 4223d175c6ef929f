"""The paper's algorithms, which build a network from a distribution of clique sizes."""

from math import comb
from typing import Any, Literal, TypeAlias

from cliquenet import _core
from cliquenet._checks import integer, require_room, require_room_to_edit
from cliquenet._models import (
    MAX_STEPS,
    Attachment,
    Sizes,
    describe_attachment,
    distribution_of,
    exponent_of,
    model_info,
)
from cliquenet._random import RngLike, core_seed, seed_of
from cliquenet.distributions import CliqueDistribution
from cliquenet.errors import InfeasibleError
from cliquenet.network import GraphLike, Network, as_network, is_graph

Overlap: TypeAlias = Literal["dense", "sparse", "random"] | int

_OVERLAP_CAPS = {"dense": _core.MAX_VERTICES, "sparse": 1, "random": None}


def hierarchical(
    source: Sizes,
    *,
    overlap: Overlap = "dense",
    attachment: Attachment = "preferential",
    rng: RngLike = None,
) -> Network:
    """Grow a random network that has exactly the given maximal cliques.

    Cliques are added from the largest to the smallest. Each takes `overlap` mutually adjacent
    vertices of the network so far, and new vertices for the rest. The result is chordal.

    Parameters
    ----------
    source
        The count of each clique size, or a `ScaleFree` law, which is sampled with `rng`.
    overlap
        "dense" (S-1 of a clique's S vertices), "sparse" (1), "random" (uniform between those),
        or an int of at least 1, capped at S-1.
    attachment
        Vertices are chosen in proportion to degree^γ: "preferential" (1), "random" (0), or γ.
    rng
        A seed, or whatever `numpy.random.default_rng` takes. `info["seed"]` repeats the run.

    Examples
    --------
    >>> hierarchical({3: 20, 2: 50}, rng=1)
    <Network with 72 vertices and 91 edges>
    """
    cap = _overlap_cap(overlap)
    exponent = exponent_of(attachment)
    seed = seed_of(rng)
    sizes = distribution_of(source, seed)
    n_vertices, n_edges = grown_size(sizes, overlap)
    require_room(n_vertices, n_edges, 24 * n_vertices + 20 * n_edges)
    graph, n_hub_draws, n_scanned = _core.grow(dict(sizes), cap, exponent, core_seed(seed))
    info = model_info(
        "hierarchical",
        source,
        seed,
        overlap=overlap if isinstance(overlap, str) else int(overlap),
        attachment=describe_attachment(attachment),
        n_hub_draws=n_hub_draws,
        n_scanned=n_scanned,
    )
    return Network(graph, info=info)


def _overlap_cap(overlap: Overlap) -> int | None:
    """The largest overlap of any clique, or None for random overlaps."""
    if not isinstance(overlap, str):
        return min(integer("overlap", overlap, 1), _core.MAX_VERTICES)
    if overlap not in _OVERLAP_CAPS:
        raise ValueError(f"overlap must be 'dense', 'sparse', 'random' or an int, not {overlap!r}")
    return _OVERLAP_CAPS[overlap]


def grown_size(sizes: CliqueDistribution, overlap: Overlap) -> tuple[int, int]:
    """N and E after growth; their expected values for random overlaps."""
    cap = _overlap_cap(overlap)
    n_vertices = n_edges = 0
    largest = max(sizes)
    for size, count in sizes.items():
        n_joined = 0 if size == 1 else count - (size == largest)
        if cap is None:
            shared_vertices = n_joined * size // 2
            shared_edges = n_joined * size * (size - 2) // 6
        else:
            shared_vertices = n_joined * min(cap, size - 1)
            shared_edges = n_joined * comb(min(cap, size - 1), 2)
        n_vertices += count * size - shared_vertices
        n_edges += count * comb(size, 2) - shared_edges
    return n_vertices, n_edges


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

    Raises
    ------
    InfeasibleError
        If `n_vertices` is not reached. Its `network` is how far the run got.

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
        network = as_network(source)
        require_room_to_edit(network.n_vertices, network.n_edges)
        return network._graph
    sizes = distribution_of(source, seed)
    require_room_to_edit(
        sum(count * size for size, count in sizes.items()),
        sum(count * comb(size, 2) for size, count in sizes.items()),
    )
    return _core.disjoint_cliques(dict(sizes))
