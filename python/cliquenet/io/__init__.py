"""Files: networks in many formats, clique distributions, and lists of cliques."""

from cliquenet.io.collections import read_many
from cliquenet.io.distribution import read_distribution, write_distribution
from cliquenet.io.networks import read
from cliquenet.io.writers.cliques import write_cliques
from cliquenet.io.writers.networks import write

__all__ = ["read", "read_distribution", "read_many", "write", "write_cliques", "write_distribution"]
