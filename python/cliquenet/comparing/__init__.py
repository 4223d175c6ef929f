"""A real network beside its null models, and stored results."""

from cliquenet.comparing.comparison import Comparison, Comparisons
from cliquenet.comparing.loading import load
from cliquenet.comparing.many import compare_many
from cliquenet.comparing.running import compare

__all__ = ["Comparison", "Comparisons", "compare", "compare_many", "load"]
