"""The paragraph of methods that a paper needs, with its sources."""

import math
from collections.abc import Iterator

from cliquenet.experiments import Cells
from cliquenet.models.chains.settings import SETTINGS
from cliquenet.models.registry import BASELINE
from cliquenet.presentation.findings import keeps, models_of

_SOURCES = (
    "Kaczor and Gros, Evolving complex networks with conserved clique distributions.",
    "A. Pinar, C. Seshadhri and V. Vishal, ESCAPE: efficiently counting all 5-vertex subgraphs, "
    "WWW 2017.",
    "Vehtari, Gelman, Simpson, Carpenter and Bürkner, Rank-normalization, folding, and "
    "localization: an improved R-hat for assessing convergence of MCMC, 2021.",
)


def methods(report: Cells) -> tuple[str, tuple[str, ...]]:
    start = (
        f"The network was compared with null models by cliquenet {report.version} [1], with seed "
        f"{report.seed}"
    )
    models = " ".join(_models(report))
    if math.isnan(report.real["n_edges"]):  # An old checkpoint, whose methods were others.
        return f"{start}. {models}", _SOURCES[:1]
    sentences = [
        f"{start} and effort {report.effort:g}. {models}",
        "Motifs are connected induced subgraphs, counted exactly [2].",
        "Ranges run from the 2.5th to the 97.5th percentile, and z is (real − mean) / sd.",
    ]
    if tests := models_of(report):
        sentences.append(
            "P-values are two-sided and empirical, with a floor of 2 / (effective draws + 1). They "
            "are not corrected for the number of measures; within an array, q is the false "
            "discovery rate of Benjamini and Hochberg."
        )
    if BASELINE in tests and len(tests) > 1:
        sentences.append(
            f"The share explained is (mean − mean of {BASELINE}) / (real − mean of {BASELINE})."
        )
    has_chains = any(report.trace(model, "n_edges") is not None for model in tests)
    if has_chains:
        sentences.append(
            f"Each test ran {SETTINGS.n_chains} independent Markov chains from the real network, "
            "in rounds of doubling length. R-hat and the effective sample size are the "
            "rank-normalised ones of [3]. A measure counted as converged, and has a p-value, if "
            f"they were at most {SETTINGS.most_rhat} and at least {SETTINGS.least_ess}. Any other "
            f"counted as higher or lower only if |z| was at least {SETTINGS.least_z} in the last "
            f"round and {SETTINGS.least_earlier_z} in the one before, and its gap had not shrunk."
        )
    return " ".join(sentences), _SOURCES if has_chains else _SOURCES[:2]


def _models(report: Cells) -> Iterator[str]:
    for model, runs in report.ensembles.items():
        options = ", ".join(f"{key}={x!r:.60}" for key, x in report.models[model].options.items())
        n = runs.n_realizations - len(runs.failures)
        name = f"“{model}”{options and f' ({options})'}"
        yield f"The {n:,} networks of {name} {keeps(report, model)}."
