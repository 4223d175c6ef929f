"""Picks the two vertex columns of a table, which `columns` then holds against the whole file."""

from collections.abc import Sequence

from cliquenet.errors import FormatError
from cliquenet.io._labels import is_number
from cliquenet.io._source import fault, shown
from cliquenet.io.table.declarations import declarations_in
from cliquenet.io.table.header import find_top
from cliquenet.io.table.layout import Basis, Layout, Top
from cliquenet.io.table.names import MAX_COLUMNS, Pair, is_row_number, named_pairs, names_ends
from cliquenet.io.table.options import Columns, Options
from cliquenet.io.table.sample import Row, Sample, column_of, width_of

_OTHER_TABLES: dict[tuple[str, ...], str] = {
    ("size", "count"): "size,count starts a clique distribution, not a network; use cliquenet "
    "generate --distribution FILE, or read_distribution",
    ("id", "label"): "Id and Label start a table of nodes; export the table of edges",
}


def find_layout(sample: Sample, options: Options, is_csv: bool) -> Layout:
    top = find_top(sample, options, is_csv)
    names = _with_row_names(top.header, top.body) if top.header else []
    if all(map(str.isdigit, names)) and len(names) != width_of(top.body):
        names = []  # The numbers of vertices and edges, which header=True skips.
    is_konect = declarations_in(sample.comments).konect_line is not None
    if options.columns is not None:
        line = (top.header or top.body[0]).line
        columns, basis = _positions(options.columns, names, line), Basis.GIVEN
    elif len(pairs := named_pairs(names)) == 1:
        shared = {*column_of(top.body, 0)} & {*column_of(top.body, 1)}
        may_mislead = top.is_comment or not all(map(is_number, shared))
        is_plain = names_ends(names) and (max(pairs[0]) == 1 or not may_mislead)
        columns, basis = pairs[0], Basis.NAMED if is_plain else Basis.PAIRED
    elif is_konect or any(row.has_data for row in top.body[:1]):
        columns, basis = (0, 1), Basis.GIVEN
    else:
        _refuse_other_tables(top.header_row or top.body[0])
        columns, basis = _first_two(top, names), Basis.FIRST
    return Layout(sample.delimiter, top, names, columns, basis)


def _refuse_other_tables(first: Row) -> None:
    if cause := _OTHER_TABLES.get(tuple(name.lower() for name in first.fields[:2])):
        raise fault(first.line, cause)


def _with_row_names(header: Row, body: Sequence[Row]) -> list[str]:
    """R's write.table gives the column of row names no name at all."""
    if not body or any(len(row.fields) != len(header.fields) + 1 for row in body):
        return header.fields
    first, second, third = (set(column_of(body, i)) for i in range(3))
    are_row_names = len(first) == len(body) and (
        (header.is_quoted and all(row.is_quoted for row in body) and "".join(first).isdigit())
        or len(second & third) > 2 * len(first & second)
    )
    return ["", *header.fields] if are_row_names else header.fields


def _positions(columns: Columns, names: list[str], line: int) -> Pair:
    positions = []
    for column in columns:
        if isinstance(column, int):
            positions.append(column)
        elif column in names:
            positions.append(names.index(column))
        elif column.lower() in (lowered := [name.lower() for name in names]):
            positions.append(lowered.index(column.lower()))
        else:
            found = f"the header has {shown(', '.join(names))}" if names else "there is no header"
            raise fault(line, f"columns= (--columns) names {column!r}, but {found}")
    if positions[0] == positions[1]:
        raise FormatError(f"columns= (--columns) names one column twice: {list(columns)}")
    return positions[0], positions[1]


def _first_two(top: Top, names: list[str]) -> Pair:
    """Empty columns, and those that the header calls row numbers, do not count."""
    used = [i for i in range(min(width_of(top.body), MAX_COLUMNS)) if column_of(top.body, i)]
    while len(used) > 2 and used[0] < len(names):
        name, cells = names[used[0]], column_of(top.body, used[0])
        is_id = name.lower() in ("id", "x")  # X is what R calls an unnamed column.
        if name and not ((is_row_number(name) or is_id) and len(set(cells)) == len(cells)):
            break
        used.pop(0)
    return (used[0], used[1]) if len(used) >= 2 else (0, 1)
