"""Random networks with an exact distribution of maximal clique sizes."""

from cliquenet import plot
from cliquenet._version import __version__
from cliquenet.cliques import clique_distribution, maximal_cliques
from cliquenet.comparison import Comparison, NullRange, compare
from cliquenet.degrees import (
    DegreeDistribution,
    DegreeExponent,
    degree_distribution,
    degree_exponent,
)
from cliquenet.distributions import CliqueDistribution, ScaleFree
from cliquenet.ensembles import Ensemble, ensemble
from cliquenet.errors import FormatError, InfeasibleError
from cliquenet.generators import decimate, hierarchical
from cliquenet.io import read, read_distribution, write, write_cliques, write_distribution
from cliquenet.measures import Statistics, clustering, diameter, mean_path_length, statistics
from cliquenet.network import Network, as_network
from cliquenet.nulls import rewire, surrogate
from cliquenet.study import reproduce

__all__ = [
    "CliqueDistribution",
    "Comparison",
    "DegreeDistribution",
    "DegreeExponent",
    "Ensemble",
    "FormatError",
    "InfeasibleError",
    "Network",
    "NullRange",
    "ScaleFree",
    "Statistics",
    "__version__",
    "as_network",
    "clique_distribution",
    "clustering",
    "compare",
    "decimate",
    "degree_distribution",
    "degree_exponent",
    "diameter",
    "ensemble",
    "hierarchical",
    "maximal_cliques",
    "mean_path_length",
    "plot",
    "read",
    "read_distribution",
    "reproduce",
    "rewire",
    "statistics",
    "surrogate",
    "write",
    "write_cliques",
    "write_distribution",
]
