"""Surrogates: networks built from scratch with a real one's cliques and size."""

from cliquenet import _core
from cliquenet._support.checks import require_room_to_edit
from cliquenet._support.random import RngLike, core_seed, seed_of
from cliquenet._support.threads import thread_count
from cliquenet.errors import InfeasibleError
from cliquenet.models.common import (
    Attachment,
    describe_attachment,
    exponent_of,
    model_info,
    undirected,
)
from cliquenet.network import GraphLike, Network


def surrogate(
    source: GraphLike,
    *,
    attachment: Attachment = "random",
    rng: RngLike = None,
    threads: int | None = None,
) -> Network:
    """Build a network from scratch with the same clique distribution, N, E and component sizes.

    Each component is grown with overlaps that give exactly its edges, and decimated down to its
    vertices. A small component that cannot be regrown is kept as it is; `info["share_regrown"]`
    is the share of edges that were regrown. The result has no labels, and is not a uniform sample.

    Parameters
    ----------
    source
        Any graph.
    attachment, rng
        As in `hierarchical`.
    threads
        The most threads for counting the cliques; by default, all CPUs. No result depends on it.

    Raises
    ------
    InfeasibleError
        If the largest component cannot be regrown. `rewire` works on any network.
    MemoryError
        If the work cannot fit.

    Examples
    --------
    >>> import networkx
    >>> surrogate(networkx.karate_club_graph(), rng=1)
    <Network with 34 vertices and 78 edges>
    """
    exponent = exponent_of(attachment)
    seed = seed_of(rng)
    real = undirected(source, "surrogate")
    require_room_to_edit(real.n_vertices, real.n_edges)
    graph, n_regrown, n_kept, failure = _core.surrogate(
        real._graph, exponent, core_seed(seed), thread_count(threads)
    )
    if failure is not None:
        raise InfeasibleError(_explain(failure))
    info = model_info(
        "surrogate",
        source,
        seed,
        attachment=describe_attachment(attachment),
        share_regrown=n_regrown / real.n_edges if real.n_edges else 1.0,
        share_in_lone_cliques=_core.lone_cliques(graph).n_edges / max(1, real.n_edges),
        n_kept_components=n_kept,
    )
    return Network(graph, info=info)


def _explain(failure: _core.RegrowthFailure) -> str:
    tries = f"in {failure.n_tries} tries"
    if failure.n_dense_edges > failure.n_edges:
        reason = f"growth needs at least {failure.n_dense_edges:,.15g} edges for those cliques"
    elif failure.fewest_vertices:
        reason = f"{tries} decimation got no further than {failure.fewest_vertices:,} vertices"
    else:
        reason = f"{tries} no overlaps gave those edges with enough vertices"
    return (
        f"no surrogate: the largest component has {failure.n_cliques:,.15g} cliques on "
        f"{failure.n_vertices:,} vertices and {failure.n_edges:,} edges, but {reason}; "
        "rewire (--model rewired) keeps the cliques of any network"
    )
