"""Runs the core's reader over a whole table, and holds what it has collected."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cliquenet import _core
from cliquenet._core import Pairing
from cliquenet.io.table.declarations import Declarations, declarations_in
from cliquenet.io.table.options import Options
from cliquenet.io.table.sample import NOWHERE, Layout, Line
from cliquenet.network.interop.column_names import MAX_COLUMNS, weight_column
from cliquenet.network.interop.raw import Ends


class WeightColumn(NamedTuple):
    values: NDArray[np.float64]  # If they are kept: up to the last pair that has one.
    n_given: int
    n_zeros: int
    first_missing: int  # The line of the first empty cell, or 0.
    first_fault: tuple[int, str] | None  # A cell that is no number, or may group thousands.


class Profile(NamedTuple):
    """What a column of the whole file holds."""

    n_filled: int
    n_integers: int
    n_numbers: int
    met_columns: int  # A bit for each earlier column that equals this one in some row.
    hashes: NDArray[np.uint64]  # Of its distinct values: all, or as many of the smallest as fit.

    @property
    def is_numeric(self) -> bool:
        return 2 * self.n_numbers > self.n_filled

    def jaccard(self, other: "Profile") -> float:
        both = self.hashes, other.hashes
        ends = [hashes[-1] for hashes in both if len(hashes) == _core.PROFILE_SAMPLE_SIZE]
        bound = min(ends, default=np.uint64(2**64 - 1))
        a, b = (hashes[hashes <= bound] for hashes in both)
        n_shared = len(np.intersect1d(a, b, assume_unique=True))
        return n_shared / max(len(a) + len(b) - n_shared, 1)


@dataclass
class Rows:
    ends: Ends  # Positions in `values`. For groups, the first of the two is the row's number.
    values: NDArray[np.int64]  # Each distinct cell: its integer, or -1 - i for the i-th text.
    texts: list[str]
    text_lines: NDArray[np.uint64]  # Where each first stands without quotation marks, or at all.
    text_is_bare: NDArray[np.uint8]
    comments: list[Line]
    declared: Declarations
    widths: dict[int, int]  # The first line with each number of fields.
    profiles: list[Profile]
    first_incomplete: tuple[int, list[str]] | None
    n_rows: int
    weights: WeightColumn
    are_arcs: NDArray[np.uint8]  # Up to the last pair of which a column of types says so.

    def cells(self) -> list[str]:
        """The distinct cells as text, in the order in which they first appear."""
        if len(self.texts) == len(self.values):
            return self.texts
        return [self.texts[~value] if value < 0 else str(value) for value in self.values.tolist()]

    def uses(self, column: int) -> NDArray[np.bool_]:
        """For each distinct cell, whether it stands in the first or the second vertex column."""
        is_used = np.zeros(len(self.values), bool)
        for start in range(0, len(self.ends), 2**16):  # NumPy widens indices to 64 bits.
            is_used[self.ends[start : start + 2**16, column]] = True
        return is_used

    def side(self, column: int) -> "Rows":
        """With only the cells that stand in one of the two vertex columns, and no pairs."""
        values = self.values[self.uses(column)]
        kept = ~values[values < 0]
        values[values < 0] = ~np.arange(len(kept))
        return replace(
            self,
            ends=self.ends[:0],
            values=values,
            texts=[self.texts[i] for i in kept.tolist()],
            text_lines=self.text_lines[kept],
            text_is_bare=self.text_is_bare[kept],
        )

    def info(self, layout: Layout) -> dict[str, Any]:
        """What was decided."""
        return {
            "delimiter": layout.sample.delimiter,
            "header": tuple(layout.names) or None,
            "columns": layout.columns,
            "n_columns": max(self.widths, default=2),
            "skipped_lines": tuple(row.line for row in layout.skipped),
        }


def read_rows(
    pieces: Iterable[bytes], layout: Layout, options: Options, kind: Pairing = Pairing.PAIR
) -> Rows:
    names, header = [name.lower() for name in layout.names], layout.header
    has_choice = len(names) > 2 or any(len(row.fields) > 2 for row in layout.body)
    weights = (layout.weights, weight_column(names), max(layout.columns) + 1)
    reader = _core.TableReader(
        layout.sample.dialect,
        _core.TableLayout(
            kind,
            layout.line + bool(header),
            layout.columns,
            header=header.fields if header else [],
            header_is_quoted=bool(header and header.is_quoted),
            weight_column=next(column for column in weights if column is not None),
            keeps_weights=layout.weights is not None,
            type_column=names.index("type") if "type" in names else NOWHERE,
            separator=options.separator or "",
            profiled=(NOWHERE if layout.is_settled else 0 if has_choice else 2, MAX_COLUMNS),
        ),
    )
    rest = b""  # A row whose quoted cell runs on into the next piece.
    for piece in pieces:
        text = rest + piece
        rest = text[reader.read(text, False) :]
    reader.read(rest, True)
    found = reader.take()
    found["profiles"] = [Profile(*profile) for profile in found["profiles"]]
    found["weights"] = WeightColumn(*found["weights"])
    declared = declarations_in(found["comments"])
    declared.has_exact_labels |= bool(options.exact_labels)
    return Rows(**found, declared=declared)
