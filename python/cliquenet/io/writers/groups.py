"""Writes a network's own groups: one to a line, as a table of memberships, or as HIF."""

import json
import numbers
from collections.abc import Iterator

import numpy as np

from cliquenet import _core
from cliquenet.io.table.declarations import EXACT_LABELS, GROUPS_SIGNATURE
from cliquenet.io.writers._labels import integer_words, refusal, texts_of, to_json
from cliquenet.io.writers._rows import Parts, isolated_comment, native_names
from cliquenet.io.writers.cliques import row_words
from cliquenet.io.writers.table import table_cells
from cliquenet.network import Network, names_of
from cliquenet.network.attributes import Attributes
from cliquenet.network.groups import Groups

_GROUPS_PER_PIECE = 2**12


def line_parts(network: Network, extension: str = "") -> Parts:
    groups = _groups(network)
    style, words, marks = row_words(network, extension)
    loners = [names_of(network)[v] for v in _in_no_group(network)]
    if extension != ".jsonl":
        if integer_words(names_of(network)) is None:
            texts_of(names_of(network), "a list of groups")
        yield f"{GROUPS_SIGNATURE}{'commas' if extension == '.csv' else 'tabs'}\n{marks}"
        yield _without_doubt(network)
        yield from (isolated_comment(str(label)) for label in loners)
    elif loners:
        raise ValueError(f"{loners[0]!r:.80} is in no group, and would be lost; write HIF (.hif)")
    names, ends = native_names(words), groups.ends()
    for i in range(0, len(ends), _GROUPS_PER_PIECE):
        start, block = ends[i] - groups.sizes[i], ends[i : i + _GROUPS_PER_PIECE]
        members = groups.members[start : block[-1]]
        yield _core.format_groups(members, (block - start).tolist(), style, names).decode()


def membership_parts(network: Network, extension: str = "") -> Parts:
    groups, mark = _groups(network), "\t" if extension in (".tsv", ".tab") else ","
    words, cells, marks = table_cells(network, has_our_header=False)
    yield f"group{mark}member\n{marks}"
    yield _without_doubt(network)
    for number, group in enumerate(groups.lists(), 1):
        yield "".join(f"{number}{mark}{cells[v]}\n" for v in group)
    yield from (isolated_comment(str(words[v])) for v in _in_no_group(network))


def hif_parts(network: Network, attributes: Attributes) -> Parts:
    groups, ids = _groups(network), list(map(to_json, names_of(network)))
    for label in (x for x in names_of(network) if not isinstance(x, str | numbers.Integral)):
        raise refusal(label, "HIF", "its ids are strings or integers")
    nodes = []
    for v, id in enumerate(ids):
        data = {name: values[v] for name, values in attributes.items() if values[v] is not None}
        nodes.append(
            f'{{"node": {id}, "attrs": {json.dumps(data)}}}' if data else f'{{"node": {id}}}'
        )
    yield (
        '{"network-type": "undirected",\n"nodes": [\n' + ",\n".join(nodes) + '\n],\n"incidences": ['
    )
    for number, group in enumerate(groups.lists()):
        yield "," * (number > 0) + ",".join(
            f'\n{{"edge": {number}, "node": {ids[v]}}}' for v in group
        )
    yield "\n]}\n"


def hif_objection(name: str, values: tuple[object, ...]) -> str | None:
    return "JSON has no infinity" if np.inf in values or -np.inf in values else None


def _without_doubt(network: Network) -> str:
    """Where no group has two members, a reader would suspect the wrong delimiter or columns."""
    return "" if network.n_edges else EXACT_LABELS + "\n"


def _groups(network: Network) -> Groups:
    if network._groups is None:
        raise ValueError(
            "cliquenet cannot write groups for a network that has none; write its edges in another "
            "format, or its cliques with write_cliques"
        )
    return network._groups


def _in_no_group(network: Network) -> Iterator[int]:
    counts = np.bincount(_groups(network).members, minlength=network.n_vertices)
    return iter(np.flatnonzero(counts == 0).tolist())
