"""Writes CSV and TSV, with the header that Gephi and networkx look for."""

import csv
from itertools import filterfalse

from cliquenet._support.cells import csv_cell, is_formula
from cliquenet.io._labels import is_grouped_number
from cliquenet.io.table.declarations import EXACT_LABELS, ISOLATED, TEXT_LABELS
from cliquenet.io.writers._labels import integer_words, refuse_any, unmistakable_texts
from cliquenet.io.writers._rows import (
    Parts,
    Rows,
    Words,
    isolated_comment,
    isolated_vertices,
    weight_slot,
)
from cliquenet.network import Network, names_of
from cliquenet.network.interop.doubtful_labels import packed_list, twins

_PLACE = "a table"


def parts(network: Network, delimiter: str = ",") -> Parts:
    words, cells, marks = table_cells(network)
    yield f"source{delimiter}target{weight_slot(network, delimiter + 'weight')}\n{marks}"
    pattern = "{}" + delimiter + "{}" + weight_slot(network, delimiter + "{}")
    yield Rows(network, pattern + "\n", cells)
    yield from (isolated_comment(str(words[v])) for v in isolated_vertices(network))


def table_cells(network: Network, has_our_header: bool = True) -> tuple[Words, Words, str]:
    """The labels, their cells, and the comments that a reader needs to take them as they are.

    Only below the header source,target is a quoted label never taken for a list.
    """
    if (words := integer_words(names_of(network))) is not None:
        return words, words, ""
    texts = unmistakable_texts(names_of(network), _PLACE)
    longest = csv.field_size_limit() - len(ISOLATED)
    refuse_any(texts, lambda text: len(text) > longest, _PLACE, "it is too long")
    unusual = list(filterfalse(str.isalnum, texts))
    refuse_any(unusual, is_formula, _PLACE, "a spreadsheet would evaluate it")
    refuse_any(unusual, lambda text: text != text.strip(), _PLACE, "it has white space at an end")
    is_exact = twins(texts) or (not has_our_header and packed_list(texts))
    needed = {TEXT_LABELS: any(map(is_grouped_number, unusual)), EXACT_LABELS: is_exact}
    return texts, list(map(csv_cell, texts)), "".join(f"{m}\n" for m in needed if needed[m])
