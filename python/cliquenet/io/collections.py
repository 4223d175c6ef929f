"""`read_many`: several files, or one table whose rows belong to several networks."""

import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import PurePath
from typing import Any, BinaryIO

import numpy as np

from cliquenet._support.paths import FilePath, archive_of, name_of
from cliquenet.errors import FormatError
from cliquenet.io._formats import EDGE_TABLES, declared_format
from cliquenet.io._labels import as_integers
from cliquenet.io._source import Source, naming, opened
from cliquenet.io.networks import read, with_attributes
from cliquenet.io.table import columns, edges
from cliquenet.io.table.dialect import edge_delimiter
from cliquenet.io.table.header import find_header
from cliquenet.io.table.label_checks import check_labels
from cliquenet.io.table.options import COLUMNS, Options
from cliquenet.io.table.rows import read_rows
from cliquenet.io.table.sample import WHOLE, sample_of
from cliquenet.network import Network, simplified
from cliquenet.network.interop.column_names import is_quantity, named_pairs, names_membership
from cliquenet.network.interop.raw import RawGraph, as_ends


def read_many(
    files: FilePath | BinaryIO | Iterable[FilePath], *, by: str | int | None = None, **options: Any
) -> dict[str, Network]:
    """Read several networks, by name.

    Parameters
    ----------
    files
        Paths, whose names without extensions name the networks; or one table of edges.
    by
        For that table, the name or position of the column that tells its networks apart.
    **options
        As in `read`, for all of them.

    Examples
    --------
    >>> import io
    >>> table = io.BytesIO(b"class,source,target\\n1a,Ada,Bo\\n1b,Ada,Cy\\n1b,Cy,Di\\n")
    >>> read_many(table, by="class")
    {'1a': <Network with 2 vertices and 1 edges>, '1b': <Network with 3 vertices and 2 edges>}
    """
    paths: list[Any] = (
        [files] if isinstance(files, str | os.PathLike) or hasattr(files, "read") else [*files]
    )
    if by is None:
        return {name: read(path, **options) for name, path in named_files(paths).items()}
    if len(paths) != 1:
        raise ValueError(f"by (--by) divides one table, and not {len(paths)} files")
    keywords = "format", "encoding", "directed", "attributes", "progress"
    format, encoding, directed, attributes, progress = (options.pop(key, None) for key in keywords)
    given = Options(**options)
    with naming(name_of(paths[0])), opened(paths[0], encoding, bool(progress)) as source:
        if (
            declared_format(source.opening, source.member or name_of(paths[0]), format)
            not in EDGE_TABLES
        ):
            raise FormatError("by (--by) is for a table of edges")
        raws = _divided(source, given, by)
    networks = {name: simplified(raw, directed=directed or False) for name, raw in raws.items()}
    return {
        name: with_attributes(x, attributes, encoding, given.hashtags)
        for name, x in networks.items()
    }


def named_files(paths: list[Any]) -> dict[str, Any]:
    """By their whole paths, if two would have the same name."""
    texts = list(map(name_of, paths))
    stems = [PurePath(text[: len(text) - len(archive_of(text))]).stem for text in texts]
    if len(set(texts)) < len(texts):
        raise ValueError("a file is named twice, and would count as two networks")
    return dict(zip(stems if len(set(stems)) == len(stems) else texts, paths, strict=True))


def _divided(source: Source, options: Options, by: str | int) -> dict[str, RawGraph]:
    text, _ = source.head(WHOLE)
    sample = sample_of(source, options, edge_delimiter)
    sample.require_rows()
    found = find_header(sample, replace(options, columns=[by, *(options.columns or ())][:2]))
    found = replace(found, names=found.header.fields if found.header else ())
    place, names = columns.position(found, by), [*found.names] or [""] * len(found.body[0].fields)
    if options.columns is None:
        others = [
            i
            for i, name in enumerate(names)
            if i != place and not is_quantity(name) and options.weights not in (i, name)
        ]
        others = [*pairs[0]] if len(pairs := named_pairs(names)) == 1 else others
        if len(others) != 2 or names_membership(names[others[0]], names[others[1]]):
            raise found.refusal("the other columns are not just the two ends of edges", COLUMNS)
        options = replace(options, columns=others, header=found.header is not None)
    raw, _, layout, _ = edges.raw_table(source, options, False)
    if place in (*layout.columns, layout.weights):
        raise layout.refusal("one column cannot tell both the edges and their networks", COLUMNS)
    owners = read_rows(
        [text], replace(layout, columns=(place, layout.columns[1]), weights=None), options
    )
    if owners.first_incomplete:
        raise layout.refusal(
            "this row names no network", "a name in every row", line=owners.first_incomplete[0]
        )
    check_labels(owners.side(0), layout, are_groups=True)
    if owners.declared.isolated:
        raise FormatError("an isolated vertex belongs to no network; give it a loop in its own")
    order, cells = np.argsort(owners.ends[:, 0], kind="stable"), owners.cells()
    parts = (
        np.split(order, np.flatnonzero(np.diff(owners.ends[order, 0])) + 1) if len(order) else []
    )
    return {
        cells[owners.ends[rows[0], 0]]: _part(raw, rows)
        for rows in sorted(parts, key=lambda rows: rows[0])
    }


def _part(raw: RawGraph, rows: Any) -> RawGraph:
    """With the indices that it would have in a file of its own."""
    vertices, firsts, ends = np.unique(
        np.asarray(raw.links)[rows], return_index=True, return_inverse=True
    )
    texts = [str(raw.labels[v]) for v in vertices.tolist()]  # type: ignore[index]
    numbers = as_integers(texts)
    labels: list[Any] = numbers if numbers and len(set(numbers)) == len(texts) else texts
    order = np.argsort(labels if labels is numbers else firsts)
    weights, are_arcs = (
        x[rows] if isinstance(x, np.ndarray) else x for x in (raw.weights, raw.are_arcs)
    )
    sides = None if raw.sides is None else raw.sides[vertices[order]]
    own: Any = {"weights": weights, "are_arcs": are_arcs, "sides": sides}
    part = RawGraph(
        as_ends(np.argsort(order)[ends]), len(order), tuple(labels[i] for i in order), **own
    )
    return part.noting(n_weights=len(rows) * bool(raw.info["n_weights"]))
