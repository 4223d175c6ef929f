"""Many networks: reading them, comparing them side by side, and pooling the gaps."""

import gzip
import io
import json
import pickle
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from scipy.stats import binom, ttest_1samp

import cliquenet as cn
from cliquenet.experiments.results.pooled import Gap, pooled_of
from support import python, shared_file

GRAPHS = {f"<b>{n}": nx.powerlaw_cluster_graph(n, 2, 0.9, seed=n) for n in (20, 30, 45, 60)}
CALL = partial(cn.compare_many, models=["degrees only"], rng=1)


def table(text, **options):
    return cn.read_many(io.BytesIO(text.encode()), **options)


@pytest.fixture(scope="module")
def study():
    return CALL(GRAPHS)


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("room,source,target\n1,Di,Cy\n2,Cy,Bo\n2,Bo,Di\n1,Cy,Al\n", {"by": "room"}),
        ("Title\nego;Room;alter\nDi;1;Cy\nCy;2;Bo\nBo;2;Di\nCy;1;Al\n", {"by": "room"}),
        (
            "a b c r\nx Di Cy 1\nx Cy Bo 2\nx Bo Di 2\nx Cy Al 1\n",
            {"by": "r", "columns": ["b", "c"]},
        ),
        ("1 Di Cy\n2 Cy Bo\n2 Bo Di\n1 Cy Al\n", {"by": 0, "header": False}),
    ],
)
def test_each_network_of_a_table_is_as_in_a_file_of_its_own(text, options):
    found = table(text, **options)
    assert {name: (net.labels, net.edges.tolist()) for name, net in found.items()} == {
        "1": (("Di", "Cy", "Al"), [[0, 1], [1, 2]]),
        "2": (("Cy", "Bo", "Di"), [[0, 1], [1, 2]]),
    }


def test_weights_and_directions_stay_within_their_network():
    found = table(
        "g,source,target,weight\na,9,1,2\nb,1,9,3\na,9,1,5\nb,x,9,1\n", by="g", directed=True
    )
    assert (found["a"].labels, found["a"].arcs.tolist(), found["a"].weights.tolist()) == (
        (1, 9),
        [[1, 0]],
        [7],
    )
    assert found["b"] == cn.Network.from_edges([("1", "9"), ("x", "9")], directed=True)


@pytest.mark.parametrize(
    ("text", "by", "cause"),
    [
        ("g,source,target\na,1,2\n", "village", "no column is named"),
        ("g,source,target\na,1,2\n,2,3\n", "g", "line 3: this row names no network"),
        ("g,source,target\n1,1,2\n2,1,3\nNA,2,3\n", "g", "missing value"),
        ("g,source,target\na,1,2\n", "source", "both"),
        ("g,x,y,z\na,1,2,3\n", "g", "not just the two ends"),
        ("g,group,member\na,p,Al\na,p,Bo\n", "g", "not just the two ends"),
        ("g,source,target\na,1,2\n# isolated: 7\n", "g", "isolated"),
    ],
)
def test_a_table_that_cannot_be_divided_is_refused(text, by, cause):
    with pytest.raises(cn.FormatError, match=cause):
        table(text, by=by)


def test_files_name_their_networks(tmp_path):
    (tmp_path / "a.txt.gz").write_bytes(gzip.compress(b"1 2\n2 3\n"))
    for name in "b.txt", "b.tsv":
        (tmp_path / name).write_text("1\t2\n")
    assert list(cn.read_many([tmp_path / "a.txt.gz", tmp_path / "b.txt"])) == ["a", "b"]
    assert len(cn.read_many(tmp_path.iterdir())) == 3


def test_the_villages_are_read():
    found = cn.read_many(shared_file("villages.csv", "collections"), by="village")
    assert (len(found), sum(net.n_edges for net in found.values()), "21" in found) == (
        20,
        20140,
        True,
    )


def test_a_result_depends_on_no_other_network(study):
    fewer = CALL(list(GRAPHS.values())[:1:-1], threads=1)
    assert [fewer[0], fewer[1]] == [study["<b>60"], study["<b>45"]]
    own = study["<b>30"]
    assert own == cn.compare(
        GRAPHS["<b>30"], models=["degrees only"], effort=own.effort, rng=own.seed
    )
    assert pickle.loads(pickle.dumps(study)) == study


def test_other_processes_give_the_same(study):
    with ProcessPoolExecutor(2, get_context("spawn")) as executor:
        assert CALL(GRAPHS, executor=executor) == study


def fragile(net):
    if net.n_vertices == 30 and "model" in net.info:
        raise MemoryError("too loose")
    return 1


def test_a_failure_is_named_and_the_rest_go_on(study, tmp_path):
    given = {**GRAPHS, "empty": nx.Graph(), "text": "a.csv"}
    found = CALL(given, measures=[fragile], checkpoint=tmp_path / "runs.db")
    assert list(found.failures) == ["<b>30", "empty", "text"]
    assert "too loose" in found.failures["<b>30"]
    assert "empty failed: there is nothing to compare" in str(found)
    assert (
        found["<b>60"]["degrees only", "clustering"] == study["<b>60"]["degrees only", "clustering"]
    )
    assert cn.load(tmp_path / "runs.db").failures == found.failures
    with pytest.raises(ValueError, match=r"no network could be compared.*no vertices"):
        CALL([nx.Graph()])


def test_one_checkpoint_resumes_with_more_networks(study, tmp_path, monkeypatch):
    call = partial(CALL, checkpoint=tmp_path / "runs.db")
    call(dict(list(GRAPHS.items())[:2]))
    for found in call(GRAPHS), cn.load(tmp_path / "runs.db"):
        assert found.to_json().splitlines() == study.to_json().splitlines()
        assert found == study
    monkeypatch.delattr(cn.experiments.runs.jobs.Job, "draw")
    assert call(GRAPHS) == study
    with pytest.raises(ValueError, match="network '<b>20'"):
        call({"<b>20": nx.path_graph(5)})


def test_the_pooled_row_is_a_t_test_of_the_gaps(study):
    cells = [report["degrees only", "clustering"] for report in study.values()]
    row, test = (
        study.pooled["degrees only", "clustering"],
        ttest_1samp([c.real - c.mean for c in cells], 0),
    )
    assert (row.n, row.n_higher, row.is_log_ratio) == (
        4,
        sum(c.verdict == "higher" for c in cells),
        False,
    )
    assert [row.low, row.high, row.p_value] == pytest.approx(
        [*test.confidence_interval(), test.pvalue]
    )
    ratios = [
        np.log(
            (r.real["motif_counts"]["triangle"] + 0.5)
            / (r.ensembles["degrees only"]["motif_counts"][:, 1] + 0.5)
        ).mean()
        for r in study.values()
    ]
    assert study.pooled["degrees only", "triangle"].effect == pytest.approx(np.mean(ratios))
    assert ("degrees only", "n_edges") not in study.pooled


def at_most(n_trials):
    return binom.isf(1e-3, n_trials, 0.05)


@pytest.mark.parametrize("kind", ["normal", "counts", "rare"])
def test_the_interval_covers_the_effect_whatever_the_sizes(kind):
    rng, n_missed = np.random.default_rng(1), 0
    for _ in range(400):
        sizes = rng.lognormal(size=(12, 1))
        values = {
            "normal": rng.normal(0, sizes, (12, 41)),
            "counts": rng.poisson(3 * sizes, (12, 41)),
            "rare": rng.poisson(0.05 * sizes, (12, 41)),
        }[kind].astype(float)
        effect = 2.0 * (kind == "normal")
        values[:, 0] += effect * rng.normal(1, 1, 12)
        row = pooled_of([Gap("within", own[0], own[1:]) for own in values])
        n_missed += not row.low <= effect <= row.high
    assert n_missed <= at_most(400)


def test_draws_of_the_null_are_seldom_rejected():
    graphs = [nx.barabasi_albert_graph(12 + i * 37 % 90, 2, seed=i) for i in range(120)]
    nulls = [cn.rewire(graph, keep_cliques=False, rng=i) for i, graph in enumerate(graphs)]
    model = cn.Model(
        "degrees only", cn.rewire, {"keep_cliques": False, "proposals": 4000}, is_chain=False
    )
    found = CALL(nulls, 12, models=[model])
    for name in "clustering", "assortativity", "triangle", "clique", "n_components":
        gaps = list(found.gaps["degrees only", name].values())
        assert sum(pooled_of(gaps[i::20]).p_value <= 0.05 for i in range(20)) <= at_most(20)
        assert not found.pooled["degrees only", name].p_value < 1e-3


def test_it_prints_on_one_screen():
    measures = {f"m{i}": cn.clustering for i in range(40)}
    models = [
        "degrees only",
        *(cn.Model(n, cn.rewire, {"keep_cliques": False}) for n in ("b", "c")),
    ]
    lines = str(CALL(GRAPHS, 4, proposals=500, measures=measures, models=models)).splitlines()
    assert len(lines) <= 40
    assert max(map(len, lines)) <= 100


def test_the_exports(study, tmp_path):
    study.to_csv(tmp_path / "all.csv")
    rows = pd.read_csv(tmp_path / "all.csv").query("measure == 'clustering'")
    assert rows["network"].tolist() == list(GRAPHS)
    assert rows["mean"].tolist() == pytest.approx(
        [r["degrees only", "clustering"].mean for r in study.values()]
    )
    assert len(json.loads(study.to_json())["pooled"]) == len(study.pooled)
    assert r"mean\_path\_length" in study.table("latex")
    study.to_html(tmp_path / "all.html")
    page = (tmp_path / "all.html").read_text("utf-8")
    assert ("<b>20" not in page, "&lt;b&gt;20" in page, page.count("<svg")) == (True, True, 1)


def test_the_forest_has_each_gap(study):
    ax = cn.plot.forest(study, "clustering", Figure().subplots())
    cells = [report["degrees only", "clustering"] for report in study.values()]
    points = [line.get_xdata()[0] for line in ax.lines if line.get_marker() != "None"]
    assert points == pytest.approx([cell.real - cell.mean for cell in cells])
    assert [label.get_text() for label in ax.get_yticklabels()] == [*GRAPHS, "pooled"]


def test_the_command_takes_several_files_or_one_table(tmp_path):
    frames = [nx.to_pandas_edgelist(g).assign(n=len(g)) for g in GRAPHS.values()]
    pd.concat(frames).to_csv(tmp_path / "all.csv", index=False)
    for graph in GRAPHS.values():
        cn.write(graph, tmp_path / f"{len(graph)}.txt")
    (tmp_path / "bad.txt").write_text("1 2\n3\n")
    run = partial(
        python,
        "from cliquenet.cli import main; main()",
        "compare",
        "--json",
        "--seed=1",
        "--models=degrees-only",
    )
    files = json.loads(run(*map(str, sorted(tmp_path.glob("*.txt")))))
    assert files["pooled"] == json.loads(run(str(tmp_path / "all.csv"), "--by", "n"))["pooled"]
    assert "line 2" in files["failures"]["bad"]
