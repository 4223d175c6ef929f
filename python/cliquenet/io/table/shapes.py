"""Where a matrix has its names, and whether a table is shaped like one."""

from collections.abc import Sequence
from itertools import dropwhile
from typing import NamedTuple

from cliquenet.io._labels import MISSING_VALUES, is_number
from cliquenet.io.table.sample import Row
from cliquenet.network.interop.column_names import named_pairs


class Frame(NamedTuple):
    names: Sequence[str] | None  # Of the columns of entries.
    has_row_names: bool
    body: Sequence[Row]
    width: int


def frame_of(rows: Sequence[Row], header: bool | None = None) -> Frame:
    """Names are words. Numbers are names only beside an empty corner, or if `header` says so."""
    rows = [*dropwhile(lambda row: sum(map(bool, row.fields)) < 2, rows)] or rows  # Titles.
    first, below = rows[0].fields, rows[1:]
    has_corner = bool(below) and not first[0] and not _is_diagonal_empty(rows)
    is_short = bool(below) and len(first) + 1 == len(below[0].fields)  # As R writes it.
    if header is None:
        header = has_corner or is_short or not all(map(_is_entry, first[1:]))
    body = below if header else rows
    width = len(body[0].fields) if body else 0
    has_row_names = not all(_is_entry(row.fields[0]) for row in body)
    is_one_wider = [row.fields[0] for row in body] == first[1:]
    has_row_names |= header and (has_corner or is_short or is_one_wider)
    width -= has_row_names
    return Frame(first[-width:] if header else None, has_row_names, body, width)


def _is_entry(cell: str) -> bool:
    return not cell or is_number(cell) or cell.lower() in MISSING_VALUES


def _is_diagonal_empty(rows: Sequence[Row]) -> bool:
    return all(row.fields[i : i + 1] == [""] for i, row in enumerate(rows))


def is_matrix(rows: Sequence[Row]) -> bool:
    """Whether these first rows are a block of numbers that is square, or has a name in each row.

    Three edges with weights are square too, but have no symmetry and no empty diagonal.
    """
    frame = frame_of(rows)
    block = [row.fields[frame.has_row_names :] for row in frame.body]
    if len(block) < 2 or named_pairs(frame.names or ()):
        return False
    if not all(len(cells) == frame.width and all(map(_is_entry, cells)) for cells in block):
        return False
    names = [row.fields[0] for row in frame.body] if frame.has_row_names else []
    if len({*names}) == len(block) and not any(map(is_number, names)):
        return frame.width > 2 or (frame.width == 2 and bool(frame.names) and not rows[0].fields[0])
    is_symmetric = block == [*map(list, zip(*block, strict=True))]
    diagonal = {cell for i, cells in enumerate(block) for cell in cells[i : i + 1]}
    is_plain = is_symmetric or diagonal <= {"", "0"} or frame.width > 4
    return len(block) == frame.width > 2 and is_plain
