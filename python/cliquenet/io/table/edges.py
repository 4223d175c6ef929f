"""Reads edge lists, CSV and TSV alike: a table with two columns of vertices."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from cliquenet import _core
from cliquenet._interop.raw import Labels
from cliquenet.errors import FormatError
from cliquenet.io._parsed import Parsed, simplified, vertex_count
from cliquenet.io._source import Source, fault
from cliquenet.io.table import row_checks
from cliquenet.io.table.choice import find_layout
from cliquenet.io.table.columns import check_columns
from cliquenet.io.table.declarations import SIGNATURE, Declarations, declarations_in
from cliquenet.io.table.dialect import edge_delimiter
from cliquenet.io.table.hints import NO_ROWS, columns_option, format_option
from cliquenet.io.table.label_checks import check_comments, check_labels
from cliquenet.io.table.labels import labels_of
from cliquenet.io.table.layout import Basis, Layout, Top
from cliquenet.io.table.memberships import check_one_numbering
from cliquenet.io.table.options import Options
from cliquenet.io.table.rows import Rows, read_rows
from cliquenet.io.table.sample import BLANKS, Row, sample_of


def parse(source: Source, options: Options, is_csv: bool = False) -> Parsed:
    is_ours = source.opening.startswith(SIGNATURE) and not options.sets_layout
    choose_delimiter = (lambda _: BLANKS) if is_ours else edge_delimiter
    sample = sample_of(source, options, choose_delimiter, is_literal=is_ours)
    if is_ours or not sample.rows:
        layout = Layout(sample.delimiter, Top(sample.rows), [], (0, 1), Basis.FIRST)
    else:
        layout = find_layout(sample, options, is_csv)

    rows = read_rows(source.pieces(), sample, layout)
    declared = declarations_in(rows.comments)
    if not (sample.rows or is_ours or declared.isolated or declared.n_edges is not None):
        raise FormatError(NO_ROWS)
    if is_ours:
        row_checks.check_complete(layout, rows)
        row_checks.check_widths(layout, rows)
    else:
        _check_layout(layout, rows, options)
        check_comments(rows, layout, options)
        check_labels(rows, layout, declared, options)
    if declared.konect_line and declared.is_dynamic and options.columns is None:
        raise fault(
            declared.konect_line,
            "in a dynamic network a row may remove an edge; for every edge that ever existed, "
            f"pass {columns_option((0, 1))}",
        )

    labels = _renumbered(rows, _with_counts(declared, layout.top.skipped, rows))
    return simplified(
        rows.ends,
        labels,
        n_directions=rows.n_rows if declared.is_directed else rows.n_directions,
        n_weights=rows.n_weights,
        **rows.info(layout),
    )


def _check_layout(layout: Layout, rows: Rows, options: Options) -> None:
    """In this order, the first refusal is the one whose remedy is most likely right."""
    top = layout.top
    if options.header is None and top.body and not top.header_row:
        row_checks.check_size_row(layout, rows)
    if rows.first_incomplete and len(rows.first_incomplete[1]) == 1:
        row_checks.check_complete(layout, rows)
    row_checks.check_widths(layout, rows)
    check_columns(layout, rows)
    row_checks.check_complete(layout, rows)
    row_checks.check_first_row(layout, rows)
    check_one_numbering(layout, rows)


def _with_counts(declared: Declarations, skipped: Sequence[Row], rows: Rows) -> Declarations:
    """Integers alone on the first lines are N and E, or one of them."""
    if not skipped or not all(
        len(row.fields) == 1 and row.fields[0].isdecimal() for row in skipped
    ):
        return declared
    first, last = skipped[0], skipped[-1]
    n_rows, n_found, count = rows.n_rows, len(rows.values), int(last.fields[0][:30])
    if last is first and count in (n_found, n_rows):
        return declared
    if last is not first and n_rows in (count, 2 * count, count / 2):
        n_vertices = vertex_count(first.fields[0], first.line)
        return replace(declared, n_vertices=n_vertices, size_line=first.line)
    raise fault(
        last.line,
        f"{count} is no edge, and counts neither the {n_found:,} vertices nor the {n_rows:,} rows; "
        "is the file cut short? If it is whole, start this line with # or, if each row is a "
        f"group, pass {format_option('groups')}",
    )


def _renumbered(rows: Rows, declared: Declarations) -> Labels:
    """The labels, after which `rows.ends` indexes them."""
    declared.require_rows(rows.n_rows, "edges")
    if declared.is_bipartite:
        return _two_sides(rows, declared)
    labels, index = labels_of(rows, declared)
    if len(labels) < (n_declared := max(declared.n_vertices, *declared.n_numbered)):
        raise fault(
            declared.size_line,
            f"{n_declared:,} vertices are declared, but {len(labels):,} appear, and their labels "
            "do not tell the others; correct this line, or add a line '# isolated: LABEL' for each",
        )
    _core.renumber(rows.ends, index, index)
    return labels


def _two_sides(rows: Rows, declared: Declarations) -> Labels:
    """KONECT numbers each side from 1, so the sides are told apart as L1, L2 … and R1, R2 …"""
    cells = rows.cells()
    index: dict[str, int] = {}
    sides = np.zeros((2, len(cells)), np.uint32)
    for i, side in enumerate("LR"):
        for number in range(1, declared.n_numbered[i] + 1):
            index[f"{side}{number}"] = len(index)
        used = np.flatnonzero(rows.uses(i))
        used = used[np.argsort(np.maximum(rows.values[used], 0), kind="stable")]
        sides[i, used] = [index.setdefault(side + cells[k], len(index)) for k in used.tolist()]
    _core.renumber(rows.ends, *sides)
    return tuple(index)
