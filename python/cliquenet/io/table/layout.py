"""What was decided about a table."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from cliquenet.io.table.names import Pair
from cliquenet.io.table.sample import Row


class Top(NamedTuple):
    body: list[Row]  # The sample's rows below the header.
    header: Row | None = None
    is_comment: bool = False  # Whether the header is one.
    is_sure: bool = True  # If not, the labels of the whole file must bear this reading out.
    skipped: Sequence[Row] = ()  # Titles, or the numbers of vertices and edges.

    @property
    def header_row(self) -> Row | None:
        """The header, unless it is a comment."""
        return None if self.is_comment else self.header


class Basis(Enum):
    """Why these columns."""

    GIVEN = auto()  # By an option, or by the format.
    NAMED = auto()  # The header calls them Source and Target, or the like.
    PAIRED = auto()  # Their names are alike but for one word.
    FIRST = auto()  # They are the first two.


@dataclass(frozen=True)
class Layout:
    delimiter: str
    top: Top
    names: list[str]  # One for each column, or none.
    columns: Pair
    basis: Basis

    @property
    def line(self) -> int:
        """That of the header, or else of the first row."""
        return next((row.line for row in (self.top.header, *self.top.body[:1]) if row), 0)

    @property
    def is_settled(self) -> bool:
        return self.basis in (Basis.GIVEN, Basis.NAMED)

    @property
    def chosen_names(self) -> list[str]:
        return [self.names[i] for i in self.columns if i < len(self.names)]
