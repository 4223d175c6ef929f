"""The first rows of a table, and the layout that is decided from them."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import islice
from typing import NamedTuple, TypeAlias

from cliquenet import _core
from cliquenet.errors import FormatError
from cliquenet.io._labels import as_integer, is_grouped_number, is_number
from cliquenet.io._source import Source
from cliquenet.io.table.options import Options, refusal
from cliquenet.network.interop.column_names import Pair

BLANKS = " "  # As a delimiter: any run of white space.
WHOLE = 2**62  # As the size of a sample.

Line: TypeAlias = tuple[int, str]

_BYTES_PER_ROW = 2**9
_SEP_LINE = re.compile(r'"?sep=([^"\r\n])"?[\s,;]*\Z')
NOWHERE = 2**32  # Past every column and line.


class Row(NamedTuple):
    line: int
    fields: list[str]
    is_quoted: bool = False
    has_data: bool = False  # Whether networkx wrote a dict after the fields.


@dataclass(frozen=True)
class Sample:
    dialect: _core.Dialect
    rows: list[Row]
    comments: list[Line]

    @property
    def delimiter(self) -> str:
        return self.dialect.delimiter

    def refusal(self, line: int, cause: str, *remedies: str) -> FormatError:
        return refusal([(row.line, row.fields) for row in self.rows[:3]], line, cause, *remedies)

    def require_rows(self) -> None:
        if not self.rows:
            raise FormatError(
                "the file is empty, or all comments; if its vertices start with # or %, pass "
                "hashtags=True (--hashtags)"
            )


def column_of(rows: Sequence[Row], column: int) -> list[str]:
    return [row.fields[column] for row in rows if column < len(row.fields) and row.fields[column]]


def width_of(rows: Sequence[Row]) -> int:
    return max((len(row.fields) for row in rows), default=0)


def fractions(cells: list[str]) -> list[str]:
    """Those of a column of numbers. 1,400 may be whole."""
    numbers = [*filter(is_number, cells)]
    marked = [c for c in numbers if re.search(r"[.,]|[eE]-", c) and not is_grouped_number(c)]
    return [c for c in marked if as_integer(c) is None] if 2 * len(numbers) > len(cells) else []


def sample_of(
    source: Source,
    options: Options,
    choose_delimiter: Callable[[Iterable[Line]], str],
    is_literal: bool = False,
    size: int = 1000,
) -> Sample:
    """So many rows, and so many fields of each."""
    hashtags, n_bytes = bool(options.hashtags), size * _BYTES_PER_ROW
    while True:  # Until the sample reaches past the comments, however long they are.
        head, is_whole = source.head(n_bytes)
        lines = [*islice(_lines(head, hashtags), 4)]
        if is_whole or len(lines) > 3:
            break
        n_bytes = 2 * len(head)
    declared = _SEP_LINE.match(lines[0][1]) if lines else None
    given = options.delimiter or (declared and declared[1])
    delimiter = given or choose_delimiter(_without_separator(head, hashtags, options.separator))
    dialect = _core.Dialect(delimiter, is_literal, hashtags)
    found = dialect.split(head, is_whole, size, size)
    rows = [Row(line, fields, *rest) for line, fields, _, *rest in found if fields]
    comments = [(line, comment) for line, _, comment, _, _ in found if comment]
    return Sample(dialect, [r for r in rows if not declared or r.line > lines[0][0]], comments)


def _without_separator(head: bytes, hashtags: bool, mark: str | None) -> Iterable[Line]:
    """It stands within cells, and is the delimiter too only if it stands beside quoted ones."""
    if not mark:
        return _lines(head, hashtags)
    lines = [*_lines(head, hashtags)]
    outside = "\n".join(re.sub(r'"[^"]*"', '"', text) for _, text in lines)
    is_both = f'"{mark}' in outside or f'{mark}"' in outside
    return lines if is_both else [(number, text.replace(mark, "_")) for number, text in lines]


def _lines(head: bytes, hashtags: bool) -> Iterator[Line]:
    """Those that are neither blank nor comments."""
    comment = rb"[#%](?![^\s#%])" if hashtags else rb"[#%]"
    return (
        (number, line[:10_000].decode(errors="ignore").strip(" \ufeff"))
        for number, line in enumerate(head.splitlines(), 1)
        if line.strip() and not re.match(comment, line.lstrip())
    )


class Basis(Enum):
    """Why these columns."""

    GIVEN = auto()  # By an option, or by the format.
    NAMED_FIRST = auto()  # The header names them as a pair, and they come first.
    NAMED = auto()
    FIRST = auto()


@dataclass(frozen=True)
class Layout:
    sample: Sample
    body: list[Row]  # The sample's rows below the header.
    header: Row | None = None
    is_sure: bool = True  # If not, the labels of the whole file must bear the first row out.
    skipped: Sequence[Row] = ()  # Titles, or the numbers of vertices and edges.
    names: Sequence[str] = ()  # One for each column, or none.
    columns: Pair = (0, 1)
    basis: Basis = Basis.GIVEN
    weights: int | None = None  # Their column, if they are kept.
    has_lists: bool = False  # Then `columns` is a range, and rows have any length.

    @property
    def line(self) -> int:
        """That of the header, or else of the first row."""
        return next((row.line for row in (self.header, *self.body[:1]) if row), NOWHERE)

    @property
    def is_settled(self) -> bool:
        return self.basis in (Basis.GIVEN, Basis.NAMED_FIRST)

    @property
    def chosen_names(self) -> list[str]:
        return [self.names[i] for i in self.columns if i < len(self.names)]

    def refusal(self, cause: str, *remedies: str, line: int | None = None) -> FormatError:
        return self.sample.refusal(line or self.line, cause, *remedies)
