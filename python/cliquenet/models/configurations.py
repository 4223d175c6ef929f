"""The configuration model with cliques: exactly these maximal cliques, and these degrees."""

from collections.abc import Iterator, Mapping
from itertools import accumulate
from typing import cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cliquenet import _core
from cliquenet._support.checks import flag, integer, positive, require_room
from cliquenet._support.random import RngLike, core_seed, seed_of
from cliquenet.errors import InfeasibleError
from cliquenet.measures.cliques import clique_distribution
from cliquenet.models.common import Sizes, distribution_of, model_info, undirected
from cliquenet.models.degree_sequences import Degrees, checked_degrees, power_law, scaled
from cliquenet.models.growth import grown_size
from cliquenet.network import GraphLike, Network, is_graph

_STEPS_PER_ROOT_EDGE = 1e7
_MAX_EDGES = 2**30  # Corners and ends are numbered in 32 bits.
_OBSTACLES = (
    "no overlaps of the cliques fit these degrees; try more vertices of high degree",
    "the cliques' corners did not add up to the degrees; try more cliques of size 2",
    "some edges always made a repeat or a new triangle; try more vertices, or lower hubs",
)


def configuration(
    source: "Sizes | GraphLike",
    degrees: ArrayLike | None = None,
    *,
    degree_exponent: float | None = None,
    mean_degree: float | None = None,
    n_vertices: int | None = None,
    scale: int = 1,
    grow_tail: bool = False,
    effort: float = 1,
    rng: RngLike = None,
) -> Network:
    """Build a random network with exactly the given maximal cliques and degrees.

    The result has no labels, and is not a uniform sample; `rewire` can start from it.

    Parameters
    ----------
    source
        Counts by size, a `ScaleFree` law, or a graph, which also gives the default degrees.
    degrees
        Vertex i has `degrees[i]`.
    degree_exponent, mean_degree, n_vertices
        Instead, draw the degrees from a power law with this mean. By default there are so many
        vertices that the edges lie midway between the fewest and the most for these cliques.
    scale, grow_tail
        Multiply the cliques and the vertices. Given degrees are repeated, but with `grow_tail` the
        hubs grow as a power law would.
    effort
        The search gives up after effort × 10⁷ √E steps, of a few nanoseconds each.
    rng
        As in `hierarchical`.

    Raises
    ------
    InfeasibleError
        If a condition on the cliques and degrees fails, or the search gives up. It says which.
    MemoryError
        If the work cannot fit.

    Examples
    --------
    >>> configuration({4: 10, 3: 40, 2: 140}, [6] * 100, rng=1)
    <Network with 100 vertices and 300 edges>
    """
    seed, scale = seed_of(rng), integer("scale", scale, 1)
    n_steps = positive("effort", effort) * _STEPS_PER_ROOT_EDGE
    has_law = (degree_exponent, mean_degree, n_vertices) != (None, None, None)
    if has_law and (degrees is not None or flag("grow_tail", grow_tail)):
        raise ValueError(
            "degree_exponent, mean_degree and n_vertices go without degrees and grow_tail"
        )
    if is_graph(source):
        real = undirected(source, "configuration")
        unscaled, degrees = clique_distribution(real), real.degrees if degrees is None else degrees
    else:
        unscaled = distribution_of(cast(Sizes, source), seed)
    sizes = {size: scale * count for size, count in unscaled.items()}
    if degree_exponent is not None and mean_degree is not None:
        n = None if n_vertices is None else scale * integer("n_vertices", n_vertices, 1)
        wanted = _drawn(
            sizes,
            positive("degree_exponent", degree_exponent),
            positive("mean_degree", mean_degree),
            n,
            seed,
        )
    elif degrees is None or has_law:
        raise ValueError("give degrees, or degree_exponent with mean_degree")
    else:
        given = checked_degrees(degrees)
        _require_room(scale * len(given), scale * int(given.sum()) // 2)
        wanted = scaled(given, scale, flag("grow_tail", grow_tail))
    for fault in _faults(sizes, wanted):
        raise InfeasibleError(f"no configuration: {fault}")
    details = {"scale": scale, "max_degree": int(wanted.max(initial=0))}
    return Network(
        _found(sizes, wanted, n_steps, seed),
        info=model_info("configuration", source, seed, **details),
    )


def _edge_range(sizes: Mapping[int, int]) -> tuple[int, int]:
    return grown_size(sizes, "dense")[1], grown_size(sizes, "sparse")[1]


def _require_room(n_vertices: int, n_edges: int) -> None:
    if n_edges > _MAX_EDGES:
        raise ValueError(f"{n_edges:,} edges are too many: the limit is {_MAX_EDGES:,}")
    require_room(n_vertices, n_edges, 70 * n_vertices + 110 * n_edges)


def _drawn(
    sizes: Mapping[int, int], exponent: float, mean: float, n_vertices: int | None, seed: int
) -> Degrees:
    n_edges = sum(_edge_range(sizes)) // 2 if n_vertices is None else round(n_vertices * mean / 2)
    n_vertices, n_isolated = n_vertices or round(2 * n_edges / mean), sizes.get(1, 0)
    _require_room(n_vertices, n_edges)
    degrees = power_law(
        exponent, max(1, n_vertices - n_isolated), n_edges, np.random.default_rng([seed, 1])
    )
    return np.pad(degrees, (0, n_isolated))


def _faults(sizes: Mapping[int, int], degrees: Degrees) -> Iterator[str]:
    """The conditions that fail, each with what to change."""
    n_edges, is_odd = divmod(int(degrees.sum()), 2)
    fewest, most = _edge_range(sizes)
    given = f"the degrees give {n_edges:,}, and these cliques"
    if is_odd:
        yield "the degrees have an odd sum; add 1 to one of them"
    if n_edges < fewest:
        yield (
            f"too few edges: {given}, joined one by one, need {fewest:,}; raise the degrees or ask "
            "for fewer cliques, or use rewire, which keeps the cliques of any network"
        )
    if n_edges > most:
        yield f"too many edges: {given} hold at most {most:,}; lower the degrees or add cliques"
    if degrees.max(initial=0) >= max(1, n_linked := np.count_nonzero(degrees)):
        yield f"a degree of {degrees.max():,} is too high for {n_linked:,} vertices with edges"
    counts = np.bincount(degrees, minlength=2)
    if counts[0] != sizes.get(1, 0):
        yield (
            f"{counts[0]:,} vertices have degree 0, so there must be as many cliques of size 1, "
            f"and not {sizes.get(1, 0):,}"
        )
    if counts[1] > 2 * sizes.get(2, 0):
        yield (
            f"{counts[1]:,} vertices of degree 1 need {(counts[1] + 1) // 2:,} cliques of size 2; "
            "add those, or raise the lowest degrees"
        )
    yield from _lacking_hubs(sizes, counts)


def _lacking_hubs(sizes: Mapping[int, int], counts: NDArray[np.intp]) -> Iterator[str]:
    """Each clique after the first brings a corner of its own, with S - 1 edges or more."""
    falling = sorted(sizes.keys() - {1}, reverse=True)
    for size, n_cliques in zip(falling, accumulate(map(sizes.__getitem__, falling)), strict=True):
        n_able = counts[size - 1 :].sum()
        n_places = counts @ (np.arange(len(counts)) // (size - 1))
        if n_able < size + (n_cliques > 1) or n_places < falling[0] + n_cliques - 1:
            yield (
                f"too few vertices of degree {size - 1:,} or more: {n_able:,} cannot hold the "
                f"{n_cliques:,} of size {size:,} or more among the cliques; raise the highest "
                "degrees, or ask for smaller cliques"
            )


def _found(sizes: dict[int, int], degrees: Degrees, n_steps: float, seed: int) -> _core.Graph:
    if not degrees.any():
        return _core.disjoint_cliques(sizes)
    found = _core.configuration(
        sizes, degrees, n_steps * (degrees.sum() / 2) ** 0.5, core_seed(seed)
    )
    if isinstance(found, int):
        raise InfeasibleError(
            f"no configuration within the budget: {_OBSTACLES[found]}. It may still be possible, "
            "with a higher effort"
        )
    if not np.array_equal(Network(found).degrees, degrees):
        raise RuntimeError("the degrees are not those asked for; please report this fault")
    return found
