"""Writes the formats whose edges join the numbers 1 … N: DIMACS, METIS, Matrix Market and Pajek."""

import re

from cliquenet import _core
from cliquenet.io.writers._labels import (
    integer_words,
    numbered_from_one,
    refuse_characters,
    unmistakable_texts,
)
from cliquenet.io.writers._rows import Parts, Rows, weight_slot
from cliquenet.network import Network, names_of

# Pajek has no escapes, and each reader has made up its own.
_NOT_LITERAL = re.compile(r'["\\\r\n\x85\u2028\u2029]|&#\d+;')


def dimacs(network: Network) -> Parts:
    numbered = numbered_from_one(network.without_directions(), "DIMACS")
    yield f"p edge {network.n_vertices} {network.n_edges}\n"
    yield Rows(numbered, "e {} {}\n", range(1, network.n_vertices + 1))


def metis(network: Network) -> Parts:
    """The neighbours of vertex i are on line i, which is empty if it has none."""
    numbered = numbered_from_one(network.without_directions(), "METIS")
    yield f"{network.n_vertices} {network.n_edges}\n"
    yield Rows(numbered, "{} {}\n", range(1, network.n_vertices + 1), _core.RowKind.neighbours)


def matrix_market(network: Network) -> Parts:
    """A symmetric matrix lists only what lies below its diagonal."""
    numbered = numbered_from_one(network, "Matrix Market")
    n = network.n_vertices
    field = "pattern" if network.weights is None else "real"
    symmetry = "general" if network.is_directed else "symmetric"
    yield f"%%MatrixMarket matrix coordinate {field} {symmetry}\n"
    yield f"{n} {n} {network.n_edges if network._arcs is None else len(network._arcs)}\n"
    yield Rows(
        numbered,
        "{} {}" + weight_slot(network, " {}") + "\n",
        range(1, n + 1),
        _core.RowKind.edges_downward,
    )


def pajek(network: Network) -> Parts:
    words = integer_words(names_of(network))
    if words is None:
        words = unmistakable_texts(names_of(network), "Pajek")
        cause = "it has a quotation mark, a backslash, a line break or a character reference"
        refuse_characters(words, _NOT_LITERAL, "Pajek", cause)
    yield f"*Vertices {network.n_vertices}\n"
    yield from (f'{number} "{word}"\n' for number, word in enumerate(words, 1))
    yield "*Arcs\n" if network.is_directed else "*Edges\n"
    yield Rows(
        network, "{} {}" + weight_slot(network, " {}") + "\n", range(1, network.n_vertices + 1)
    )
