"""Files: networks in many formats, clique distributions, and lists of cliques."""

from cliquenet.io.clique_list import write_cliques
from cliquenet.io.distribution import read_distribution, write_distribution
from cliquenet.io.networks import read, write

__all__ = ["read", "read_distribution", "write", "write_cliques", "write_distribution"]
