"""Reads edge lists, CSV and TSV alike: a table with two columns of vertices."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from cliquenet import _core
from cliquenet.errors import FormatError
from cliquenet.io._parsed import padded, vertex_count
from cliquenet.io._source import Source, fault, shown
from cliquenet.io.table import columns
from cliquenet.io.table.declarations import SIGNATURE, Declarations
from cliquenet.io.table.dialect import edge_delimiter
from cliquenet.io.table.header import check_first_row, check_size_row, find_header
from cliquenet.io.table.label_checks import check_comments, check_labels
from cliquenet.io.table.labels import labels_of, side_labels
from cliquenet.io.table.options import COLUMNS, Options, columns_option
from cliquenet.io.table.rows import Rows, read_rows
from cliquenet.io.table.sample import BLANKS, Layout, Row, sample_of
from cliquenet.io.table.shapes import is_matrix
from cliquenet.network import Network, simplified
from cliquenet.network.interop.column_names import lists_every_pair, names_two_kinds
from cliquenet.network.interop.raw import RawGraph
from cliquenet.network.weights import Weights

_NO_WEIGHTS = "weights=False (--no-weights)"


def parse(source: Source, options: Options, is_csv: bool = False) -> Network:
    raw, rows, layout, uses = raw_table(source, options, is_csv)
    try:
        network = simplified(raw, directed=source.keeps_directions)
    except ValueError as error:
        raise FormatError(str(error)) from None
    if uses and not rows.declared.is_bipartite:
        sizes = [int(used.sum()) for used in (*uses, uses[0] & uses[1])]
        if lists_every_pair(sizes[0], sizes[1], sizes[2], network.n_edges):
            check_long_form(rows, layout, options, is_square=min(sizes[:2]) > 1)
    return network


def raw_table(
    source: Source, options: Options, is_csv: bool
) -> tuple[RawGraph, Rows, Layout, list[NDArray[np.bool_]]]:
    """Last, if it has numbers that are not taken as weights, the cells of each vertex column."""
    is_ours = source.opening.startswith(SIGNATURE) and not options.sets_layout
    sample = sample_of(source, options, (lambda _: BLANKS) if is_ours else edge_delimiter, is_ours)
    layout = Layout(sample, sample.rows)
    if sample.rows and not (is_ours or options.columns) and is_matrix(sample.rows):
        remedy = f"format='matrix' (--format matrix); {COLUMNS} if each row is one edge"
        raise layout.refusal("this is a matrix, and no list of edges", remedy)
    if sample.rows:
        layout = layout if is_ours else find_header(sample, options, is_csv)
        layout = columns.find_columns(layout, options)
    rows = read_rows(source.pieces(), layout, options)
    declared = rows.declared
    if not (is_ours or declared.isolated or declared.n_edges is not None):
        sample.require_rows()
    check_size_row(layout, rows)
    columns.check_widths(layout, rows)
    if not is_ours:
        columns.check_columns(layout, rows)
        columns.check_one_numbering(layout, rows)
        check_comments(rows, layout, options)
        check_labels(rows, layout)
        check_first_row(layout, rows)
    if declared.is_dynamic and options.columns is None:
        remedy = f"{columns_option((0, 1))} for every edge that ever existed"
        cause = "in a dynamic network a row may remove an edge"
        raise layout.refusal(cause, remedy, line=declared.konect_line)

    uses = [rows.uses(0), rows.uses(1)] if rows.weights.n_given and layout.weights is None else []
    raw = _renumbered(rows, layout, _with_counts(declared, layout.skipped, rows), is_ours)
    raw = raw._replace(weights=weights_of(rows, layout), are_arcs=_are_arcs(rows, is_ours)).noting(
        n_weights=rows.weights.n_given,
        **rows.info(layout),
    )
    return raw, rows, layout, uses


def _are_arcs(rows: Rows, is_ours: bool) -> NDArray[np.bool_] | bool | None:
    if n_typed := len(rows.are_arcs):
        return np.pad(rows.are_arcs > 0, (0, len(rows.ends) - n_typed), constant_values=True)
    return bool(rows.declared.is_directed) if is_ours else rows.declared.is_directed


def weights_of(rows: Rows, layout: Layout) -> Weights | None:
    found = rows.weights
    if layout.weights is not None and found.first_fault:
        line, text = found.first_fault
        cause = f"the weight {shown(text)} is no number, or may have its thousands grouped"
        raise layout.refusal(cause, "plain numbers", _NO_WEIGHTS, line=line)
    if len(found.values) and found.first_missing and not rows.declared.konect_line:
        remedy = "a weight in every row, and 0 for no edge"
        raise layout.refusal("the weight is missing", remedy, _NO_WEIGHTS, line=found.first_missing)
    return padded(found.values, len(rows.ends))


def check_long_form(rows: Rows, layout: Layout, options: Options, is_square: bool) -> None:
    """For a table that lists every pair: then only a further column can tell the edges."""
    is_telling = rows.weights.n_zeros or (is_square and rows.weights.n_given)
    if is_telling and layout.weights is None and options.weights is None:
        cause = "every pair is listed with a number, as for a matrix in long form"
        remedy = "weights=True (--weighted), after which 0 is no edge and `thresholded` drops more"
        raise layout.refusal(cause, remedy, _NO_WEIGHTS)


def _with_counts(declared: Declarations, skipped: Sequence[Row], rows: Rows) -> Declarations:
    """Integers alone on the first lines are N and E, or one of them."""
    if not skipped or not all(" ".join(row.fields).isdecimal() for row in skipped):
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
        "is the file cut short? If it is whole, start this line with #",
    )


def _renumbered(rows: Rows, layout: Layout, declared: Declarations, is_ours: bool) -> RawGraph:
    declared.require_rows(rows.n_rows, "edges")
    if declared.is_bipartite:
        return _two_sides(rows)
    labels, index = labels_of(rows, declared)
    if len(labels) < (n_declared := declared.n_declared):
        raise fault(
            declared.size_line,
            f"{n_declared:,} vertices are declared, but {len(labels):,} appear, and their labels "
            "do not tell the others; correct this line, or add a line '# isolated: LABEL' for each",
        )
    sides = None
    if not is_ours and _has_sides(rows, layout):
        sides = np.isin(np.arange(len(labels)), index[rows.uses(1)])
    _core.renumber(rows.ends, index, index)
    raw = RawGraph(rows.ends, len(labels), labels)
    is_apart = sides is not None and not sides[rows.ends[:, 0]].any()  # 7 and 7.0 are one label.
    return raw._replace(sides=sides) if is_apart else raw


def _has_sides(rows: Rows, layout: Layout) -> bool:
    """Without names, a few stars or lone edges keep their columns apart by chance."""
    if layout.names and not names_two_kinds(layout.chosen_names):
        return False
    start = rows.ends[:10_000]  # Most tables show at once that they share labels.
    if not len(start) or np.isin(start[:, 0], start[:, 1]).any():
        return False
    first, second = rows.uses(0), rows.uses(1)
    do_both_repeat = max(first.sum(), second.sum()) < len(rows.ends)
    return bool(layout.names or do_both_repeat) and not (first & second).any()


def _two_sides(rows: Rows) -> RawGraph:
    """KONECT numbers each side from 1, so the sides are told apart as L1, L2 … and R1, R2 …"""
    (left, first), (right, second) = (
        side_labels(rows, i, Declarations(isolated=[*map(str, range(1, n + 1))]))
        for i, n in enumerate(rows.declared.n_numbered)
    )
    _core.renumber(rows.ends, first, second + len(left))
    labels = (*map("L{}".format, left), *map("R{}".format, right))
    return RawGraph(rows.ends, len(labels), labels, sides=np.arange(len(labels)) >= len(left))
