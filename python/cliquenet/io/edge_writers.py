"""Writes edge lists, CSV and TSV. Each refuses labels that would not come back as they are."""

import csv
import re
from collections.abc import Iterator, Sequence

import numpy as np

from cliquenet.io._declarations import SIGNATURE, TEXT_LABELS
from cliquenet.io._labels import (
    MISSING_VALUES,
    is_formula,
    is_grouped_number,
    refusal,
    require_one_kind,
    would_become_integers,
)
from cliquenet.io._records import ISOLATED
from cliquenet.network import Network, names_of

_EDGES_PER_PIECE = 2**15
# Quoted, these cannot be taken for a comment, a missing value, the header or another delimiter.
_NEEDS_QUOTES = re.compile(r'[",;#\t\r\n]|\A%')
_RESERVED_WORDS = {"source", *MISSING_VALUES}


def edge_lines(network: Network, template: str, words: Sequence[str] | None) -> Iterator[str]:
    """Each edge in a template with two %s, which take the vertices' words or else indices."""
    table = None if words is None else np.array(words, dtype=object)
    for start in range(0, network.n_edges, _EDGES_PER_PIECE):
        edges = network.edges[start : start + _EDGES_PER_PIECE]
        ends = (edges if table is None else table[edges]).ravel().tolist()
        yield template * len(edges) % tuple(ends)


def _isolated_labels(network: Network) -> Iterator[str]:
    labels = names_of(network)
    return (str(labels[i]) for i in np.flatnonzero(network.degrees == 0).tolist())


def edge_list(network: Network) -> Iterator[str]:
    labels = network.labels or ()
    require_one_kind(labels, "an edge list")
    for label in labels:
        if isinstance(label, str) and re.search(r"[\s#]|\A%", label):
            raise refusal(label, "an edge list", "it has white space, # or a leading %")
    yield SIGNATURE + "\n"
    if would_become_integers(labels):
        yield TEXT_LABELS + "\n"
    yield from (f"{ISOLATED}{label}\n" for label in _isolated_labels(network))
    yield from edge_lines(network, "%s %s\n", list(map(str, labels)) or None)


def csv_cell(text: str) -> str:
    return _quoted(text) if _NEEDS_QUOTES.search(text) or text.lower() in _RESERVED_WORDS else text


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def csv_table(network: Network, delimiter: str = ",") -> Iterator[str]:
    labels = network.labels or ()
    require_one_kind(labels, "a table")
    if would_become_integers(labels):
        raise refusal(labels[0], "a table", "these strings would be read back as integers")
    for label in labels:
        if is_formula(label):
            raise refusal(label, "a table", "a spreadsheet would evaluate it")
        if str(label) != str(label).strip() or len(str(label) + ISOLATED) > csv.field_size_limit():
            raise refusal(label, "a table", "it is too long, or starts or ends with white space")
    yield f"source{delimiter}target\n"
    if any(map(is_grouped_number, labels)):
        yield TEXT_LABELS + "\n"
    yield from edge_lines(
        network, f"%s{delimiter}%s\n", [csv_cell(str(label)) for label in labels] or None
    )
    for text in _isolated_labels(network):
        yield (ISOLATED + text if csv_cell(text) == text else _quoted(ISOLATED + text)) + "\n"
