"""Holds the first row and the widths of the rows against the whole file."""

from itertools import permutations

import numpy as np

from cliquenet.io._labels import as_integers, is_number
from cliquenet.io._source import shown
from cliquenet.io.table import hints
from cliquenet.io.table.layout import Basis, Layout
from cliquenet.io.table.rows import Rows


def check_first_row(layout: Layout, rows: Rows) -> None:
    """The names in a header are no vertices, and those in an edge are unlikely to stand alone."""
    top = layout.top
    if top.is_sure or not len(rows.ends):
        return
    if top.header_row:
        for name in set(layout.chosen_names).intersection(rows.texts):
            raise hints.header_or_edge(top.header_row, f"{shown(name)} is a vertex further down")
        return
    names = [top.body[0].fields[i] for i in layout.columns]
    names = ["0"] if names == ["0", "1"] else names
    has_them = np.isin(rows.ends, rows.ends[0, : len(names)]).any(axis=1)
    if (rows.ends[has_them] == rows.ends[0]).all():
        listed = " or ".join(map(shown, names))
        raise hints.header_or_edge(top.body[0], f"no other row has {listed}")


def check_size_row(layout: Layout, rows: Rows) -> None:
    """Some programs write N and E above the edges, which they may list from both ends."""
    first, n_edges = layout.top.body[0], rows.n_rows - 1
    sizes = as_integers(first.fields) if len(first.fields) < 4 and layout.columns == (0, 1) else []
    for (i, n), (_, e) in permutations(enumerate(sizes or ()), 2):
        # In a file that is cut short, E is the only number past N.
        is_beyond = i == 0 and e > max(n + 1, n_edges) and (rows.values > n).sum() == 1
        is_count = e in (n_edges, n_edges / 2) or (is_beyond and n < 2 * n_edges)
        if i < 2 and is_count and 2 < len(np.unique(rows.ends[1:])) <= n:
            raise hints.size_or_edge(layout.top)


def check_complete(layout: Layout, rows: Rows) -> None:
    if rows.first_incomplete:
        raise hints.incomplete_row(*rows.first_incomplete, layout)


def check_widths(layout: Layout, rows: Rows) -> None:
    """Rows may differ in last values that can be neither vertices nor parts of their names."""
    if layout.basis is Basis.GIVEN:
        return
    if layout.names and not (layout.top.is_comment and layout.basis is Basis.FIRST):
        if max(rows.widths, default=0) > len(layout.names):
            raise hints.wider_than_header(rows.widths, layout)
    elif len(rows.widths) > 1:
        are_numbers = all(map(is_number, rows.texts))
        for extra in rows.profiles[min(rows.widths) :]:
            n_fractions = extra.n_numbers - extra.n_integers
            if extra.n_integers if are_numbers else n_fractions < extra.n_filled:
                raise hints.uneven_rows(rows.widths, layout, are_numbers)
