"""Reads rows that start with a vertex and go on with its neighbours: adjacency lists and SIF."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from cliquenet import _core
from cliquenet._core import Pairing
from cliquenet._interop.raw import Labels
from cliquenet.errors import FormatError
from cliquenet.io._parsed import Parsed, simplified
from cliquenet.io._source import Source, fault, shown
from cliquenet.io.table import edges
from cliquenet.io.table.declarations import declarations_in
from cliquenet.io.table.dialect import list_delimiter
from cliquenet.io.table.header import looks_like_header
from cliquenet.io.table.hints import NO_ROWS, header_or_edge
from cliquenet.io.table.label_checks import check_comments, check_labels
from cliquenet.io.table.labels import Index, labels_of
from cliquenet.io.table.layout import Basis, Layout, Top
from cliquenet.io.table.names import may_name_a_list
from cliquenet.io.table.options import Options
from cliquenet.io.table.rows import Rows, read_rows
from cliquenet.io.table.sample import BLANKS, Line, Row, Sample, column_of, sample_of


def parse_adjlist(source: Source, options: Options) -> Parsed:
    sample = sample_of(source, options, list_delimiter)
    if options.header is None and sample.rows[1:] and looks_like_header(sample.rows) is not False:
        raise header_or_edge(sample.rows[0], "the first row is unlike the others")
    return _stars(source, sample, options, 1)


def parse_sif(source: Source, options: Options) -> Parsed:
    """Cytoscape's Simple Interaction Format has the kind of interaction in its second column."""
    sample = sample_of(source, options, _sif_delimiter)
    kinds = column_of(sample.rows, 1)
    is_table = kinds[1:] and kinds[0] not in kinds[1:] and looks_like_header(sample.rows, (0, 2))
    if is_table and not options.sets_layout:  # As from Pathway Commons, with further columns.
        return edges.parse(source, replace(options, header=True, columns=(0, 2)))
    return _stars(source, sample, options, 2)


def _sif_delimiter(lines: Iterable[Line]) -> str:
    return "\t" if any("\t" in line for _, line in lines) else BLANKS


def _stars(source: Source, sample: Sample, options: Options, first_neighbour: int) -> Parsed:
    rows, layout = read_lists(source, sample, options, Pairing.STAR, first_neighbour)
    if all(
        row.fields[0].endswith(":") for row in sample.rows[bool(options.header) :] or sample.rows
    ):
        raise fault(layout.line, "the colon would become a part of the label; remove the colons")
    labels, index = list_labels(rows)
    _core.renumber(rows.ends, index, index)
    return simplified(rows.ends, labels, **{**rows.info(layout), "columns": None})


def list_labels(rows: Rows) -> tuple[Labels, Index]:
    return labels_of(rows, declarations_in(rows.comments))


def read_lists(
    source: Source, sample: Sample, options: Options, kind: Pairing, first_column: int
) -> tuple[Rows, Layout]:
    """Rows of any length, which have a header only if the options say so."""
    if options.columns is not None:
        raise ValueError("columns does not apply to a format whose rows have any length")
    if not sample.rows:
        raise FormatError(NO_ROWS)
    first, *body = sample.rows
    if options.header is None and may_name_a_list(sample.rows):
        raise header_or_edge(first, "the first row is unlike the others")
    if _is_printed(sample.rows):
        raise fault(first.line, "the brackets would become parts of the labels; remove them")
    top = Top(body, first) if options.header else Top(sample.rows)
    names = first.fields if options.header else []
    layout = Layout(sample.delimiter, top, names, (0, first_column), Basis.GIVEN)
    is_guess = sample.delimiter == BLANKS and options.delimiter is None
    pieces = _without_late_tabs(source.pieces()) if is_guess else source.pieces()
    rows = read_rows(pieces, sample, layout, kind)
    if rows.first_incomplete:
        line, fields = rows.first_incomplete
        needed = "a vertex, an interaction and a vertex" if first_column == 2 else "a vertex first"
        raise fault(line, f"expected {needed}, not {shown(sample.delimiter.join(fields))}")
    check_comments(rows, layout, options, is_list=True)
    check_labels(rows, layout, declarations_in(rows.comments), options, is_list=True)
    is_lone = max(rows.widths, default=0) == 1 and not options.exact_labels
    for text in (text for text in rows.texts if is_lone and re.search("[,;] ", text)):
        raise fault(
            first.line,
            f"no row has two cells, and {shown(text)} looks like a list; save it without quotation "
            "marks, or pass exact_labels=True (--exact-labels) if it is one name",
        )
    return rows, layout


def _is_printed(rows: list[Row]) -> bool:
    """As Python prints lists, tuples or sets. A label in brackets closes its own."""
    starts = [row.fields[0] for row in rows]
    is_open = any(start[-1:] not in ")]}" for start in starts)
    return is_open and all(re.fullmatch(r"[(\[{].*[)\]}]", "".join(row.fields)) for row in rows)


def _without_late_tabs(pieces: Iterable[bytes]) -> Iterator[bytes]:
    """Rows of one name show no delimiter, and a file may start with any number of them."""
    has_tabs = has_spaces = False
    for piece in pieces:
        rows = re.sub(rb"[#%].*", b"", piece)
        has_tabs, has_spaces = has_tabs or b"\t" in rows, has_spaces or b" " in rows
        if has_tabs and has_spaces:
            raise FormatError(
                "tabs or spaces could separate the fields; pass delimiter='\\t' (--delimiter tab) "
                "or delimiter=' ' (--delimiter space)"
            )
        yield piece
