"""A real network beside its null models, and stored results."""

from cliquenet.comparing.comparison import Comparison
from cliquenet.comparing.loading import load
from cliquenet.comparing.running import compare

__all__ = ["Comparison", "compare", "load"]
