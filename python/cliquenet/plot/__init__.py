"""Pictures. Each function draws on `ax`, or on new axes, and returns them."""

from cliquenet.plot._comparison import comparison
from cliquenet.plot._distributions import clique_distribution, degree_distribution
from cliquenet.plot._forest import forest
from cliquenet.plot._network import network
from cliquenet.plot._profiles import motifs
from cliquenet.plot._saving import picture_format, save
from cliquenet.plot._traces import traces

__all__ = [
    "clique_distribution",
    "comparison",
    "degree_distribution",
    "forest",
    "motifs",
    "network",
    "picture_format",
    "save",
    "traces",
]
