"""Where the rows of a table start, and which line names its columns.

A row or a comment that names a pair is the header, below any titles. So is a row of words above
numbers. A first row whose labels recur is an edge. Any other is refused.
"""

from collections.abc import Sequence
from itertools import permutations

import numpy as np

from cliquenet.io._labels import MISSING_VALUES, as_integers, is_number, stem_of
from cliquenet.io._source import shown
from cliquenet.io.table.declarations import declarations_in
from cliquenet.io.table.options import HEADER, OTHER_SHAPES, Options
from cliquenet.io.table.rows import Rows
from cliquenet.io.table.sample import BLANKS, Layout, Row, Sample, column_of, width_of
from cliquenet.network.interop.column_names import (
    MAX_COLUMNS,
    named_pairs,
    names_ends,
    names_membership,
)

_MAX_TITLES = 20


def find_header(sample: Sample, options: Options, is_csv: bool = False) -> Layout:
    rows, wanted = sample.rows, options.names
    positions = [column for column in options.columns or () if isinstance(column, int)]
    for n, row in enumerate(rows[:_MAX_TITLES] if options.header is not False else ()):
        is_sure = bool(names_ends(row.fields)) or _has_all(row, wanted) or heads_memberships(row)
        if is_sure or is_header(rows[n:], positions):
            return Layout(sample, rows[n + 1 :], row, is_sure or bool(options.header), rows[:n])
        if not _is_title(row, rows[n + 1 :]):
            break
    comment = _comment_above(sample)
    if comment and (_has_all(comment, wanted) if wanted else named_pairs(comment.fields)):
        return Layout(sample, rows, comment)
    n = next((i for i, row in enumerate(rows) if sum(map(bool, row.fields)) > 1), 0)
    if options.header or (wanted and options.header is None):
        return Layout(sample, rows[n + 1 :], rows[n], skipped=rows[:n])
    if n > 2 or not all(row.fields[0].isdecimal() for row in rows[:n]):
        n = 0  # Only N and E, each on a line, may stand above rows with no header.
    layout = Layout(sample, rows[n:], is_sure=options.header is False, skipped=rows[:n])
    if not (layout.is_sure or n) and _is_like_pandas(rows) and (is_csv or sample.delimiter == ","):
        raise layout.refusal("0,1 may be an edge, or the header that pandas writes", HEADER)
    return layout


def heads_memberships(row: Row | None) -> bool:
    """Whether it is the header that cliquenet writes above them."""
    return row is not None and sorted(map(str.lower, row.fields)) == ["group", "member"]


def is_header(rows: Sequence[Row], positions: Sequence[int] = ()) -> bool:
    names = rows[0].fields[:MAX_COLUMNS]
    body = [row for row in rows if row.fields != rows[0].fields]  # Joined files repeat it.
    below = [column_of(body, i) for i in range(len(names))]
    pairs = named_pairs(names)
    ends = positions or (pairs[0] if pairs else [i for i, name in enumerate(names) if name][:2])
    own = {name for i in ends for name in names[i : i + 1]}
    labels = {cell for i in ends for cell in column_of(body, i)}
    if len(ends) < 2:
        return False
    has_row_names = not names[0] and len({*below[0]}) == len(body) > 0
    if has_row_names or (own == {"0", "1"} and labels and not any(map(is_number, labels))):
        return True  # As pandas and R write them.
    if own & labels or any(map(is_number, own)):
        return False
    # BRCA1 and BRCA2 above TP53 are no names, though gene1 and gene2 are.
    is_pair = bool(pairs and body) and {*map(_shape, own)}.isdisjoint(map(_shape, labels))
    words = [name for name in own if stem_of(name) == name]  # user1 and item1 are vertices.
    is_known = any(names_membership(*two) for two in permutations(words, 2))
    return is_pair or is_known or any(map(is_word_above_numbers, names, below))


def is_word_above_numbers(name: str, cells: list[str]) -> bool:
    values = [cell for cell in cells if cell.lower() not in MISSING_VALUES]
    is_word = name[:1].isalpha() and name.lower() not in MISSING_VALUES
    return is_word and bool(values) and all(map(is_number, values))


def _shape(text: str) -> tuple[bool, ...]:
    return len(text) > 1, text.isupper(), text.islower(), stem_of(text) == text, " " in text


def _has_all(row: Row, wanted: set[str]) -> bool:
    return bool(wanted) and wanted <= {name.lower() for name in row.fields}


def _is_title(row: Row, below: Sequence[Row]) -> bool:
    is_prose = len(row.fields) != width_of(below[1:]) and not any(map(is_number, row.fields[:1]))
    return sum(map(bool, row.fields)) == 1 or is_prose


def _is_like_pandas(rows: Sequence[Row]) -> bool:
    """It calls unnamed columns 0, 1, 2 …, and columns that were added to those have words."""
    names = rows[0].fields[:MAX_COLUMNS]
    return (names[:2] == ["0", "1"] and not rows[0].has_data) and all(
        name == str(i) or not (is_number(name) or name in column_of(rows[1:], i))
        for i, name in enumerate(names)
    )


def _comment_above(sample: Sample) -> Row | None:
    """The one directly above the rows, if it has as many fields."""
    line, width = sample.rows[0].line - 1, width_of(sample.rows)
    text = dict(sample.comments).get(line, "").lstrip("#% ")
    if line in declarations_in(sample.comments).lines:
        return None
    for mark in (None,) if sample.delimiter == BLANKS else (sample.delimiter, None):
        cells = [cell.strip(' "') for cell in text.split(mark)]
        if len(cells) == width or (mark and cells[width:]):  # The last cells may all be empty.
            return Row(line, cells)
    return None


def check_first_row(layout: Layout, rows: Rows) -> None:
    """The names in a header are no vertices, and those in an edge do not stand alone."""
    if layout.is_sure or rows.n_rows < 2 - bool(layout.header):
        return
    if layout.header:
        for name in set(layout.chosen_names).intersection(rows.texts):
            raise layout.refusal(f"{shown(name)} in the header is also a vertex", HEADER)
        return
    labels = [cell for i in layout.columns for cell in layout.body[0].fields[i : i + 1]]
    if all(map(is_number, labels)):
        is_path = column_of(layout.body, 0)[1:] == column_of(layout.body, 1)[:-1]
        if is_path or layout.sample.delimiter == BLANKS or not _is_like_pandas(layout.body):
            return
        labels = ["0"]
    stems = {stem_of(label) for label in labels} - {*labels}
    below = {stem_of(cell) for i in layout.columns for cell in column_of(layout.body[1:], i)}
    if stems & below - {""} and not (named_pairs(labels) and min(map(len, stems)) > 1):
        return  # Numbered like the rest: P1 above P3, though user1 and user2 may be names.
    has_them = np.isin(rows.ends, rows.ends[:1, : len(labels)]).any(axis=1)
    if (rows.ends[has_them] == rows.ends[:1]).all():
        cause = f"no other row has {' or '.join(map(shown, labels))}, so this may be a header"
        raise layout.refusal(cause, HEADER)


def check_size_row(layout: Layout, rows: Rows) -> None:
    """Some programs write N and E above the edges, which they may list from both ends."""
    if layout.is_sure or layout.header or layout.columns != (0, 1):
        return
    first, n_edges = layout.body[0].fields, rows.n_rows - 1
    for (i, n), (_, e) in permutations(enumerate(as_integers(first[:4]) or ()), 2):
        # In a file that is cut short, E is the only number past N.
        is_beyond = i == 0 and e > max(n + 1, n_edges) and (rows.values > n).sum() == 1
        is_count = e in (n_edges, n_edges / 2) or (is_beyond and n < 2 * n_edges)
        if i < 2 and len(first) < 4 and is_count and 2 < len(np.unique(rows.ends[1:])) <= n:
            cause = "this may be an edge, or the numbers of vertices and edges"
            raise layout.refusal(cause, HEADER, "format='metis' (--format metis)", OTHER_SHAPES)
