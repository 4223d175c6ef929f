"""`cliquenet generate`."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Annotated, Any, NamedTuple

import typer

import cliquenet as cn
from cliquenet._support.frozen import FrozenDict
from cliquenet._support.json import to_json
from cliquenet._support.paths import archive_of
from cliquenet._support.threads import threads_at_most
from cliquenet.cli import models, options, streaming
from cliquenet.cli.delivery import Outputs, deliver, sent
from cliquenet.cli.reading import Reading
from cliquenet.models.common import distribution_of
from cliquenet.models.lookalikes import Plan
from cliquenet.models.registry import named

Shuffle = Annotated[
    bool,
    typer.Option(
        "--shuffle", help="Number the vertices at random, in place of their order or their labels."
    ),
]
Part = Annotated[
    str | None,
    typer.Option(metavar="I/N", help="Lookalike: write only share I of N, counting from 1."),
]

# A line of the summary, for each generator whose `info` has the keys that it names.
_DIAGNOSTICS = {
    "proposals": "{proposals:,}; {n_accepted:,} moves were accepted",
    "moved": "{share_moved:.1%} of the edges",
    "triangles": "{share_moved_in_triangles:.1%} of the edges in triangles moved",
    "landings": "{n_landings:,} on the exact cliques, {n_missed_landings:,} missed",
    "sizes": "held exact at every step: {exact_sizes}",
    "limit": "{n_over_limit:,} proposals were too costly to judge",
    "strengths": "off by {strength_error:.1%} of their mean, with {n_weight_classes} classes",
    "reversed": "{share_reversed:.1%} of the arcs",
    "degrees": "exact, the largest {max_degree}",
    "regrown": "{share_regrown:.1%} of the edges",
}


def generate(
    *,
    source: models.Source,
    outputs: Outputs,
    shuffle: Shuffle = False,
    part: Part = None,
    seed: options.Seed = None,
    choice: models.Choice,
    reading: Reading,
    threads: options.Threads = None,
    json: options.Json = False,
) -> None:
    """Make a random network with exactly the given cliques.

    Prints its size, its seed, and the result of recounting the cliques from its edges.

    \b
      cliquenet generate --alpha 2.6 --cliques 100000 --seed 1 -o net.txt
      cliquenet generate --like real.gml --model surrogate -o null.graphml
      cliquenet generate --sizes 12:1,6:400 --shuffle -o net.clq --truth cliques.txt
      cliquenet generate --sizes 3:200,2:500 --model configuration --degrees k.txt
      cliquenet generate --like real.gml --model lookalike --scale 1e6 -o big.txt
    """
    outputs.check([source.like, source.distribution, choice.degrees, reading.attributes])
    to_stderr = outputs.take_stdout()
    is_whole = shuffle or outputs.truth is not None or named(choice.model).generator != cn.lookalike
    streamed = None if is_whole or not streaming.can_stream(outputs.output) else outputs.output
    share = streaming.Part() if part is None else streaming.Part.parsed(part)
    if part is not None and (streamed is None or seed is None):
        raise ValueError(
            f"--part needs --model lookalike, one --seed for all parts, and -o as "
            f"{streaming.EXTENSIONS}, without --shuffle or --truth"
        )
    if part is not None and archive_of(streamed or "") == ".zip":
        raise ValueError("--part cannot write .zip, since those do not join; use .gz, .bz2 or .xz")
    with threads_at_most(threads):
        job = models.job_of(source, choice, reading, threads)
        if streamed is None:
            made = _built(job, named(choice.model).keeps_labels, outputs, shuffle, seed, threads)
        else:
            made = _streamed(Plan.of(job.source, job.options["scale"], seed), streamed, share)

    typer.echo(_as_json(made) if json else _as_text(made), nl=False, err=to_stderr)
    if outputs.output is None and not json:
        typer.echo("note: the network was not saved; pass -o FILE", err=True)


class _Made(NamedTuple):
    network: cn.Network | Plan
    recount: cn.CliqueDistribution | None
    why_none: str = "this model does not keep the cliques"
    notes: Mapping[str, str] = FrozenDict()


def _built(
    job: models.Job,
    keeps_labels: bool | None,
    outputs: Outputs,
    shuffle: bool,
    seed: int | None,
    threads: int | None,
) -> _Made:
    if isinstance(job.source, cn.Network) and keeps_labels and not shuffle:
        outputs.check_labels(job.source)
    network = job.generator(job.source, **job.options, rng=seed)
    if shuffle:
        network = network.without_labels().shuffled(network.info["seed"])
    target = _target(job, network.info["seed"])
    deliver(network, target, outputs, threads)
    return _Made(network, target)


def _streamed(plan: Plan, name: str, part: streaming.Part) -> _Made:
    notes = {"checked": streaming.checked_on_trial(plan)}
    if part.n_parts > 1:
        share = part.share(plan.n_edges)
        notes["part"] = f"{part.number} of {part.n_parts}, with {len(share)} of the edges"
    with sent(name, streaming.pieces(plan, name, part)):
        return _Made(plan, None, "it was streamed", notes)


def _target(job: models.Job, seed: int) -> cn.CliqueDistribution | None:
    if not job.keeps_cliques:
        return None
    is_real = isinstance(job.source, cn.Network)
    sizes = cn.clique_distribution(job.source) if is_real else distribution_of(job.source, seed)
    return cn.CliqueDistribution(
        {size: job.options.get("scale", 1) * n for size, n in sizes.items()}
    )


def _as_json(made: _Made) -> str:
    network, recount = made.network, made.recount
    return to_json(
        {
            "n_vertices": network.n_vertices,
            "n_edges": network.n_edges,
            "n_cliques": None if recount is None else recount.n_cliques,
            "seed": network.info["seed"],
            "exact": recount is not None,
            "recount": recount,
            **made.notes,
            "info": network.info,
        }
    )


def _as_text(made: _Made) -> str:
    network, recount = made.network, made.recount
    facts = {
        "vertices": network.n_vertices,
        "edges": network.n_edges,
        "seed": network.info["seed"],
        "recount": f"none: {made.why_none}",
        **made.notes,
        **_diagnostics(network.info),
    }
    if recount is not None:
        facts["recount"] = (
            f"exact: {recount.n_cliques} maximal cliques, "
            f"the largest of size {max(recount, default=0)}"
        )
    return "".join(f"{name:10}{value}\n" for name, value in facts.items())


def _diagnostics(info: Mapping[str, Any]) -> dict[str, str]:
    lines = {}
    for name, line in _DIAGNOSTICS.items():
        with suppress(KeyError):
            lines[name] = line.format_map(info)
    if not info.get("can_move", True):
        lines["moved"] += "; no chain can move this network, so it has only been relabelled"
    return lines
