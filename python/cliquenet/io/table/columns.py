"""Which columns of a table hold the vertices, and which the weights.

The vertex columns are the named pair, or the first two after any row names. The ends of edges draw
on one set of vertices, so a choice is refused if another pair shares its values nearly as well.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

from cliquenet.io._labels import is_number
from cliquenet.io._source import shown
from cliquenet.io.table.declarations import declarations_in
from cliquenet.io.table.options import COLUMNS, OTHER_SHAPES, Options, columns_option
from cliquenet.io.table.rows import Rows
from cliquenet.io.table.sample import BLANKS, Basis, Layout, Row, column_of, fractions, width_of
from cliquenet.network.interop import column_names
from cliquenet.network.interop.column_names import (
    MAX_COLUMNS,
    Pair,
    is_quantity,
    named_pairs,
    names_ends,
)

_NEARLY = 0.75
_UNTIDY = 1 / 3  # What the sharing of a pair counts for, if it is unlike a list of edges.
_ROW_NAMES = re.compile(r"unnamed: 0(\.\d+)?|level_0|index|row|x|(edge.?)?id|no\.?")


def find_columns(layout: Layout, options: Options) -> Layout:
    names = _names(layout.header, layout.body) if layout.header else []
    layout = replace(layout, names=names)
    declared = declarations_in(layout.sample.comments)
    has_data = any(row.has_data for row in layout.body[:1])
    first_two, pairs = _first_two(layout), named_pairs(names)
    if options.columns is not None:
        found = [position(layout, column) for column in options.columns]
        if len(found) != 2 or found[0] == found[1]:
            raise layout.refusal(f"{list(options.columns)} are not two columns", COLUMNS)
        layout = replace(layout, columns=(found[0], found[1]))
    elif len(pairs) > 1:
        choices = (columns_option(pair, names) for pair in pairs[:4])
        raise layout.refusal("the header names several pairs", *choices)
    elif pairs:
        basis = Basis.NAMED_FIRST if {*pairs[0]} == {*first_two} else Basis.NAMED
        layout = replace(layout, columns=pairs[0], basis=basis)
    elif not (declared.konect_line or has_data):
        layout = replace(layout, columns=first_two, basis=Basis.FIRST)

    weights = column_names.weight_column(names)
    if not isinstance(options.weights, bool | None):
        weights = position(layout, options.weights)
        if weights in layout.columns:
            raise layout.refusal("one column cannot hold both vertices and weights", COLUMNS)
    elif weights is None and (options.weights or declared.has_weights or has_data):
        weights = max(layout.columns) + 1
    is_kept = options.weights is not False and weights not in layout.columns
    return replace(layout, weights=weights if is_kept else None)


def position(layout: Layout, column: int | str) -> int:
    if isinstance(column, int):
        return column
    for names, name in (layout.names, column), ([*map(str.lower, layout.names)], column.lower()):
        if name in names:
            return names.index(name)
    raise layout.refusal(f"no column is named {column!r}", "another name, or a position from 0")


def _names(header: Row, body: Sequence[Row]) -> list[str]:
    if all(map(str.isdigit, header.fields)) and len(header.fields) != width_of(body):
        return []  # The numbers of vertices and edges, which header=True skips.
    if not body or any(len(row.fields) != len(header.fields) + 1 for row in body):
        return header.fields
    # R's write.table gives the column of row names no name at all.
    first, second, third = (set(column_of(body, i)) for i in range(3))
    is_quoted = header.is_quoted and all(row.is_quoted for row in body) and "".join(first).isdigit()
    are_shifted = is_quoted or len(second & third) > 2 * len(first & second)
    return ["", *header.fields] if are_shifted and len(first) == len(body) else header.fields


def has_row_names(layout: Layout, column: int) -> bool:
    name, cells = "".join(layout.names[column : column + 1]), column_of(layout.body, column)
    is_number_of_row = bool(_ROW_NAMES.fullmatch(name.lower())) and len({*cells}) == len(cells)
    return is_number_of_row or (not name and column < len(layout.names))


def _first_two(layout: Layout) -> Pair:
    used = [i for i in range(min(width_of(layout.body), MAX_COLUMNS)) if column_of(layout.body, i)]
    while len(used) > 2 and has_row_names(layout, used[0]):
        used.pop(0)
    return (used[0], used[1]) if len(used) >= 2 else (0, 1)


def candidates(layout: Layout, rows: Rows) -> list[int]:
    """The columns that could hold vertices: no row names, weights, fractions or constant number."""
    excused = {i for i, name in enumerate(layout.names) if is_quantity(name)} | {layout.weights}
    return [
        i
        for i, profile in enumerate(rows.profiles)
        if len(profile.hashes) > profile.is_numeric
        and not (i in excused or (i < min(layout.columns) and has_row_names(layout, i)))
        and not fractions(column_of(layout.body, i))
    ]


def check_columns(layout: Layout, rows: Rows) -> None:
    if layout.basis is Basis.GIVEN or (layout.is_settled and names_ends(layout.names)):
        return
    chosen, profiles = (min(layout.columns), max(layout.columns)), rows.profiles
    columns = sorted({*candidates(layout, rows), *(i for i in chosen if i < len(profiles))})
    pairs = [pair for pair in combinations(columns, 2) if pair != chosen and len(columns) > 2]
    sharing = {pair: _sharing(pair, layout, rows) for pair in ([chosen, *pairs] if pairs else ())}

    def is_rival(pair: Pair) -> bool:
        if sharing[pair]:  # A later pair, such as age_1 and age_2, may only describe the vertices.
            return sharing[pair] >= _NEARLY * sharing[chosen] or pair[1] < chosen[0]
        is_alike = profiles[pair[0]].is_numeric == profiles[pair[1]].is_numeric
        return not sharing[chosen] and layout.basis is Basis.FIRST and is_alike  # A tie at nothing.

    cause = _no_vertices(layout)
    if (rivals := [*filter(is_rival, pairs)]) or cause:
        best = sorted(pairs if cause else [chosen, *rivals], key=lambda pair: -sharing[pair])
        shared = [pair for pair in best[:3] if sharing[pair]]  # Nothing speaks for the others.
        options = [columns_option(p, layout.names) for p in dict.fromkeys([*shared, chosen])][:2]
        cause = cause or f"columns {chosen[0]} and {chosen[1]} are not the only ones like vertices"
        unsure = [] if layout.is_sure or layout.header else ["header=True (--header)"]
        unsure += ["delimiter= (--delimiter)"] * (layout.sample.delimiter == BLANKS)
        choice = f"{' or '.join(options) if shared else COLUMNS} if each row is one edge"
        raise layout.refusal(cause, choice, *unsure, OTHER_SHAPES)


def _sharing(pair: Pair, layout: Layout, rows: Rows) -> float:
    """Unrelated columns share values too, but make loops or repeats, or only count the rows."""
    i, j = pair
    if j >= len(rows.profiles) or min(len(rows.profiles[k].hashes) for k in pair) < 2:
        return 0
    edges = [frozenset((row.fields[i], row.fields[j])) for row in layout.body if row.fields[j:]]
    counters = ([*map(str, range(n, n + max(len(edges), 8)))] for n in (0, 1))
    has_loop = rows.profiles[j].met_columns & (1 << i | sum(1 << k for k in layout.columns))
    is_untidy = has_loop or len({*edges}) < len(edges) or column_of(layout.body, i) in counters
    return rows.profiles[i].jaccard(rows.profiles[j]) * (_UNTIDY if is_untidy else 1)


def _no_vertices(layout: Layout) -> str | None:
    """Why the chosen columns hold something else, if their names or their cells show it."""
    names = [name.lower() for name in layout.chosen_names]
    if names == ["size", "count"]:
        return "size,count starts a clique distribution, for read_distribution (--distribution)"
    if names == ["id", "label"]:
        return "Id and Label start a table of vertices, for attributes= (--attributes), not edges"
    for name in filter(is_quantity, layout.chosen_names):
        return f"the column {shown(name)} would be read as vertices"
    first, second = (column_of(layout.body, i) for i in layout.columns)
    is_wide = width_of(layout.body) > 2
    for cell in fractions(first) + fractions(second) if is_wide or not {*first} & {*second} else ():
        return f"{shown(cell)} would be read as a vertex"
    if is_wide and (first == second or {*first} == {*second} == {"0", "1"}):
        return "the first two columns would make only loops, or only the vertices 0 and 1"
    return None


def check_one_numbering(layout: Layout, rows: Rows) -> None:
    if layout.basis is Basis.FIRST and len(names := layout.chosen_names) == 2 and not rows.texts:
        first, second = (rows.values[rows.uses(i)] for i in (0, 1))
        has_loop = bool((rows.ends[:, 0] == rows.ends[:, 1]).any())
        if column_names.may_be_numbered_apart(names, first, second, has_loop):
            cause = f"{shown(names[0])} and {shown(names[1])} may be numbered apart"
            option = columns_option(layout.columns, layout.names)
            raise layout.refusal(cause, f"{option} if both number the same vertices", OTHER_SHAPES)


def check_widths(layout: Layout, rows: Rows) -> None:
    """Rows may differ in last values that can be neither vertices nor parts of their names."""
    by_line = sorted((line, width) for width, line in rows.widths.items())
    remedies = COLUMNS, "delimiter= (--delimiter)", OTHER_SHAPES
    if layout.names and layout.basis is not Basis.GIVEN:
        for line, width in (each for each in by_line if each[1] > len(layout.names)):
            cause = f"{width} fields where the header has {len(layout.names)}"
            raise layout.refusal(cause, *remedies, line=line)
    elif by_line[1:] and layout.basis is not Basis.GIVEN and min(rows.widths) > 1:
        are_numbers = all(map(is_number, rows.texts))
        for extra in rows.profiles[min(rows.widths) :]:
            n_fractions = extra.n_numbers - extra.n_integers
            if extra.n_integers if are_numbers else n_fractions < extra.n_filled:
                cause = f"{by_line[1][1]} fields where line {by_line[0][0]} has {by_line[0][1]}"
                raise layout.refusal(cause, *remedies, line=by_line[1][0])
    if rows.first_incomplete:
        line, fields = rows.first_incomplete
        cause = f"an edge needs two vertices, but this has {shown(', '.join(fields))}"
        whole = "a whole file; header=True (--header) or # for a title; separator= (--separator)"
        raise layout.refusal(cause, whole, *remedies, line=line)
