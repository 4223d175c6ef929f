"""`cliquenet stats` and `cliquenet motifs`: one network, measured."""

import csv
import sys
from dataclasses import asdict
from typing import Annotated

import typer

import cliquenet as cn
from cliquenet._support.json import to_json
from cliquenet.cli import options
from cliquenet.cli.reading import File, Reading
from cliquenet.experiments.results.export import require_fit_for_csv
from cliquenet.network import names_of


def stats(
    file: File,
    *,
    path_sources: options.PathSources = "auto",
    seed: Annotated[int, typer.Option(metavar="N", help="Picks the sampled sources.")] = 0,
    k_min: Annotated[
        int | None, typer.Option(metavar="K", help="Fit the degree exponent from this degree on.")
    ] = None,
    k_max: Annotated[
        int | None, typer.Option(metavar="K", help="The last degree of that fit.")
    ] = None,
    reading: Reading,
    threads: options.Threads = None,
    json: options.Json = False,
    progress: options.Progress = None,
) -> None:
    """Measure a network: clustering, paths, assortativity and more."""
    if k_min is None and k_max is not None:
        raise ValueError("--k-max needs --k-min")
    network = reading.network(file)
    fits = []
    if k_min is not None:
        fits.append(cn.degree_exponent(network, k_min, k_max))
        try:
            fits.insert(0, cn.degree_exponent(network, k_min, k_max, "slope"))
        except ValueError as error:
            typer.echo(f"note: no slope: {error}", err=True)
    sources = options.number_or_word(path_sources)
    found = cn.statistics(network, sources, seed, threads, options.shows_progress(progress))
    more = {"reciprocity": cn.reciprocity(network)} if network.is_directed else {}
    if network.weights is not None and network.weights.min(initial=0) < 0:
        more["balance"] = cn.balance(network)
    if json:
        exponents = {"degree_exponents": list(map(asdict, fits))} if fits else {}
        typer.echo(to_json(found.to_dict() | more | exponents), nl=False)
    else:
        typer.echo(
            "\n\n".join(map(str, [found, *fits, *(f"{k}: {x:.6g}" for k, x in more.items())]))
        )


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
    """Count the motifs on three and four vertices, or with --directed the triads."""
    network = reading.network(file, uses_directions=not per_vertex)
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
        return
    counts = cn.triad_census(network) if network.is_directed else cn.motif_counts(network, threads)
    if json:
        typer.echo(to_json(counts), nl=False)
    else:
        table.writerows([("motif", "count"), *counts.items()])
