"""Which character separates the fields."""

import re
from collections.abc import Iterable
from itertools import islice

from cliquenet.errors import FormatError
from cliquenet.io._labels import is_number
from cliquenet.io.table.options import refusal
from cliquenet.io.table.sample import BLANKS, Line
from cliquenet.network.interop.column_names import names_ends

_OPAQUE = re.compile(r'"[^"]*"|(?<=\s)\{(?:\}|[\'"]).*')  # Quoted, or a dict from networkx.


def edge_delimiter(head: Iterable[Line]) -> str:
    """The one that yields a known header or two numbers; or else the first that most lines have."""
    lines = {number: _OPAQUE.sub("0", text).strip() for number, text in islice(head, 100)}
    texts = [text for text in lines.values() if not text.isalnum()]  # Titles and counts are mute.
    splits = {mark: [_cells(text, mark) for text in texts] for mark in "\t;, |"}
    for mark, rows in splits.items():
        if mark != BLANKS and any(map(names_ends, rows[:20])):
            return mark
    marks = [m for m, rows in splits.items() if 2 * sum(len(r) > 1 for r in rows) >= len(rows) > 0]
    for mark in marks:
        starts = [row[:2] for row in splits[mark][len(texts) > 1 :]]
        if all(len(two) == 2 and all(map(is_number, filter(None, two))) for two in starts):
            return mark
    best, *others = marks or [BLANKS]
    for mark in (mark for mark in others if len({*map(len, splits[mark])}) == 1):
        if (best, mark) == ("\t", BLANKS) and not all(best in text for text in texts):
            return BLANKS
        # The best mark may be part of the names, as in URLs, or of a later cell, as in 0,5.
        is_late = best != "\t" and all(best not in "".join(row[:2]) for row in splits[mark])
        if not _shares(splits[best]) and (_shares(splits[mark]) or is_late or best == BLANKS):
            raise _either(lines, min(lines), mark, best)
    return best


def list_delimiter(head: Iterable[Line], usual: str | None = None) -> str:
    """A row of one name has none, so this is the first mark that any line has."""
    lines = {number: _OPAQUE.sub("0", text) for number, text in head}
    marked = {mark: [n for n, text in lines.items() if mark in text] for mark in "\t;,| "}
    best = next(
        (mark for mark in "\t;,|" if marked[mark] or mark == usual == "\t"), usual or BLANKS
    )
    if usual == "," and best == "\t" and len(marked[usual]) > len(marked[best]):
        return usual
    for number in marked[best] if best == ";" else ():
        if re.search(r",\S", lines[number]):  # Not that of 'Smith, J'.
            raise _either(lines, number, ",", best)
    if best == "|" and marked[BLANKS]:  # Some ids hold bars, as some names hold spaces.
        raise _either(lines, marked[best][0], best, BLANKS)
    if best in ";," and not usual and len(marked[best]) < len({*marked[BLANKS]} - {*marked[best]}):
        raise _either(lines, marked[best][0], BLANKS, best)
    return best


def _either(lines: dict[int, str], line: int, *marks: str) -> FormatError:
    options = " or ".join(f"delimiter={mark!r} (--delimiter {mark!r})" for mark in marks)
    cause = f"both {marks[0]!r} and {marks[1]!r} could separate fields"
    return refusal([(line, _cells(lines[line], mark)) for mark in marks], line, cause, options)


def _cells(text: str, mark: str) -> list[str]:
    return text.split() if mark == BLANKS else [cell.strip() for cell in text.split(mark)]


def _shares(rows: list[list[str]]) -> bool:
    """Whether the first two columns have a value in common."""
    return not {row[0] for row in rows if row[1:]}.isdisjoint(row[1] for row in rows if row[1:])
