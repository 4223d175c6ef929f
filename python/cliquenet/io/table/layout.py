"""What was decided about a table."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from cliquenet.errors import FormatError
from cliquenet.io.table.sample import Row, Sample
from cliquenet.network.interop.column_names import Pair

NOWHERE = 2**32  # Past every column and line.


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
