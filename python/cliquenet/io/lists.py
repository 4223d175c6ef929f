"""Reads rows of any length: adjacency lists and SIF, and what they share with groups."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise

from cliquenet import _core
from cliquenet._core import Pairing
from cliquenet.io._labels import is_number, stem_of
from cliquenet.io._source import Source, shown
from cliquenet.io.table import edges
from cliquenet.io.table.dialect import list_delimiter
from cliquenet.io.table.header import is_header, is_word_above_numbers
from cliquenet.io.table.label_checks import check_comments, check_labels
from cliquenet.io.table.labels import labels_of
from cliquenet.io.table.options import DELIMITER, HEADER, Options
from cliquenet.io.table.rows import Rows, read_rows
from cliquenet.io.table.sample import (
    BLANKS,
    NOWHERE,
    Layout,
    Line,
    Row,
    Sample,
    column_of,
    sample_of,
)
from cliquenet.network import Network, simplified
from cliquenet.network.interop.column_names import named_pairs, names_ends
from cliquenet.network.interop.raw import RawGraph


def parse_adjlist(source: Source, options: Options) -> Network:
    sample = sample_of(source, options, list_delimiter)
    layout = list_layout(sample, options.header)
    first, *others = sample.rows
    is_alone = {*first.fields}.isdisjoint(cell for row in others for cell in row.fields)
    are_words = len(first.fields) > 1 and not any(map(is_number, first.fields))
    if options.header is None and others and is_alone and are_words:
        raise layout.refusal("no other row has these labels, so this may be a header", HEADER)
    return _stars(source, replace(layout, columns=(1, NOWHERE)), options)


def parse_sif(source: Source, options: Options) -> Network:
    """Cytoscape's Simple Interaction Format has the kind of interaction in its second column."""
    sample = sample_of(source, options, _sif_delimiter)
    layout = list_layout(sample, bool(options.header))
    names = sample.rows[0].fields
    is_named = named_pairs(names) == [(0, 2)] and (names_ends(names) or is_header(sample.rows))
    if is_named and names[1] not in column_of(sample.rows[1:], 1) and not options.sets_layout:
        # As from Pathway Commons, with further columns.
        return edges.parse(source, replace(options, header=True, columns=(0, 2)))
    return _stars(source, replace(layout, columns=(2, NOWHERE)), options)


def _sif_delimiter(lines: Iterable[Line]) -> str:
    return "\t" if any("\t" in line for _, line in lines) else BLANKS


def _stars(source: Source, layout: Layout, options: Options) -> Network:
    if options.columns is not None:
        raise ValueError("columns does not apply to a format whose rows have any length")
    rows = read_lists(source, layout, options, Pairing.STAR)
    if layout.body and all(row.fields[0].endswith(":") for row in layout.body):
        raise layout.refusal("the colon would become a part of the label", "removing the colons")
    labels, index = labels_of(rows, rows.declared)
    _core.renumber(rows.ends, index, index)
    raw = RawGraph(rows.ends, len(labels), labels, info=rows.info(layout))
    return simplified(raw.noting(columns=None), directed=source.keeps_directions)


def list_layout(sample: Sample, header: bool | None) -> Layout:
    """Such rows have a header only if an option says so."""
    sample.require_rows()
    first, *body = sample.rows
    if header is None and _may_be_names(sample.rows):
        raise sample.refusal(first.line, "the first row is unlike the others", HEADER)
    if header:
        return Layout(sample, body, first, names=first.fields)
    return Layout(sample, sample.rows)


def read_lists(source: Source, layout: Layout, options: Options, kind: Pairing) -> Rows:
    layout = replace(layout, has_lists=True)
    pieces = source.pieces()
    if layout.sample.delimiter != "\t" and options.delimiter is None:
        pieces = _without_late_tabs(pieces, layout)
    rows = read_rows(pieces, layout, options, kind)
    if rows.first_incomplete:
        line, fields = rows.first_incomplete
        needed = "a vertex, an interaction and a vertex" if layout.columns[0] == 2 else "a vertex"
        cause = f"expected {needed}, not {shown(', '.join(fields))}"
        raise layout.refusal(cause, DELIMITER, line=line)
    check_comments(rows, layout, options)
    check_labels(rows, layout)
    return rows


def _may_be_names(rows: list[Row]) -> bool:
    """Whether the first row is a title, or has names such as author1 that no other row has."""
    names, body = rows[0].fields, rows[1:]
    cells = {cell for row in body for cell in row.fields if cell}
    if body and not names[0] and all(row.fields[0] for row in body):
        return True  # Above row names.
    if not cells or not cells.isdisjoint(names):
        return False
    if any(map(is_number, names)):  # Those that pandas gives, above words.
        return names[:2] == ["0", "1"] and not any(map(is_number, cells))
    stems = [stem_of(name) for name in names if stem_of(name) != name]
    is_series = len({*stems}) < len(stems) and {*map(stem_of, cells)}.isdisjoint(stems)
    gaps = [below.line - row.line > 1 and not row.is_quoted for row, below in pairwise(rows)]
    is_set_apart = len(gaps) > 1 and gaps[0] and not any(gaps[1:])
    are_words = any(is_word_above_numbers(name, column_of(body, i)) for i, name in enumerate(names))
    return is_series or is_set_apart or are_words or bool(names_ends(names))


def _without_late_tabs(pieces: Iterator[bytes], layout: Layout) -> Iterator[bytes]:
    """Rows of one name show no delimiter, and a file may start with any number of them."""
    first, mark = next(pieces), layout.sample.delimiter
    yield first
    may_be_names = b"\t" not in first and mark.encode() in first
    for piece in pieces:
        rows = re.sub(rb'[#%].*|"[^"]*"', b"", piece) if b"\t" in piece else b""
        if b"\t" in rows and (may_be_names or mark != BLANKS or b" " in rows):
            options = (
                f"delimiter='\\t' (--delimiter tab) or delimiter={mark!r} (--delimiter {mark!r})"
            )
            raise layout.refusal("a later row has tabs, which could separate the fields", options)
        yield piece
