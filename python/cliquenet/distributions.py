"""Distributions of maximal clique sizes: exact counts, and the paper's scale-free law."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cliquenet._support.checks import finite, integer
from cliquenet._support.random import RngLike, seed_of
from cliquenet._support.resources import load_scipy
from cliquenet._support.tables import Table, Tabular

_MAX_CUTOFF = 2**23  # One clique of this size has 35 trillion edges.


class CliqueDistribution(Tabular, Mapping[int, int]):
    """How many maximal cliques there are of each size: an immutable mapping without zero counts.

    It is empty only for the graph without vertices; no generator takes an empty one.

    Parameters
    ----------
    counts
        The number of cliques, by size.

    Raises
    ------
    TypeError
        If `counts` is no mapping of whole numbers.
    ValueError
        If a size is below 1, a count is below 0, or there is no clique.

    Examples
    --------
    >>> sizes = CliqueDistribution({3: 20, 2: 50, 4: 0})
    >>> sizes, sizes.n_cliques
    (CliqueDistribution({2: 50, 3: 20}), 70)
    """

    __slots__ = ("_counts",)

    def __init__(self, counts: Mapping[int, int]) -> None:
        if not hasattr(counts, "items"):
            raise TypeError(
                f"counts must map each clique size to a count, not {counts!r:.60}; "
                "CliqueDistribution.from_sizes takes a list of sizes"
            )
        checked = {
            integer("a clique size", size, 1): integer(f"the count of size {size}", count, 0)
            for size, count in counts.items()
        }
        self._counts = {size: count for size, count in sorted(checked.items()) if count}
        if not self._counts:
            raise ValueError(f"the clique distribution {dict(counts)!r} is empty")

    @classmethod
    def from_sizes(cls, sizes: Iterable[int]) -> CliqueDistribution:
        """Count a list with one size for each clique.

        Parameters
        ----------
        sizes
            Whole numbers of at least 1.

        Raises
        ------
        ValueError
            If there is no size, or one below 1.

        Examples
        --------
        >>> CliqueDistribution.from_sizes([3, 2, 2])
        CliqueDistribution({2: 2, 3: 1})
        """
        if isinstance(sizes, Mapping):
            raise TypeError(f"sizes must be a list; CliqueDistribution takes {sizes!r:.60} itself")
        return cls(Counter(sizes))

    @property
    def n_cliques(self) -> int:
        """M, the number of cliques of all sizes."""
        return sum(self._counts.values())

    def __getitem__(self, size: int) -> int:
        return self._counts[size]

    def __iter__(self) -> Iterator[int]:
        return iter(self._counts)

    def __len__(self) -> int:
        return len(self._counts)

    def __hash__(self) -> int:
        return hash(tuple(self._counts.items()))

    def __repr__(self) -> str:
        return f"CliqueDistribution({self._counts})"

    def __reduce__(self) -> tuple[Any, ...]:
        return counted, (self._counts,)

    def _table(self) -> Table:
        rows = [(str(size), f"{count:,}") for size, count in self.items()]
        return Table(("size", "count"), rows, n_text_columns=0)


def counted(counts: dict[int, int]) -> CliqueDistribution:
    """Wrap the result of a census, which is sorted and valid, and empty for the empty graph."""
    distribution = object.__new__(CliqueDistribution)
    distribution._counts = counts
    return distribution


@dataclass(frozen=True)
class ScaleFree:
    """The law P(S) ∝ S^-alpha for the sizes S = 2 … cutoff of `n_cliques` cliques.

    The cut-off is the largest size whose own expected count would be at least 1.

    Parameters
    ----------
    alpha
        The exponent, above 1.
    n_cliques
        M, the number of cliques.

    Raises
    ------
    TypeError, ValueError
        If either is no number in its range, or the cut-off is too large for any network.

    Examples
    --------
    >>> law = ScaleFree(alpha=2.6, n_cliques=10_000)
    >>> law.cutoff, round(law.discarded, 5), law.sample(rng=1).n_cliques
    (54, 0.00341, 10000)
    """

    alpha: float
    n_cliques: int
    cutoff: int = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        alpha = finite("alpha", self.alpha)
        if alpha <= 1:
            raise ValueError(f"alpha must be greater than 1, not {self.alpha}")
        n_cliques = integer("n_cliques", self.n_cliques, 1, 2**53)
        object.__setattr__(self, "alpha", alpha)
        object.__setattr__(self, "n_cliques", n_cliques)
        object.__setattr__(self, "cutoff", self._find_cutoff())

    @property
    def discarded(self) -> float:
        """The share of the uncut law that lies beyond the cut-off."""
        load_scipy("special")
        from scipy.special import zeta

        tail = float(zeta(self.alpha, self.cutoff + 1))
        return tail / float(zeta(self.alpha, 2)) if tail > 0 else 0.0

    def expected(self) -> CliqueDistribution:
        """The expected counts, rounded by largest remainder so that they total `n_cliques`.

        Examples
        --------
        >>> ScaleFree(3, 20).expected()
        CliqueDistribution({2: 14, 3: 4, 4: 2})
        """
        # In integers, the shares add up exactly however large n_cliques is.
        weights = [int(math.ldexp(weight, 128)) for weight in self._weights(self.cutoff).tolist()]
        total = sum(weights)
        shares = [divmod(weight * self.n_cliques, total) for weight in weights]
        counts = [whole for whole, _ in shares]
        by_remainder = sorted(range(len(shares)), key=lambda i: -shares[i][1])
        for i in by_remainder[: self.n_cliques - sum(counts)]:
            counts[i] += 1
        return _from_size_two(counts)

    def sample(self, rng: RngLike = None) -> CliqueDistribution:
        """One multinomial draw of `n_cliques` cliques, in time proportional to the cut-off.

        Examples
        --------
        >>> ScaleFree(2.6, 1000).sample(rng=1).n_cliques
        1000
        """
        weights = self._weights(self.cutoff)
        # NumPy keeps the streams of a RandomState, unlike a Generator's, the same in every version.
        # But it counts in a C long, which has 32 bits on Windows.
        kind = np.random.RandomState if self.n_cliques < 2**31 else np.random.Generator
        generator = kind(np.random.PCG64(seed_of(rng)))
        return _from_size_two(
            generator.multinomial(self.n_cliques, weights / weights.sum()).tolist()
        )

    def _weights(self, largest: int) -> NDArray[np.float64]:
        # Relative to size 2, so that a steep law does not underflow to all zeros.
        return (np.arange(2, largest + 1, dtype=np.float64) / 2) ** -self.alpha

    def _find_cutoff(self) -> int:
        largest = 128
        while largest <= _MAX_CUTOFF:
            weights = self._weights(largest)
            n_sizes = int(np.count_nonzero(self.n_cliques * weights >= np.cumsum(weights)))
            if n_sizes < len(weights):
                return n_sizes + 1
            largest *= 4
        raise ValueError(f"{self} is too large: its cliques would exceed {_MAX_CUTOFF:,} vertices")


def _from_size_two(counts: list[int]) -> CliqueDistribution:
    return counted({size: count for size, count in enumerate(counts, start=2) if count})
