"""`cliquenet ensemble`, `sweep`, `compare` and `reproduce`: they build many networks."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import typer
from typer import Option

import cliquenet as cn
from cliquenet._support.paths import extension_of
from cliquenet.cli import grids, models, options
from cliquenet.cli.models import (
    Effort,
    Hold,
    KeepComponents,
    KeepMixing,
    KeepStrengths,
    keyword_value,
)
from cliquenet.cli.outputs import check_outputs
from cliquenet.cli.reading import Reading
from cliquenet.experiments.results.export import require_fit_for_csv
from cliquenet.measures.registry import MEASURES, as_measures
from cliquenet.measures.summary import STATISTICS
from cliquenet.models.registry import DEFAULT_MODELS, DEFAULT_MODELS_FOR_GROUPS, MODELS


class TableStyle(StrEnum):
    text = "text"
    markdown = "markdown"
    latex = "latex"
    html = "html"


_ERRORS = {measure.error_name for measure in MEASURES.values()}
_FURTHER_MEASURES = [name for name in MEASURES if name not in {*STATISTICS, *_ERRORS}]

Style = Annotated[
    TableStyle | None,
    Option(metavar="STYLE", help="Print the whole table, as text, markdown, latex or html."),
]
Output = Annotated[
    str | None,
    Option(
        "--output",
        "-o",
        metavar="FILE",
        help="Write every value, as .csv or .json; or a comparison's report, as .html.",
    ),
]
Measures = Annotated[
    list[str] | None,
    Option(metavar="NAME,...", help=f"Also measure these: {', '.join(_FURTHER_MEASURES)}."),
]
Checkpoint = Annotated[
    str | None,
    Option(metavar="FILE", help="Keep finished realizations here; the same command resumes."),
]
Models = Annotated[
    list[str] | None,
    Option(
        "--models",
        metavar="NAME,...",
        help=f"Some of {', '.join(map(models.spelled, MODELS))}. "
        f"By default, {', '.join(map(models.spelled, DEFAULT_MODELS))}; "
        f"for groups, {', '.join(map(models.spelled, DEFAULT_MODELS_FOR_GROUPS))}.",
    ),
]
Plot = Annotated[str | None, Option(metavar="FILE", help="Draw the figure, as .png, .pdf or .svg.")]

Panels = Annotated[
    list[str] | None, Option(metavar="NAME,...", help="The measures that --plot draws.")
]


class Run(NamedTuple):
    """The options of every experiment."""

    realizations: options.Realizations = None
    seed: options.Seed = None
    measure: Measures = None
    output: Output = None
    checkpoint: Checkpoint = None
    threads: options.Threads = None
    scheduler: options.Scheduler = None
    progress: options.Progress = None
    table: Style = None
    json: options.Json = False

    def check_files(
        self, inputs: list[str | None], plot: str | None = None, has_page: bool = False
    ) -> None:
        check_outputs(inputs, self.output, self.checkpoint, plot)
        if plot is not None:
            cn.plot.picture_format(plot)
        endings = (".csv", ".json", ".html") if has_page else (".csv", ".json")
        if self.output is not None and extension_of(self.output) not in endings:
            raise ValueError(f"--output must end in {' or '.join(endings)}, not {self.output!r}")

    def check_texts(self, texts: Iterable[object]) -> None:
        """Before the long work: what the output will hold."""
        if self.output is not None and extension_of(self.output) == ".csv":
            require_fit_for_csv(texts)

    def check_labels(self, source: object) -> None:
        shapes = (measure.shape for measure in as_measures(options.listed(self.measure)).values())
        if isinstance(source, cn.Network) and "vertex" in shapes:
            self.check_texts(source.labels or ())

    @contextmanager
    def keywords(self) -> Iterator[dict[str, Any]]:
        with options.executor_at(self.scheduler) as executor:
            yield {
                **({} if self.realizations is None else {"realizations": self.realizations}),
                "measures": options.listed(self.measure),
                "rng": self.seed,
                "threads": self.threads,
                "executor": executor,
                "progress": options.shows_progress(self.progress),
                "checkpoint": self.checkpoint,
            }

    def deliver(
        self,
        result: cn.Ensemble | cn.Sweep | cn.Comparison | cn.Comparisons,
        plot: str | None = None,
        panels: list[str] | None = None,
    ) -> None:
        """Prints the result and writes its files. If one of these fails, the others are done."""

        def show() -> None:
            if self.json:
                typer.echo(result.to_json(), nl=False)
            else:
                typer.echo(result if self.table is None else result.table(self.table.value))

        def comparison(option: str) -> cn.Comparison | cn.Comparisons:
            if not isinstance(result, cn.Comparison | cn.Comparisons):
                raise ValueError(f"{option} is for a comparison, and this checkpoint holds none")
            return result

        def write() -> None:
            if self.output is None:
                return
            if (ending := extension_of(self.output)) == ".html":
                comparison("an .html page").to_html(self.output)
            else:
                (result.to_csv if ending == ".csv" else result.to_json)(self.output)

        def draw() -> None:
            if plot is not None:
                from matplotlib.figure import Figure

                cn.plot.save(
                    cn.plot.comparison(comparison("--plot"), Figure(), panels=panels), plot
                )

        with ExitStack() as steps:
            for step in draw, write, show:
                steps.callback(step)


def ensemble(
    *,
    source: models.Source,
    choice: models.Choice,
    run: Run,
    path_sources: options.PathSources = "auto",
    reading: Reading,
) -> None:
    """Average a model's statistics over many realizations.

    \b
      cliquenet ensemble --alpha 2.6 --cliques 10000 --realizations 263
    """
    run.check_files([source.like, source.distribution, choice.degrees, reading.attributes])
    job = models.job_of(source, choice, reading, run.threads)
    with run.keywords() as keywords:
        keywords["path_sources"] = options.number_or_word(path_sources)
        runs = cn.ensemble(job.generator, job.source, options=job.options, **keywords)
    run.deliver(runs)


def sweep(
    *,
    sources: grids.Sources,  # type: ignore[valid-type]
    choices: grids.Choices,  # type: ignore[valid-type]
    run: Run,
    path_sources: options.PathSources = "auto",
    reading: Reading,
) -> None:
    """Run an ensemble at every point of a grid.

    Repeat an option, or join its values with commas. The means are printed, and --output has a row
    for each realization, with its parameters and seed.

    \b
      cliquenet sweep --alpha 2.1,2.6 --cliques 1e3,1e4 --attachment random,preferential -o grid.csv
    """
    run.check_files([*grids.files_of(sources, choices), reading.attributes])
    job = grids.job_of(sources, choices, reading, run.threads)
    run.check_texts(job.source if isinstance(job.source, dict) else ())
    with run.keywords() as keywords:
        keywords["path_sources"] = options.number_or_word(path_sources)
        grid = cn.sweep(job.generator, job.source, options=job.options, **keywords)
    run.deliver(grid)


def compare(
    files: Annotated[
        list[str], typer.Argument(metavar="FILE...", help="Networks, or - for stdin.")
    ],
    *,
    by: Annotated[
        str | None, Option(metavar="COLUMN", help="The column that tells a table's networks apart.")
    ] = None,
    models: Models = None,
    run: Run,
    plot: Plot = None,
    effort: Effort = None,
    hold: Hold = None,
    proposals: options.Proposals = None,
    keep_components: KeepComponents = None,
    keep_mixing: KeepMixing = None,
    keep_strengths: KeepStrengths = None,
    reading: Reading,
) -> None:
    """Test what a network's cliques and degrees explain.

    Three chains are the tests: rewired keeps the cliques and the degrees, and cliques-only and
    degrees-only keep one of the two. The paper's dense growth and surrogates stand beside them.
    Data that comes in groups is tested against random groups. With --directed, the tests keep the
    in-, out- and mutual degrees, and redirected keeps every edge too.

    \b
      cliquenet compare real.gml --measure core_numbers --checkpoint runs.db --plot figure.pdf
      cliquenet compare villages.csv --by village -o pooled.html
    """
    run.check_files([*files, reading.attributes], plot, has_page=True)
    is_one = len(files) == 1 and by is None
    source: Any = reading.network(files[0]) if is_one else reading.networks(files, by)
    run.check_texts(() if is_one else source)
    for network in [source] if is_one else source.values():
        run.check_labels(network)
    with run.keywords() as keywords:
        call: Any = cn.compare if is_one else cn.compare_many
        report = call(
            source,
            models=options.listed(models) or None,
            **({} if effort is None else {"effort": effort}),
            hold=hold,
            proposals=proposals,
            keep_components=bool(keep_components),
            keep_mixing=keyword_value("keep_mixing", keep_mixing),
            keep_strengths=keep_strengths,
            **keywords,
        )
    run.deliver(report, plot)


def show(
    checkpoint: Annotated[str, typer.Argument(metavar="FILE", help="A checkpoint.")],
    *,
    output: Output = None,
    plot: Plot = None,
    panels: Panels = None,
    table: Style = None,
    json: options.Json = False,
) -> None:
    """Print, export or draw what a checkpoint holds, finished or not.

    \b
      cliquenet show runs.db -o report.html --plot motifs.pdf --panels motif_counts
    """
    run = Run(output=output, table=table, json=json)
    run.check_files([checkpoint], plot, has_page=True)
    if panels and plot is None:
        raise ValueError("--panels chooses what --plot draws, so give that too")
    run.deliver(cn.load(checkpoint), plot, options.listed(panels) or None)


def reproduce(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where to write the report.")],
    quick: Annotated[bool, typer.Option("--quick", help="A small version, for tests.")] = False,
    seed: Annotated[int, typer.Option(metavar="N", help="The seed of all runs.")] = 1,
    threads: options.Threads = None,
    scheduler: options.Scheduler = None,
    progress: options.Progress = None,
    json: options.Json = False,
) -> None:
    """Rerun the paper: its tables, figures and claims."""
    with options.executor_at(scheduler) as executor:
        result = cn.reproduce(
            folder,
            quick=quick,
            rng=seed,
            threads=threads,
            executor=executor,
            progress=options.shows_progress(progress),
        )
    typer.echo((folder / "results.json").read_text("utf-8") if json else result, nl=not json)
    typer.echo(f"note: the evidence, tables and figures are in {folder / 'report.md'}", err=True)
