"""Many realizations: ensembles, sweeps and comparisons."""

from cliquenet.experiments.ensembles import ensemble
from cliquenet.experiments.results.cells import Cells
from cliquenet.experiments.results.ensemble import Ensemble
from cliquenet.experiments.results.null_range import NullRange, Ratio
from cliquenet.experiments.results.sweep import Sweep
from cliquenet.experiments.sweeps import sweep

__all__ = ["Cells", "Ensemble", "NullRange", "Ratio", "Sweep", "ensemble", "sweep"]
