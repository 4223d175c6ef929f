"""Random networks with an exact distribution of maximal clique sizes.

In every function, `graph` is whatever `as_network` takes, and `rng` is a seed or whatever
`numpy.random.default_rng` takes. `threads` is by default all CPUs, and no result depends on it.
`progress` shows a bar on stderr. A function that does not speak of directions uses the undirected
graph.
"""

from cliquenet import _startup  # noqa: F401

# isort: split
from cliquenet import plot
from cliquenet._version import __version__
from cliquenet.comparing import Comparison, Comparisons, compare, compare_many, load
from cliquenet.distributions import CliqueDistribution, ScaleFree
from cliquenet.errors import FormatError, InfeasibleError, LossWarning
from cliquenet.experiments import Ensemble, NullRange, Ratio, Sweep, ensemble, sweep
from cliquenet.experiments.results.pooled import Pooled
from cliquenet.io import (
    read,
    read_distribution,
    read_many,
    write,
    write_cliques,
    write_distribution,
)
from cliquenet.measures.cliques import (
    clique_communities,
    clique_distribution,
    clique_number,
    cliques_per_vertex,
    core_numbers,
    degeneracy,
    k_clique_counts,
    maximal_cliques,
    maximum_clique,
)
from cliquenet.measures.degrees import (
    DegreeDistribution,
    DegreeExponent,
    degree_distribution,
    degree_exponent,
)
from cliquenet.measures.directed import directed_clique_counts, reciprocity, triad_census
from cliquenet.measures.extras import betti_numbers, modularity
from cliquenet.measures.mixing import homophily, neighbour_degree_by_degree, rich_club
from cliquenet.measures.motifs import motif_counts, orbit_counts
from cliquenet.measures.paths import diameter, distance_distribution, mean_path_length
from cliquenet.measures.record import Measure
from cliquenet.measures.spectrum import spectral_radius
from cliquenet.measures.summary import Statistics, statistics
from cliquenet.measures.triangles import clustering, clustering_by_degree, local_clustering
from cliquenet.measures.weighted import balance, strengths
from cliquenet.models.configurations import configuration
from cliquenet.models.decimation import decimate
from cliquenet.models.growth import hierarchical
from cliquenet.models.lookalikes import lookalike
from cliquenet.models.record import Model
from cliquenet.models.redirection import redirect
from cliquenet.models.regrouping import regroup
from cliquenet.models.rewiring import rewire, rewirings
from cliquenet.models.surrogates import surrogate
from cliquenet.network import Network, as_network
from cliquenet.study import reproduce

__all__ = [
    "CliqueDistribution",
    "Comparison",
    "Comparisons",
    "DegreeDistribution",
    "DegreeExponent",
    "Ensemble",
    "FormatError",
    "InfeasibleError",
    "LossWarning",
    "Measure",
    "Model",
    "Network",
    "NullRange",
    "Pooled",
    "Ratio",
    "ScaleFree",
    "Statistics",
    "Sweep",
    "__version__",
    "as_network",
    "balance",
    "betti_numbers",
    "clique_communities",
    "clique_distribution",
    "clique_number",
    "cliques_per_vertex",
    "clustering",
    "clustering_by_degree",
    "compare",
    "compare_many",
    "configuration",
    "core_numbers",
    "decimate",
    "degeneracy",
    "degree_distribution",
    "degree_exponent",
    "diameter",
    "directed_clique_counts",
    "distance_distribution",
    "ensemble",
    "hierarchical",
    "homophily",
    "k_clique_counts",
    "load",
    "local_clustering",
    "lookalike",
    "maximal_cliques",
    "maximum_clique",
    "mean_path_length",
    "modularity",
    "motif_counts",
    "neighbour_degree_by_degree",
    "orbit_counts",
    "plot",
    "read",
    "read_distribution",
    "read_many",
    "reciprocity",
    "redirect",
    "regroup",
    "reproduce",
    "rewire",
    "rewirings",
    "rich_club",
    "spectral_radius",
    "statistics",
    "strengths",
    "surrogate",
    "sweep",
    "triad_census",
    "write",
    "write_cliques",
    "write_distribution",
]
