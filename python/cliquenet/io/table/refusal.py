"""The one refusal of a table: the rule that it breaks, how its rows were split, and the options."""

from collections.abc import Sequence

from cliquenet.errors import FormatError
from cliquenet.io._source import fault, shown
from cliquenet.network.interop.column_names import Pair

HEADER = "header=True (--header) or header=False (--no-header) for the first row"
DELIMITER = "delimiter= (--delimiter), or quotation marks around a name that holds it"
COLUMNS = "columns= (--columns) for the two vertex columns"
EXACT = "exact_labels=True (--exact-labels) to take the labels as they stand"
SEPARATOR = "separator= (--separator) if a cell lists several vertices"
OTHER_SHAPES = "format='groups', 'adjlist' (adjacency list), 'memberships' or 'matrix' (--format)"

_MOST_CHARACTERS = 290  # With the file's name, four lines.


def refusal(
    rows: Sequence[tuple[int, list[str]]], line: int, cause: str, *remedies: str
) -> FormatError:
    """`rows` are the first of the table, each with its line. As many are shown as fit."""
    splits = [
        f"line {number} as [{', '.join(map(shown, fields[:6]))}{', …' * (len(fields) > 6)}]"
        for number, fields in rows[:3]
    ]
    text = f"{cause}. Settle it with {'; '.join(remedies)}"
    while splits and len(f"{text}. Read {', '.join(splits)}") > _MOST_CHARACTERS:
        splits.pop()
    return fault(line, f"{text}. Read {', '.join(splits)}" if splits else text)


def columns_option(columns: Pair, names: Sequence[str] = ()) -> str:
    """By name, where both have one that is theirs alone and that a shell can take."""
    picked = tuple(name for i in columns for name in names[i : i + 1])
    lowered = [name.lower() for name in names]
    is_plain = (n[:1].isalpha() and n.isprintable() and {*n}.isdisjoint(",'\\") for n in picked)
    if len(picked) == 2 and all(is_plain) and all(lowered.count(n.lower()) == 1 for n in picked):
        return f"columns={picked} (--columns '{','.join(picked)}')"
    return f"columns={columns} (--columns {columns[0]},{columns[1]})"
