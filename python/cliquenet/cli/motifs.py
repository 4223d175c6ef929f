"""`cliquenet motifs`: the small connected subgraphs of one network."""

import csv
import sys
from typing import Annotated

import typer

import cliquenet as cn
from cliquenet._support.json import to_json
from cliquenet.cli import options
from cliquenet.cli.reading import File, Reading
from cliquenet.experiments.results.export import require_fit_for_csv
from cliquenet.network import names_of


def motifs(
    file: File,
    *,
    per_vertex: Annotated[
        bool, typer.Option("--per-vertex", help="Count each vertex's 15 orbits instead.")
    ] = False,
    reading: Reading,
    threads: options.Threads = None,
    json: options.Json = False,
) -> None:
    """Count the motifs on three and four vertices, and print motif,count rows."""
    network = reading.network(file)
    table = csv.writer(sys.stdout, lineterminator="\n")
    if per_vertex:
        orbits = cn.orbit_counts(network, threads)
        rows = zip(names_of(network), orbits, strict=True)
        if json:
            typer.echo(to_json({"orbit_counts": list(rows)}), nl=False)
        else:
            require_fit_for_csv(network.labels or ())
            table.writerow(["vertex", *(f"orbit_{i}" for i in range(orbits.shape[1]))])
            table.writerows([name, *counts.tolist()] for name, counts in rows)
    elif json:
        typer.echo(to_json(cn.motif_counts(network, threads)), nl=False)
    else:
        table.writerows([("motif", "count"), *cn.motif_counts(network, threads).items()])
