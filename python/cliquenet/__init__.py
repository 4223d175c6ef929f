"""Random networks with an exact distribution of maximal clique sizes."""

from cliquenet._version import __version__
from cliquenet.cliques import clique_distribution, maximal_cliques
from cliquenet.distributions import CliqueDistribution, ScaleFree
from cliquenet.errors import FormatError, InfeasibleError
from cliquenet.generators import hierarchical
from cliquenet.io import read, read_distribution, write, write_cliques, write_distribution
from cliquenet.network import Network, as_network

__all__ = [
    "CliqueDistribution",
    "FormatError",
    "InfeasibleError",
    "Network",
    "ScaleFree",
    "__version__",
    "as_network",
    "clique_distribution",
    "hierarchical",
    "maximal_cliques",
    "read",
    "read_distribution",
    "write",
    "write_cliques",
    "write_distribution",
]
