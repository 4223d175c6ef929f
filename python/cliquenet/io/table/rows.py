"""Runs the core's reader over a whole table, and holds what it has collected."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cliquenet import _core
from cliquenet._core import Pairing
from cliquenet.io._parsed import Ends
from cliquenet.io.table.layout import Layout
from cliquenet.io.table.names import MAX_COLUMNS
from cliquenet.io.table.sample import Comment, Sample, closed_quotes

_NO_COLUMN = 2**32


class Sharing(NamedTuple):
    jaccard: float
    n_values: float  # In either of the two columns.

    @property
    def n_shared(self) -> float:
        return self.jaccard * self.n_values


NO_SHARING = Sharing(0, 0)


class Profile(NamedTuple):
    """What a column of the whole file holds."""

    n_filled: int
    n_integers: int
    n_numbers: int
    hashes: NDArray[np.uint64]  # Of its distinct values: all, or as many of the smallest as fit.

    @property
    def is_numeric(self) -> bool:
        return 2 * self.n_numbers > self.n_filled

    def sharing(self, other: "Profile") -> Sharing:
        both = self.hashes, other.hashes
        ends = [hashes[-1] for hashes in both if len(hashes) == _core.PROFILE_SAMPLE_SIZE]
        bound = min(ends, default=np.uint64(2**64 - 1))
        a, b = (hashes[hashes <= bound] for hashes in both)
        n_shared = len(np.intersect1d(a, b, assume_unique=True))
        n_values = len(a) + len(b) - n_shared
        return Sharing(n_shared / max(n_values, 1), n_values * 2**64 / float(bound))


@dataclass
class Rows:
    ends: Ends  # Positions in `values`. For groups, the first of the two is the row's number.
    values: NDArray[np.int64]  # Each distinct cell: its integer, or -1 - i for the i-th text.
    texts: list[str]
    text_lines: NDArray[np.uint64]  # Where each first stands without quotation marks, or at all.
    text_is_bare: NDArray[np.uint8]
    comments: list[Comment]
    widths: dict[int, int]  # The first line with each number of fields.
    profiles: list[Profile]
    first_incomplete: tuple[int, list[str]] | None
    n_rows: int
    n_weights: int
    n_directions: int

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

    def has_loop(self) -> bool:
        return bool((self.ends[:, 0] == self.ends[:, 1]).any())

    def has_repeat(self) -> bool:
        pairs = np.sort(self.ends.view(np.uint64), axis=None)
        return bool((pairs[1:] == pairs[:-1]).any())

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
            "delimiter": layout.delimiter,
            "header": tuple(layout.names) or None,
            "columns": layout.columns,
            "n_columns": max(self.widths, default=2),
            "skipped_lines": tuple(row.line for row in layout.top.skipped),
        }


def read_rows(
    pieces: Iterable[bytes], sample: Sample, layout: Layout, kind: Pairing = Pairing.PAIR
) -> Rows:
    top, names = layout.top, [name.lower() for name in layout.names]
    header = top.header_row
    has_choice = len(names) > 2 or any(len(row.fields) > 2 for row in top.body)
    reader = _core.TableReader(
        sample.dialect,
        _core.TableLayout(
            kind,
            layout.line + bool(header),
            layout.columns,
            header=header.fields if header else [],
            header_is_quoted=bool(header and header.is_quoted),
            weight_column=names.index("weight") if "weight" in names else max(layout.columns) + 1,
            type_column=names.index("type") if "type" in names else _NO_COLUMN,
            profiled=(0, 0) if layout.is_settled else (0 if has_choice else 2, MAX_COLUMNS),
        ),
    )
    rest = b""  # A row whose quoted cell runs on into the next piece.
    with closed_quotes():
        for piece in pieces:
            text = rest + piece
            rest = text[reader.read(text, False) :]
        reader.read(rest, True)
    found = reader.take()
    return Rows(**{**found, "profiles": [Profile(*profile) for profile in found["profiles"]]})
