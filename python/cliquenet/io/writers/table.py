"""Writes edge lists, CSV and TSV: an edge a line, with comments that say what the rows cannot."""

import csv
import re
from itertools import filterfalse

from cliquenet._support.tables import csv_cell, is_formula
from cliquenet.io._labels import is_grouped_number
from cliquenet.io.table.declarations import (
    DIRECTED,
    EXACT_LABELS,
    ISOLATED,
    SIGNATURE,
    TEXT_LABELS,
    WEIGHTED,
)
from cliquenet.io.writers._labels import (
    integer_words,
    look_like_integers,
    refuse_any,
    refuse_characters,
    texts_of,
    unmistakable_texts,
)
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

_LIST = "an edge list"
_NO_WORD = re.compile(r"[\s#]")
_TABLE = "a table"


def edge_list(network: Network) -> Parts:
    words = integer_words(names_of(network))
    needs_mark = False
    if words is None:
        words = texts_of(names_of(network), _LIST)
        refuse_characters(words, _NO_WORD, _LIST, "it has white space or #")
        refuse_any(words, lambda text: text[0] == "%", _LIST, "it starts with %")
        needs_mark = look_like_integers(words)
    yield SIGNATURE + "\n"
    yield f"{DIRECTED}\n" * network.is_directed
    yield weight_slot(network, WEIGHTED + "\n")
    if needs_mark:
        yield TEXT_LABELS + "\n"
    yield from (f"{ISOLATED}{words[v]}\n" for v in isolated_vertices(network))
    yield Rows(network, "{} {}" + weight_slot(network, " {}") + "\n", words)


def parts(network: Network, delimiter: str = ",") -> Parts:
    """With the header that Gephi and networkx look for."""
    words, cells, marks = table_cells(network)
    columns = {"source": "{}", "target": "{}", "weight": weight_slot(network, "{}")}
    columns["type"] = "Directed" * network.is_directed
    yield delimiter.join(name for name in columns if columns[name]) + f"\n{marks}"
    yield Rows(network, delimiter.join(filter(None, columns.values())) + "\n", cells)
    yield from (isolated_comment(str(words[v])) for v in isolated_vertices(network))


def table_cells(network: Network, has_our_header: bool = True) -> tuple[Words, Words, str]:
    """The labels, their cells, and the comments that a reader needs to take them as they are.

    Only below the header source,target is a quoted label never taken for a list.
    """
    if (words := integer_words(names_of(network))) is not None:
        return words, words, ""
    texts = unmistakable_texts(names_of(network), _TABLE)
    longest = csv.field_size_limit() - len(ISOLATED)
    refuse_any(texts, lambda text: len(text) > longest, _TABLE, "it is too long")
    unusual = list(filterfalse(str.isalnum, texts))
    refuse_any(unusual, is_formula, _TABLE, "a spreadsheet would evaluate it")
    refuse_any(unusual, lambda text: text != text.strip(), _TABLE, "it has white space at an end")
    is_exact = twins(texts) or (not has_our_header and packed_list(texts))
    needed = {TEXT_LABELS: any(map(is_grouped_number, unusual)), EXACT_LABELS: is_exact}
    return texts, list(map(csv_cell, texts)), "".join(f"{m}\n" for m in needed if needed[m])
