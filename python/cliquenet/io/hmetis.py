"""Reads hMETIS: the numbers of groups and vertices, then the members of a group on each line."""

from itertools import islice

from cliquenet.io._numbered import NumberedLines
from cliquenet.io._parsed import require_count, vertex_count, whole_number
from cliquenet.io._source import Source, fault
from cliquenet.network import Network, simplified
from cliquenet.network.interop.groups import from_memberships
from cliquenet.network.interop.raw import WeightChoice, as_ends


def parse(source: Source, weights: WeightChoice) -> Network:
    lines = NumberedLines(source)
    rows = lines.words("%#")
    first, header = next(rows, (1, []))
    if len(header) < 2 or header[2:] not in ([], ["0"], ["1"], ["10"], ["11"]):
        raise fault(first, "expected 'GROUPS VERTICES', and perhaps the code 1, 10 or 11")
    n_groups = vertex_count(header[0], first)
    lines.declare(n_vertices := vertex_count(header[1], first))
    weighs_vertices, weighs_groups = divmod(int(header[2]) if header[2:] else 0, 10)
    groups = [
        [lines.index(word, line) for word in words[weighs_groups:]]
        for line, words in islice(rows, n_groups)
    ]
    rest = [whole_number(words[0], line, "a weight") for line, words in rows]
    n_declared = n_groups + weighs_vertices * n_vertices
    require_count(n_declared, len(groups) + len(rest), "rows", first)
    memberships = as_ends([(i, v) for i, group in enumerate(groups) for v in group])
    raw = from_memberships(memberships, lines.vertices).noting(n_weights=weighs_groups * n_groups)
    return simplified(raw._replace(attributes={"weight": rest} if rest else {}))
