"""The options that choose a model and its source, for `generate`, `ensemble` and `sweep`."""

import inspect
from collections.abc import Callable
from dataclasses import replace
from typing import Annotated, Any, NamedTuple

from typer import Option

import cliquenet as cn
from cliquenet._support.threads import threads_at_most
from cliquenet.cli.options import Proposals, count_option, number_or_word
from cliquenet.cli.reading import Reading, stream_or_path
from cliquenet.io.distribution import read_degrees
from cliquenet.models.registry import MODELS, named


def spelled(name: str) -> str:
    """A model's name as one word."""
    return name.replace(" ", "-")


def _names(needs_network: bool) -> str:
    names = (name for name, model in MODELS.items() if (model.prepare is None) == needs_network)
    return ", ".join(map(spelled, names))


Alpha = Annotated[
    float | None, Option(metavar="X", help="Source: a scale-free law with this exponent, above 1.")
]
Cliques = Annotated[int | None, count_option(help="The law's number of cliques.", metavar="M")]
Sizes = Annotated[
    str | None, Option(metavar="S:N,...", help="Source: counts by size, such as 3:20,2:50.")
]
Like = Annotated[str | None, Option(metavar="FILE", help="Source: this network, or - for stdin.")]
Distribution = Annotated[
    str | None, Option(metavar="FILE", help="Source: a size,count file, as census writes.")
]
Model = Annotated[
    str, Option(metavar="NAME", help=f"{_names(False)}; with --like, also {_names(True)}.")
]
Overlap = Annotated[
    str | None,
    Option(metavar="RULE", help="Hierarchical: dense (the default), sparse, random or a number."),
]
Attachment = Annotated[
    str | None,
    Option(
        metavar="RULE",
        help="preferential (the default), random (the surrogate's default) or an exponent.",
    ),
]
Vertices = Annotated[
    int | None,
    count_option(
        help="Decimation: stop at N vertices, and not when jammed. Configuration: draw N degrees."
    ),
]
Patience = Annotated[
    int | None,
    count_option(help="Decimation: jammed after N failures in a row. By default, 10000."),
]
Effort = Annotated[
    float | None,
    Option(
        metavar="X",
        help="Scales the work of a chain or search. By default 1, or 0.3 for many networks.",
    ),
]
Hold = Annotated[
    int | None,
    count_option(help="Rewiring: never break cliques of N or more vertices. By default, by trial."),
]
KeepMixing = Annotated[
    str | None,
    Option(
        metavar="NAME",
        help="Rewiring: keep the edges within and between this attribute's classes. A two-mode "
        "network keeps its sides, unless this is none.",
    ),
]
Scale = Annotated[int | None, count_option(help="Lookalike, configuration: N times as large.")]
Degrees = Annotated[
    str | None, Option(metavar="FILE", help="Configuration: one degree on each line.")
]
DegreeExponent = Annotated[
    float | None, Option(metavar="X", help="Configuration: draw degrees from this power law.")
]
MeanDegree = Annotated[float | None, Option(metavar="X", help="The mean of that law.")]
GrowTail = Annotated[
    bool | None, Option("--grow-tail", help="Configuration: let the hubs grow with --scale.")
]

KeepCliques = Annotated[
    bool | None,
    Option(
        "--keep-cliques/--no-keep-cliques",
        help="Rewiring: keep the clique distribution (the default).",
        show_default=False,
    ),
]
KeepDegrees = Annotated[
    bool | None,
    Option(
        "--keep-degrees/--no-keep-degrees",
        help="Rewiring: keep every degree (the default).",
        show_default=False,
    ),
]
KeepComponents = Annotated[
    bool | None, Option("--keep-components", help="Rewiring: keep the components as they are.")
]

KeepStrengths = Annotated[
    bool | None,
    Option(
        "--keep-strengths/--no-keep-strengths",
        help="Rewiring: keep each vertex's signs and, nearly, its strength.",
        show_default=False,
    ),
]

_KEYWORDS = {"vertices": "n_vertices"}  # Any other flag has the name of its keyword.


class Source(NamedTuple):
    alpha: Alpha = None
    cliques: Cliques = None
    sizes: Sizes = None
    like: Like = None
    distribution: Distribution = None


class Choice(NamedTuple):
    model: Model = "hierarchical"
    overlap: Overlap = None
    attachment: Attachment = None
    vertices: Vertices = None
    patience: Patience = None
    proposals: Proposals = None
    effort: Effort = None
    hold: Hold = None
    keep_cliques: KeepCliques = None
    keep_degrees: KeepDegrees = None
    keep_components: KeepComponents = None
    keep_mixing: KeepMixing = None
    keep_strengths: KeepStrengths = None
    scale: Scale = None
    degrees: Degrees = None
    degree_exponent: DegreeExponent = None
    mean_degree: MeanDegree = None
    grow_tail: GrowTail = None


class Job(NamedTuple):
    generator: Callable[..., Any]
    source: Any
    options: dict[str, Any]
    keeps_cliques: bool


def keyword_value(flag: str, value: Any) -> Any:
    """The name of an attribute stays text, even if it looks like a number."""
    if isinstance(value, list):
        return [keyword_value(flag, each) for each in value]
    if flag == "degrees":
        return read_degrees(stream_or_path(value))
    if flag == "keep_mixing":
        return False if value == "none" else value
    return number_or_word(value) if isinstance(value, str) else value


def job_of(given: Source, choice: Choice, reading: Reading, threads: int | None) -> Job:
    flags = given._asdict() | choice._asdict() | reading._asdict()
    model = named(choice.model)
    options = dict(model.options)
    parameters = inspect.signature(model.generator).parameters
    for flag in Choice._fields[1:]:
        keyword = _KEYWORDS.get(flag, flag)
        if (value := flags[flag]) is not None:
            if keyword not in parameters:
                typed = ("--no-" if value is False else "--") + flag.replace("_", "-")
                raise ValueError(f"{typed} does not apply to --model {choice.model}")
            options[keyword] = keyword_value(flag, value)
        elif keyword in parameters and parameters[keyword].default is inspect.Parameter.empty:
            raise ValueError(f"--model {choice.model} needs --{flag}")
    if model.prepare is None and flags["like"] is None:
        raise ValueError(f"--model {choice.model} needs a network: pass --like FILE")
    source = _source(flags)
    if isinstance(source, cn.Network) and model.prepare is not None:
        with threads_at_most(threads):
            source = model.prepare(source)
    return Job(
        model.generator,
        source,
        options,
        "clique_distribution" in replace(model, options=options).fixed,
    )


def _source(flags: dict[str, Any]) -> cn.Network | cn.ScaleFree | cn.CliqueDistribution:
    if (flags["alpha"] is None) != (flags["cliques"] is None):
        raise ValueError("--alpha and --cliques go together")
    given = [name for name in ("alpha", "sizes", "like", "distribution") if flags[name] is not None]
    if len(given) != 1:
        raise ValueError(
            "give one source: --alpha with --cliques, --sizes, --like or --distribution"
        )
    reading = Reading(*(flags[name] for name in Reading._fields))
    if given == ["like"]:
        return reading.network(flags["like"], named(flags["model"]).prepare is None)
    for name in ("format", "header", "columns", "delimiter", "hashtags"):
        if flags[name] is not None:
            raise ValueError(
                f"--{name} describes the file of --like; an output follows its extension"
            )
    if flags["directed"]:
        raise ValueError("--directed is for the file of --like")
    if given == ["distribution"]:
        return cn.read_distribution(
            stream_or_path(flags["distribution"]), encoding=reading.encoding
        )
    if given == ["sizes"]:
        return _parse_sizes(flags["sizes"])
    return cn.ScaleFree(flags["alpha"], flags["cliques"])


def _parse_sizes(text: str) -> cn.CliqueDistribution:
    counts = {}
    for entry in text.split(","):
        size, count = map(number_or_word, entry.partition(":")[::2])
        if isinstance(size, str) or isinstance(count, str):
            raise ValueError(f"--sizes takes SIZE:COUNT pairs, such as 3:20,2:50, not {entry!r}")
        if size in counts:
            raise ValueError(f"--sizes lists size {size} twice")
        counts[size] = count
    return cn.CliqueDistribution(counts)
