"""A comparison as one HTML page, which loads nothing and runs nothing."""

from __future__ import annotations

import html
import io
import math
import warnings
from collections.abc import Callable, Iterator
from typing import Any

from cliquenet import plot
from cliquenet._support.tables import plain
from cliquenet.experiments import Cells
from cliquenet.experiments.results.rows import models_of, rows_of
from cliquenet.io.writers._labels import NOT_TEXT
from cliquenet.models.chains.settings import SETTINGS
from cliquenet.models.registry import BASELINE
from cliquenet.presentation.findings import keeps, title
from cliquenet.presentation.sentences import summary
from cliquenet.presentation.tables import tables

HEAD = """<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
body { font: 16px/1.5 system-ui, sans-serif; color: #1a1a1a; background: white;
       max-width: 54rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: break-word }
h1 { font-size: 1.6rem; line-height: 1.25 }
h2 { font-size: 1.2rem; margin-top: 2.2rem }
li { margin: 0.3rem 0 }
figure { margin: 1.5rem 0; break-inside: avoid }
svg { display: block; width: 100%; height: auto }
figcaption, .tables { font-size: 0.875rem }
.tables { overflow-x: auto }
.tables p { margin: 0.3rem 0; color: #444 }
table { width: 100%; margin-bottom: 1.5rem; border-collapse: collapse; border-block: 2px solid;
        font-variant-numeric: tabular-nums }
th { border-bottom: 1px solid }
th, td { padding: 0.05rem 0.5rem; text-align: left; white-space: nowrap }
summary { cursor: pointer }
tbody tr:hover { background: #f0f0f0 }
</style>
"""
_RANGES = (
    "Each model's mean and 95% range, beside the real network. In a profile of z-scores, the scale "
    "is linear in the grey band and logarithmic beyond it. Constructions are shaded."
)
_TRACES = "A line for each chain. Chains that have converged overlap, and have no trend."
_SVG_SETTINGS: Any = {"svg.fonttype": "none", "svg.hashsalt": "cliquenet", "text.usetex": False}
_SOURCES = (
    "Kaczor and Gros, Evolving complex networks with conserved clique distributions.",
    "A. Pinar, C. Seshadhri and V. Vishal, ESCAPE: efficiently counting all 5-vertex subgraphs, "
    "WWW 2017.",
    "Vehtari, Gelman, Simpson, Carpenter and Bürkner, Rank-normalization, folding, and "
    "localization: an improved R-hat for assessing convergence of MCMC, 2021.",
)


def page(report: Cells) -> str:
    paragraph, sources = methods(report)
    whole = tables(report, list(rows_of(report)), for_print=True)
    parts = [
        HEAD,
        tagged("title", title(report)),
        tagged("h1", title(report)),
        tagged("h2", "Summary"),
        *("<ul>", *map(_finding, summary(report)), "</ul>"),
        tagged("h2", "Figure"),
        figure(report, plot.comparison, _RANGES),
        tagged("h2", "Tables"),
        f'<div class="tables">{whole.render("html")}</div>',
        tagged("h2", "Chains"),
        figure(report, plot.traces, _TRACES),
        tagged("h2", "Methods"),
        tagged("p", paragraph),
        *("<ol>", *(tagged("li", source) for source in sources), "</ol>"),
        "</html>\n",
    ]
    return "\n".join(parts)


def tagged(tag: str, text: str) -> str:
    return f"<{tag}>{html.escape(plain(text))}</{tag}>"


def _finding(sentence: str) -> str:
    name, colon, rest = sentence.partition(": ")
    return f"<li>{tagged('b', name)}{tagged('span', colon + rest)}</li>"


def figure(report: object, draw: Callable[..., object], caption: str) -> str:
    """Its text stays text, which the browser sets, so a glyph that Matplotlib lacks is no loss."""
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    canvas, drawn = Figure(), io.StringIO()
    with rc_context(_SVG_SETTINGS), warnings.catch_warnings():
        warnings.filterwarnings(
            "ignore", "Glyph .* missing from|Matplotlib currently does not support"
        )
        draw(report, canvas)
        canvas.savefig(
            drawn, format="svg", metadata=dict.fromkeys(["Creator", "Date", "Format", "Type"])
        )
    svg = NOT_TEXT.sub("\N{REPLACEMENT CHARACTER}", drawn.getvalue())
    return f"<figure>{svg[svg.index('<svg') :]}{tagged('figcaption', caption)}</figure>"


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
        "Motifs and triads are induced subgraphs, counted exactly [2].",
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
