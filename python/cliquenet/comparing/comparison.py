"""The result of `compare`: its cells, with their tables, summary and page."""

from collections.abc import Iterable, Mapping

from cliquenet import presentation
from cliquenet._support.atomic import require_writable, write_text
from cliquenet._support.frozen import FrozenDict
from cliquenet._support.paths import FilePath
from cliquenet._support.tables import TableFormat, printable, wrapped
from cliquenet.experiments.results.cells import Cells, real_columns
from cliquenet.experiments.results.null import Null, reason_to_skip
from cliquenet.experiments.results.pooled import Pool
from cliquenet.experiments.runs.layout import REAL, Layout
from cliquenet.experiments.runs.records import Records
from cliquenet.models.record import Model
from cliquenet.network import Network


class Comparison(Cells):
    """The result of `compare`. `report["rewired", "clustering"]` is one cell, a `NullRange`.

    Attributes
    ----------
    real
        The real network's value of each measure.
    models
        Each `Model` that was asked for, by name.
    ensembles
        The `Ensemble` of each that ran.
    skipped
        The reason, for each that did not.
    held
        For each that ran, the `sizes` of the cliques that it never breaks, and their
        `share_of_edges`.
    kept
        What each model keeps: `cliques`, `degrees`, `size`, `groups`, `components`, `sides`,
        `mixing`, `directions`, `strengths` and `edges`. Nothing is known of a model of your own.
    is_two_mode
        Whether the real network is.
    directions
        "kept" or "ignored"; None if its source had none.
    held_motifs
        For each that ran, the share of each real motif whose vertices all lie in held cliques.
    columns
        As in `Ensemble`, for the real network. It also has the measures that only serve plots.
    n_realizations
        As many as were asked for; or else the most that any model took.
    seed, effort, version
        With the same arguments, they repeat the run.
    notes
        What was dropped from the real network, and what a checkpoint lacks.
    cliques, degree_distribution
        The real network's.

    Examples
    --------
    >>> import cliquenet as cn, networkx as nx
    >>> report = cn.compare(nx.octahedral_graph(), 3, models=["surrogate", "degrees only"])
    >>> list(report.ensembles), list(report.skipped), report.real["n_edges"]
    (['degrees only'], ['surrogate'], 12)
    """

    def table(
        self,
        format: TableFormat = "text",
        *,
        rows: Iterable[str] | None = None,
        caption: str | None = None,
    ) -> str:
        """Every cell in detail, with notes. `print(report)` gives only means and verdicts.

        Parameters
        ----------
        format
            "text", "markdown", "latex" or "html".
        rows
            The names of measures, or of their entries such as "triangle". By default, all.
        caption
            Stands above the table. LaTeX has one by default.

        Examples
        --------
        >>> import cliquenet as cn, networkx as nx
        >>> report = cn.compare(nx.karate_club_graph(), models=["degrees only"], rng=1)
        >>> "assortativity" in report.table(rows=["clustering", "triangle"])
        False
        """
        return presentation.table(self, format, rows, caption)

    def __str__(self) -> str:
        return printable(presentation.overview(self, "text"))

    def _repr_html_(self) -> str:
        return presentation.overview(self, "html")

    def summary(self) -> str:
        """One sentence for each measure, on "degrees only" and the first other test.

        Examples
        --------
        >>> import cliquenet as cn, networkx as nx
        >>> report = cn.compare(nx.karate_club_graph(), models=["degrees only"], rng=1)
        >>> "Clustering: 0.571 is higher than with the degrees alone" in report.summary()
        True
        """
        return wrapped(presentation.summary(self))

    def to_html(self, path: FilePath) -> None:
        """Write one self-contained page: the summary, tables, figures, traces and methods."""
        require_writable(path)
        write_text(path, [presentation.page(self)])


class Comparisons(Pool):
    """The result of `compare_many`. It maps each network's name to its `Comparison`.

    Attributes
    ----------
    pooled
        A `Pooled` for each test and row, as in `pooled["rewired", "clustering"]`. Rows such as
        "triangle" and "betti_numbers: 1" have the names that are printed.
    failures
        The reason, for each network that has no result.
    seed, version
        With the same arguments, they repeat the run.
    """

    def table(self, format: TableFormat = "text", *, caption: str | None = None) -> str:
        """Every pooled row with its p-value, as "text", "markdown", "latex" or "html"."""
        return presentation.pooled_table(self, caption).render(format)

    def __str__(self) -> str:
        return printable(presentation.pooled_overview(self, "text"))

    def _repr_html_(self) -> str:
        return presentation.pooled_overview(self, "html")

    def to_html(self, path: FilePath) -> None:
        """Write one self-contained page: the pooled rows, forest plots, and each network."""
        require_writable(path)
        write_text(path, [presentation.pooled_page(self)])


def comparison_of(
    layout: Layout,
    records: Mapping[str, Records],
    models: Mapping[str, Model],
    network: Network | None,
    nulls: Mapping[str, Null | None],
    threads: int | None = None,
) -> Comparison:
    skipped = {
        part.name: part.skipped
        or reason_to_skip(records, part.name, layout.n_realizations)
        or ("" if nulls[part.name] else "the checkpoint holds none of its networks yet")
        for part in layout.parts
    }
    ran = {name: null for name, null in nulls.items() if null and not skipped[name]}
    columns = FrozenDict(real_columns(layout, records[REAL], network))
    reasons = FrozenDict((name, reason) for name, reason in skipped.items() if reason)
    return Comparison(models, reasons, columns, layout, network, ran, threads)
