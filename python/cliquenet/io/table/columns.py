"""Holds a choice of vertex columns against the whole file.

The two ends of edges draw on one set of vertices, so their columns share values. A choice is
refused if another pair of columns shares its values nearly as well.
"""

import re
from itertools import combinations, zip_longest
from operator import eq

import numpy as np

from cliquenet.io._source import fault, shown
from cliquenet.io.table import hints
from cliquenet.io.table.layout import Basis, Layout
from cliquenet.io.table.names import Pair, is_attribute, is_row_number, named_pairs
from cliquenet.io.table.rows import NO_SHARING, Rows
from cliquenet.io.table.sample import column_of, counts_up, fractions, width_of

NEARLY = 0.75
FAR_BETTER = 2


def check_columns(layout: Layout, rows: Rows) -> None:
    # Under our own header, a label may hold anything.
    if layout.basis is not Basis.GIVEN and layout.names != ["source", "target"]:
        _refuse_packed_cells(layout)
    if layout.is_settled:
        return
    chosen, usable = (min(layout.columns), max(layout.columns)), usable_columns(layout, rows)
    profiles, is_guess = rows.profiles, layout.basis is Basis.FIRST
    pairs = [*combinations([i for i in range(len(profiles)) if i in usable or i in chosen], 2)]
    sharing = {(i, j): profiles[i].sharing(profiles[j]) for i, j in pairs}
    cells = [*zip_longest(*(row.fields[: len(profiles)] for row in layout.top.body), fillvalue="")]
    index = {p: 0 if _is_chance(p, cells, layout, rows) else sharing[p].jaccard for p in pairs}
    own = index.get(chosen, 0)

    def is_rival(pair: Pair, ratio: float) -> bool:
        n_numeric = sum(profiles[i].is_numeric for i in pair)
        if not index[pair]:  # A tie at nothing, in which only like columns could be a pair.
            return not own and is_guess and n_numeric != 1
        is_close = index[pair] >= ratio * own
        if {*pair} & {*chosen}:
            return is_close or not n_numeric  # Names are never shared by chance.
        if is_guess or pair != (0, 1):
            return is_close and is_guess
        # A named pair, such as age_1 and age_2, may only describe the vertices before it.
        shares_more = sharing[pair].n_shared > sharing.get(chosen, NO_SHARING).n_shared
        return is_close or shares_more or not n_numeric

    rivals = [pair for pair in pairs if pair != chosen and is_rival(pair, NEARLY)]
    if rivals and _is_simple_by_design(rows):
        rivals = [pair for pair in rivals if is_rival(pair, FAR_BETTER)]
    # For the hint, what may be chance still counts a little.
    sharing = {p: s if index[p] else s._replace(jaccard=s.jaccard / 3) for p, s in sharing.items()}
    if len(named := named_pairs(layout.names)) > 1:
        raise hints.doubtful_columns("the header names several pairs", named, sharing, layout)
    if cause := _no_vertices(layout):
        raise hints.doubtful_columns(cause, [*combinations(usable, 2)], sharing, layout)
    if rivals:
        cause = f"columns {chosen[0]} and {chosen[1]} are not the only ones that look like vertices"
        raise hints.doubtful_columns(cause, [chosen, *rivals], sharing, layout)


def usable_columns(layout: Layout, rows: Rows) -> list[int]:
    """Those of text or of varying whole numbers that the header calls nothing else."""
    is_prose = layout.top.is_comment and layout.basis is not Basis.PAIRED
    excused = {
        i
        for i, name in enumerate([] if is_prose else layout.names)
        if is_attribute(name, is_extra=i > 1) or (is_row_number(name) if name else i == 0)
    }
    return [
        i
        for i, profile in enumerate(rows.profiles)
        if len(profile.hashes) > profile.is_numeric
        and not (i in excused or fractions(column_of(layout.top.body, i)))
    ]


def _is_chance(pair: Pair, cells: list[tuple[str, ...]], layout: Layout, rows: Rows) -> bool:
    """Whether what the two columns share says nothing about vertices."""
    chosen = {*pair} & {*layout.columns}
    first, second = (cells[i] if i < len(cells) else () for i in pair)
    if len(chosen) != 1 and sum(map(eq, first, second)) > 1 + len(first) / 10:
        return True  # Flags and scores are often equal, and the ends of an edge seldom.
    if layout.basis is Basis.FIRST and len(chosen) == 2:
        is_path, is_wide = first[1:] == second[:-1], len(rows.profiles) > 2 * rows.n_rows
        if is_wide or ((counts_up(first) or counts_up(second)) and not is_path):
            return True
    return any(len(rows.profiles[i].hashes) == 1 for i in chosen)


def _is_simple_by_design(rows: Rows) -> bool:
    """Whether the pairs have no loop and no repeat, where unrelated columns would have many.

    Or would have any, if the smaller number always comes first.
    """
    if rows.has_loop() or rows.has_repeat():
        return False
    n_rows, counts = len(rows.ends), (np.bincount(column) for column in rows.ends.T)
    first, second = (float(n @ (n - 1)) for n in counts)  # Ordered pairs of rows with one value.
    n_expected = first * second / max(2 * n_rows * (n_rows - 1), 1)
    is_ordered = n_rows >= 20 and not rows.texts and (np.diff(rows.values[rows.ends]) > 0).all()
    return n_expected > (0 if is_ordered else 10)


def _no_vertices(layout: Layout) -> str | None:
    """Why the chosen columns hold something else, if their names or their cells show it."""
    for name in filter(is_attribute, layout.chosen_names):
        return f"the column {shown(name)} would be read as vertices"
    first, second = (column_of(layout.top.body, i) for i in layout.columns)
    has_others, share_none = width_of(layout.top.body) > 2, {*first}.isdisjoint(second)
    for cell in fractions(first) + fractions(second) if has_others or share_none else ():
        return f"{shown(cell)} would be read as a vertex"
    if has_others and {*first} == {*second} == {"0", "1"}:
        return "the only vertices would be 0 and 1"
    return None


def _refuse_packed_cells(layout: Layout) -> None:
    first, second = ({*column_of(layout.top.body, i)} for i in layout.columns)
    parts = {part.strip(" ()[]") for cell in second for part in re.split("[,;|]", cell)}
    if len(parts & {cell.strip("()[]") for cell in first}) > 2 * len(first & second) + 1:
        raise fault(layout.line, f"{hints.PACKED_CELLS}; {hints.ANY_COLUMNS}")
