"""Reads graph6 and sparse6, McKay's codes of one graph in a line, at six bits to a character.

They are decoded a block at a time, since networkx would spend hundreds of bytes on each edge.
"""

import re
from collections.abc import Iterator
from math import comb

import numpy as np
from numpy.typing import NDArray

from cliquenet.io._parsed import require_count, vertex_count
from cliquenet.io._source import Source, fault
from cliquenet.network import Network, simplified
from cliquenet.network.interop.raw import Ends, RawGraph, WeightChoice, as_ends

_LINE = re.compile(r"\s*(?:>>(?:graph6|sparse6)<<)?(:?)(~~[?-~]{6}|~[?-~]{3}|[?-}])([?-~]*+)\s*")
_UNITS_PER_BLOCK = 2**13


def parse(source: Source, weights: WeightChoice) -> Network:
    text = source.text()
    line = _LINE.match(text)
    if line is None or line.end() < len(text):
        if line and re.search(r"[\r\n]", text[line.end(3) : line.end()]):
            raise fault(2, "a second graph starts here; give each its own file")
        raise fault(1, "this is neither graph6 nor sparse6; pass format= (--format)")
    is_sparse, size, data = line.groups()
    digits = size[{1: 0, 4: 1, 8: 2}[len(size)] :]
    n = vertex_count(str(sum((ord(c) - 63) << 6 * i for i, c in enumerate(digits[::-1]))), 1)
    if not is_sparse:
        require_count((comb(n, 2) + 5) // 6, len(data), "characters", 1)
    blocks = (_sparse if is_sparse else _dense)(data, n)
    return simplified(RawGraph(np.concatenate([as_ends([]), *blocks]), n, range(n)), weights)


def _units(data: str, n_bits: int) -> Iterator[NDArray[np.uint8]]:
    """Blocks of bits, a unit in each row. Bits that fill no last unit are padding."""
    step = n_bits * _UNITS_PER_BLOCK
    for start in range(0, len(data), step):
        codes = np.frombuffer(data[start : start + step].encode(), np.uint8) - np.uint8(63)
        bits = np.unpackbits(codes).reshape(-1, 8)[:, 2:].ravel()
        yield bits[: len(bits) - len(bits) % n_bits].reshape(-1, n_bits)


def _dense(data: str, n: int) -> Iterator[Ends]:
    """A bit for each pair u < v, ordered by v and then u."""
    starts = np.cumsum(np.arange(n + 1)) - np.arange(n + 1)
    n_passed = 0
    for bits in _units(data, 1):
        places = n_passed + np.flatnonzero(bits)
        upper = np.searchsorted(starts, places, "right") - 1
        yield as_ends(np.column_stack([places - starts[upper], upper])[upper < n])
        n_passed += len(bits)


def _sparse(data: str, n: int) -> Iterator[Ends]:
    """Each unit adds a bit to v and gives an x. If x > v then v becomes x, and else x joins v."""
    n_bits = max(1, (n - 1).bit_length())
    v = 0
    for units in _units(data, 1 + n_bits):
        x = units[:, 1:] @ (1 << np.arange(n_bits - 1, -1, -1))
        steps = np.cumsum(units[:, 0], dtype=np.int64)
        jumps = np.maximum.accumulate(np.append(v, x - steps))
        current = jumps[:-1] + steps
        yield as_ends(np.column_stack([x, current])[(x <= current) & (current < n)])
        v = jumps[-1] + steps[-1:].sum()
