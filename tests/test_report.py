"""What a comparison says: shares, ratios, tables, sentences and the page."""

import math
import pickle
import re
import shutil
import subprocess
import sys
from html.parser import HTMLParser

import networkx as nx
import numpy as np
import pytest
from scipy.signal import lfilter

import cliquenet as cn
from cliquenet.cli import execute
from cliquenet.experiments.inference.verdicts import Chains, judged, share_explained
from cliquenet.models.chains.sampler import Held
from reports import KARATE, karate_report, with_cell
from support import shared_file

MARKUP = '</svg><script>$x_1$ & \\input{y} "é"'


def unwrapped(text):
    return text.replace("\n  ", " ")


def sentence_on(report, title):
    (sentence,) = re.findall(f"^{title}: (.*)", unwrapped(report.summary()), re.M)
    return sentence


def lines_of(report, name):
    """The words of a measure's line in the text table, and of each line under it."""
    block = re.search(rf"^{name} .*(\n  .*)*|^{name}(\n  .*)+", report.table(), re.M)[0]
    return [re.split(r"\s\s+", line.strip()) for line in block.splitlines()]


@pytest.mark.parametrize("memory", [0, 0.3])
def test_the_share_of_a_true_null_is_one_within_its_error(memory):
    rng = np.random.default_rng(1)
    real = 30 + rng.normal(size=2000)

    def found(mean):
        noise = rng.normal(size=(4, 50, len(real))) * math.sqrt(1 - memory**2)
        trace = mean + lfilter([1], [1, -memory], noise, axis=1)[:, 25:]
        return judged(real, np.concatenate(trace), Chains(trace), False)

    shares, errors = share_explained(found(30), found(0))
    is_given = np.isfinite(shares)
    misses = (shares - 1)[is_given] / errors[is_given]
    assert is_given.mean() > 0.8
    assert abs(misses.mean()) < 0.15
    assert np.mean(abs(misses) < 1.96) == pytest.approx(0.95, abs=0.015)  # Three binomial errors.


def test_the_share_of_a_comparison_is_the_true_one():
    def random_graph(_, *, rng, p):
        pairs = np.transpose(np.triu_indices(12, 1))
        return cn.Network.from_indices(pairs[np.random.default_rng(rng).random(66) < p], 12)

    models = [
        cn.Model(name, random_graph, {"p": p}) for name, p in (("degrees only", 0.2), ("x", 0.7))
    ]
    cell = cn.compare(nx.complete_graph(12), models=models, rng=1, threads=1)["x", "n_edges"]
    true_error = math.hypot(math.sqrt(66 * 0.21), 0.375 * math.sqrt(66 * 0.16)) / 10 / (66 * 0.8)
    of_one_draw = math.sqrt(66 * 0.21) / (66 * 0.8)
    assert cell.explained == pytest.approx(0.5 / 0.8, abs=3 * true_error)
    assert cell.explained_error == pytest.approx(math.hypot(true_error, of_one_draw), rel=0.2)


@pytest.mark.parametrize("clustering", ["transitivity", "clustering"])
def test_the_small_world_coefficient_is_that_of_the_networks(clustering):
    report, measure = (
        karate_report(),
        {"transitivity": nx.transitivity}.get(clustering, nx.average_clustering),
    )
    runs = report.ensembles["degrees only"]
    c = np.array([measure(runs.network(i).to_networkx()) for i in range(100)]) / measure(KARATE)
    length = runs["mean_path_length"] / nx.average_shortest_path_length(KARATE)
    sigma = pickle.loads(pickle.dumps(report.small_world(clustering=clustering)))
    assert sigma.value == pytest.approx(length.mean() / c.mean())
    assert [sigma.low, sigma.high] == pytest.approx(np.percentile(length / c, [2.5, 97.5]))
    assert f"{sigma.value:.3g}" in str(sigma)
    with pytest.raises(ValueError, match="density"):
        report.small_world(clustering="density")


def test_a_ratio_is_no_surer_than_its_parts(monkeypatch):
    report = with_cell(monkeypatch, "mean_path_length", status="drifting")
    assert report.small_world("rewired").status == "drifting"


def test_the_normalised_rich_club_is_that_of_the_networks():
    runs, club = karate_report().ensembles["degrees only"], karate_report().normalised_rich_club()
    real, *nulls = (
        nx.rich_club_coefficient(graph, normalized=False)[4]
        for graph in (KARATE, *(runs.network(i).to_networkx() for i in range(100)))
    )
    assert club.value[4] == pytest.approx(real / np.mean(nulls))
    assert [club.high[4], club.low[4]] == pytest.approx(real / np.percentile(nulls, [2.5, 97.5]))
    assert len(str(club).splitlines()) == 2 + len(club.value)


def test_the_table_has_the_share_and_its_error(monkeypatch):
    report = with_cell(monkeypatch, "clustering", explained=0.616, explained_error=0.0432)
    assert lines_of(report, "clustering")[1][-3:-1] == ["62%", "4.3"]


def test_the_table_has_each_cells_numbers_and_fits_a_terminal():
    report = karate_report()
    real, rewired, degrees = lines_of(report, "clustering")
    cell = report["rewired", "clustering"]
    assert (real, rewired[0], degrees[0]) == (["clustering", "0.571"], "rewired", "degrees only")
    assert rewired[-2:] == ["unclear", cell.verdict]  # One draw's spread is a quarter of the gap.
    numbers = [float(text) for text in rewired[1:-2]]
    assert numbers[:3] == pytest.approx([cell.mean, cell.low, cell.high], abs=0.0005)
    assert numbers[3:5] == pytest.approx([cell.z, cell.p_value], abs=0.05)
    assert lines_of(report, "n_edges") == [["n_edges", "78", "fixed"]]
    assert lines_of(report, "triangle")[0] == ["triangle", "45"]
    assert max(map(len, report.table().splitlines())) <= 100
    assert report.table().endswith(report.summary())


# The real clustering is 0.571, and that of the degrees alone is about 0.35.
SOUND = {"status": "converged", "explained_error": 0.01, "p_value": 0.02, "low": 0.4, "high": 0.5}
SOUND |= {"verdict": "higher"}
WITHIN = SOUND | {"verdict": "within"}
MOVING = SOUND | {"status": "drifting", "p_value": math.nan, "ess": 10, "trend": -1}
OPEN = MOVING | {"verdict": "undecided"}


@pytest.mark.parametrize(
    ("cell", "in_table", "in_sentence"),
    [
        (SOUND | {"mean": 0.46, "explained": 0.5}, "50%", "higher than .* closing 50% of the gap"),
        (SOUND | {"mean": 0.57, "explained": 0.997}, "99.7%", "closing 99.7% of"),
        (
            SOUND | {"mean": 0.7, "explained": 1.6, "verdict": "lower"},
            "160%",
            "lower than .* overshooting to 160%",
        ),
        (SOUND | {"mean": 0.3, "explained": -0.2}, "-20%", "widening the gap by 20%"),
        (SOUND | {"mean": 0.46, "explained_error": 0.3}, "unclear", r"degrees \(0.460\)\."),
        (WITHIN | {"p_value": 0.08}, "0.080", "outside the range, but only at p=0.08"),
        (WITHIN | {"p_value": 0.5, "high": 0.6}, "0.50", "within the range"),
        (
            MOVING | {"mean": 0.46, "explained": 0.5},
            "higher, still falling",
            "higher than .* still falling, closing 50%",
        ),
        (OPEN | {"mean": 0.46, "explained": 0.5}, "unclear", r"no verdict yet .* still falling\)"),
        (OPEN | {"trend": 0, "high": 0.6}, "undecided, drifting", "no verdict yet"),
        (
            OPEN | {"status": "frozen", "explained": math.nan, "trend": 0},
            "undecided, frozen",
            "no verdict .* hardly ever changed",
        ),
        (OPEN | {"status": "unchecked", "trend": 0}, "unclear", "no verdict yet"),
    ],
)
def test_nothing_says_more_than_its_cell(cell, in_table, in_sentence, monkeypatch):
    report = with_cell(monkeypatch, "clustering", **cell)
    is_open = (cell["status"], cell["verdict"]) == ("drifting", "undecided")
    assert in_table in lines_of(report, "clustering")[1]
    assert re.search(in_sentence, sentence_on(report, "Clustering").partition(", and ")[2])
    assert ("effort=8 may" in unwrapped(report.table())) == is_open


def test_what_is_held_is_said_everywhere(monkeypatch):
    report = with_cell(monkeypatch, "clustering", status="conditional")
    held = dict(report.held, rewired=Held((4, 5), 0.31))
    monkeypatch.setattr(cn.Comparison, "held", held)
    assert "31% of the edges held" in sentence_on(report, "Clustering")
    for format in "text", "markdown", "latex", "html":
        text = unwrapped(report.table(format)).replace("\\", "")
        assert "the cliques of sizes 4 to 5 are held whole, with 31% of the edges" in text
        assert "conditional: " in text
    assert "sizes 4 to 5 are held whole" in unwrapped(str(report))


def test_the_overview_has_each_tests_mean_and_verdict_and_leaves_out_what_is_fixed():
    report = karate_report()
    text, cells = str(report), [report[m, "clustering"] for m in ("rewired", "degrees only")]
    words = [word for cell in cells for word in (f"{cell.mean:.3f}", cell.verdict)]
    assert ["clustering", "0.571", *words] in [line.split() for line in text.splitlines()]
    assert "degrees only: 100 networks that keep every degree." in text
    assert not re.search("n_edges|density|surrogate", text)
    assert "higher" in report._repr_html_()


def test_the_overview_fits_one_screen_however_much_there_is():
    measures = {f"m{i}": lambda net, i=i: i + cn.clustering(net) for i in range(60)}
    models = [cn.Model(f"{i}", cn.rewire, {"keep_cliques": False}) for i in range(3)]
    text = str(cn.compare(nx.DiGraph(KARATE), 2, models=models, measures=measures, rng=1))
    assert len(text.splitlines()) <= 40
    n_shown = len(re.findall(r"^m\d+ ", text, re.M))
    assert f"{60 - n_shown} more measures" in unwrapped(text)
    assert "directions" in text


def test_the_table_takes_rows_and_a_caption():
    text = karate_report().table(rows=["transitivity", "diamond", "clustering"], caption="50% off")
    starts = re.findall(r"^(transitivity|clustering|diamond|triangle|diameter) ", text, re.M)
    assert (starts[:3], text.splitlines()[0]) == (
        ["transitivity", "clustering", "diamond"],
        "50% off",
    )
    assert set(starts) == set(starts[:3])
    assert r"\caption{50\% off}" in karate_report().table("latex", caption="50% off")
    assert r"\caption{A network of 34 vertices" in karate_report().table("latex")
    with pytest.raises(ValueError, match=r"rows must be some of .*diamond"):
        karate_report().table(rows=["diamonds"])


def test_each_motif_says_how_much_of_it_lies_among_held_cliques():
    report = cn.compare(KARATE, 2, models=["rewired"], hold=5, proposals=100, rng=1)
    inside = KARATE.subgraph({v for c in nx.find_cliques(KARATE) if len(c) == 5 for v in c})
    share = sum(nx.triangles(inside).values()) / sum(nx.triangles(KARATE).values())
    assert report.held_motifs["rewired"]["triangle"] == pytest.approx(share)
    assert f"{share:.0%}" in lines_of(report, "triangle")[1]
    assert re.search(f"^triangle .* {share:.0%}", str(report), re.M)


def test_paths_in_other_components_are_no_plain_agreement(monkeypatch):
    assert "other components" not in sentence_on(karate_report(), "Mean path length")
    report = with_cell(monkeypatch, "n_components", low=3, high=5)
    assert "other components" in sentence_on(report, "Mean path length")


def test_tests_by_vertex_find_planted_triangles_or_say_what_it_would_take():
    real = nx.disjoint_union(nx.random_regular_graph(4, 24, seed=1), nx.complete_graph(5))
    options = {"models": ["degrees only"], "measures": ["local_clustering"], "rng": 1, "threads": 1}
    hurried = cn.compare(real, 100, **options)
    assert re.fullmatch(r"takes [\d,]+ draws", lines_of(hurried, "local_clustering")[1][3])
    assert "draws" in sentence_on(hurried, "Local clustering")
    report = cn.compare(real, **options)
    assert np.flatnonzero(report["degrees only", "local_clustering"].q_value <= 0.05).tolist()[
        -5:
    ] == [*range(24, 29)]
    assert lines_of(report, "local_clustering")[1][3].isdigit()


@pytest.fixture(scope="module")
def awkward():
    model = cn.Model(MARKUP, cn.rewire, {"keep_cliques": False})
    measures = {
        MARKUP: cn.clustering,
        "*[x]\ud800": lambda net: {MARKUP: cn.clustering(net), "--": 1},
    }
    return cn.compare(nx.lollipop_graph(4, 4), 3, models=[model], measures=measures, rng=1)


def test_latex_has_titles_and_a_number_to_a_column():
    text = karate_report().table("latex")
    rows = [
        [x.strip() for x in line.removesuffix("\\\\").split("&")]
        for line in text.splitlines()
        if "&" in line
    ]
    assert text.isascii()
    assert ["Degree assortativity", "$-$0.476"] in [row[:2] for row in rows]
    assert not re.search(r"fixed|Edges|n\\_edges|\d +\d", text)


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="there is no pdflatex")
def test_latex_compiles_without_a_package(awkward, tmp_path):
    body = karate_report().table("latex") + "\n\n" + awkward.table("latex")
    source = rf"\documentclass{{article}}\begin{{document}}{body}\end{{document}}"
    (tmp_path / "paper.tex").write_text(source, "utf-8")
    done = subprocess.run(
        ["pdflatex", "-halt-on-error", "paper"],
        cwd=tmp_path,
        capture_output=True,
        stdin=subprocess.DEVNULL,
    )
    assert done.returncode == 0, done.stdout


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.links, self.texts = [], [], []
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.links += [value for key, value in attributes if key.endswith(("href", "src"))]

    def handle_data(self, data):
        self.texts.append((self.tags[-1] if self.tags else None, data))

    def text_in(self, tag):
        return " ".join(text for own, text in self.texts if own == tag)


def test_the_page_stands_alone_and_labels_stay_text(awkward, tmp_path):
    awkward.to_html(tmp_path / "report.html")
    page = Page(tmp_path / "report.html")
    assert "script" not in page.tags
    assert page.tags.count("svg") == 2
    assert page.links
    assert all(link.startswith("#") for link in page.links)
    assert all(MARKUP in page.text_in(tag) for tag in ("td", "b", "p"))
    assert "</svg><script>$x_1$" in page.text_in("text")
    assert f"cliquenet {cn.__version__} [1], with seed 1" in page.text_in("p")
    assert "Vehtari" in page.text_in("li")


def test_a_checkpoint_without_real_values_has_a_page_without_verdicts(tmp_path):
    cn.load(shared_file("45472c7/compare.db", "stored")).to_html(tmp_path / "old.html")
    page = Page(tmp_path / "old.html")
    assert "Nothing was tested" in page.text_in("b")
    assert "R-hat" not in page.text_in("p")


def test_the_commands_write_the_page(tmp_path, monkeypatch):
    def run(line):
        monkeypatch.setattr(sys, "argv", ["cliquenet", *line.split()])
        with pytest.raises(SystemExit) as ended:
            execute()
        return ended.value.code

    monkeypatch.chdir(tmp_path)
    cn.write(nx.path_graph(3), "net.txt")
    assert not run(
        "compare net.txt --models degrees-only --realizations 2 --checkpoint runs.db -o a.html"
    )
    assert not run("show runs.db -o b.html --plot figure.svg --panels motif_counts")
    assert (tmp_path / "a.html").read_bytes() == (tmp_path / "b.html").read_bytes()
    assert "diamond" in (tmp_path / "figure.svg").read_text("utf-8")
    assert "--plot" in run("show runs.db --panels clustering")
    assert ".csv or .json, not" in run("ensemble --sizes 3:9 -o c.html --checkpoint other.db")
    assert not (tmp_path / "other.db").exists()
