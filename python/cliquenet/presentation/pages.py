"""A comparison as one HTML page, which loads nothing and runs nothing."""

from __future__ import annotations

import html
import io
import warnings
from collections.abc import Callable
from typing import Any

from cliquenet import plot
from cliquenet._support.tables import plain
from cliquenet.experiments import Cells
from cliquenet.io.writers._labels import NOT_TEXT
from cliquenet.presentation.findings import rows_of, title
from cliquenet.presentation.methods import methods
from cliquenet.presentation.sentences import summary
from cliquenet.presentation.tables import tables

_HEAD = """<!DOCTYPE html>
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
tbody tr:hover { background: #f0f0f0 }
</style>
"""
_RANGES = (
    "Each model's mean and 95% range, beside the real network. In a profile of z-scores, the scale "
    "is linear in the grey band and logarithmic beyond it. Constructions are shaded."
)
_TRACES = "A line for each chain. Chains that have converged overlap, and have no trend."
_SVG_SETTINGS: Any = {"svg.fonttype": "none", "svg.hashsalt": "cliquenet", "text.usetex": False}


def page(report: Cells) -> str:
    paragraph, sources = methods(report)
    whole = tables(report, list(rows_of(report)), for_print=True)
    parts = [
        _HEAD,
        _tagged("title", title(report)),
        _tagged("h1", title(report)),
        _tagged("h2", "Summary"),
        *("<ul>", *map(_finding, summary(report)), "</ul>"),
        _tagged("h2", "Figure"),
        _figure(report, plot.comparison, _RANGES),
        _tagged("h2", "Tables"),
        f'<div class="tables">{whole.render("html")}</div>',
        _tagged("h2", "Chains"),
        _figure(report, plot.traces, _TRACES),
        _tagged("h2", "Methods"),
        _tagged("p", paragraph),
        *("<ol>", *(_tagged("li", source) for source in sources), "</ol>"),
        "</html>\n",
    ]
    return "\n".join(parts)


def _tagged(tag: str, text: str) -> str:
    return f"<{tag}>{html.escape(plain(text))}</{tag}>"


def _finding(sentence: str) -> str:
    name, colon, rest = sentence.partition(": ")
    return f"<li>{_tagged('b', name)}{_tagged('span', colon + rest)}</li>"


def _figure(report: Cells, draw: Callable[..., object], caption: str) -> str:
    """Its text stays text, which the browser sets, so a glyph that Matplotlib lacks is no loss."""
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    figure, drawn = Figure(), io.StringIO()
    with rc_context(_SVG_SETTINGS), warnings.catch_warnings():
        warnings.filterwarnings(
            "ignore", "Glyph .* missing from|Matplotlib currently does not support"
        )
        draw(report, figure)
        figure.savefig(
            drawn, format="svg", metadata=dict.fromkeys(["Creator", "Date", "Format", "Type"])
        )
    svg = NOT_TEXT.sub("\N{REPLACEMENT CHARACTER}", drawn.getvalue())
    return f"<figure>{svg[svg.index('<svg') :]}{_tagged('figcaption', caption)}</figure>"
