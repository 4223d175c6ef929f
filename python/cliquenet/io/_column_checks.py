"""Where no header names the vertex columns, they are a guess. These checks refuse a bad one."""

from collections.abc import Sequence

from cliquenet.io._labels import as_integers, is_number
from cliquenet.io._records import Record, column_of
from cliquenet.io._source import fault, shown

COLUMNS_HINT = "name the two vertex columns with columns= (--columns), such as 0,1"

_ATTRIBUTE_NAMES = {"weight", "score", "type", "t", "time", "timestamp", "date", "year"}
MIN_EVIDENCE = 8  # Rows or values. Fewer can form any pattern by chance.


def refuse_attribute_names(names: Sequence[str], ends: tuple[int, int], line: int) -> None:
    for name in (names[i] for i in ends if i < len(names)):
        if name.lower() in _ATTRIBUTE_NAMES:
            raise fault(line, f"the column {shown(name)} would be read as vertices; {COLUMNS_HINT}")


def refuse_numbers_beyond(body: Sequence[Record], ends: tuple[int, int], has_header: bool) -> None:
    """Integers in a third column are usually weights, but can look more like vertices."""
    first, second, third = (column_of(body, i) for i in (*ends, ends[1] + 1))
    if len(third) < len(body) or len(set(third)) < 2 or not as_integers(third):
        return
    if len(body) >= MIN_EVIDENCE and _numbers_rows(first, second):
        cause = "the first column may number the rows"
    elif _overlap(second, third) > max(0.25, 4 * _overlap(first, second)) or (
        has_header and set(second) & set(third) and not set(first) & {*second, *third}
    ):
        cause = "the second and third columns share values, so the first may be a time or an id"
    elif as_integers(first) and not any(map(is_number, second)) and set(first) & set(third):
        cause = "the first and third columns share values, so the second may be a type"
    else:
        return
    raise fault(body[0].line, f"{cause}; {COLUMNS_HINT}")


def _numbers_rows(column: list[str], partners: list[str]) -> bool:
    """Whether it counts up from 0 or 1, other than as the vertices along a path do."""
    counts_up = any(column == [str(start + i) for i in range(len(column))] for start in (0, 1))
    return counts_up and not is_path(column, partners)


def is_path(sources: list[str], targets: list[str]) -> bool:
    return targets[:-1] == sources[1:]


def _overlap(first: list[str], second: list[str]) -> float:
    shared = set(first) & set(second)
    return len(shared) / len({*first, *second}) if len(shared) >= MIN_EVIDENCE else 0


def refuse_text_beyond(body: Sequence[Record], ends: tuple[int, int], bare: bool) -> None:
    """Text in a third column may be a vertex, or part of the name of one."""
    sources, targets = (set(column_of(body, i)) for i in ends)
    if all(map(is_number, sources | targets)):
        return
    for row in body:
        words = [field for field in row.fields[ends[1] + 1 :] if field and not is_number(field)]
        if words and bare:
            raise fault(
                row.line,
                "more than two words, so a name may contain a space; quote it, pass delimiter= "
                f"(--delimiter), or {COLUMNS_HINT}",
            )
        if words and not sources & targets:
            raise fault(row.line, f"{shown(words[0])} could be a vertex too; {COLUMNS_HINT}")
