"""A checkpoint opens without the source or the user's code, finished or not."""

import json
import pickle
import shutil
import sqlite3
import zlib
from collections import Counter
from contextlib import closing
from functools import partial

import networkx as nx
import numpy as np
import pytest
from matplotlib.figure import Figure

import cliquenet as cn
from support import shared_file

FAMILIES = cn.as_network(nx.florentine_families_graph())
MEASURES = {
    "cores": cn.core_numbers,
    "sizes": lambda net: cn.clique_distribution(net),
    "parity": lambda net: Counter("odd" if k % 2 else "even" for k in net.degrees),
    "hub": lambda net: net.degrees.max(),
}
CALLS = {
    "ensemble": partial(cn.ensemble, cn.rewire, FAMILIES, options={"proposals": 20}),
    "sweep": partial(
        cn.sweep,
        cn.hierarchical,
        [cn.ScaleFree(2.6, 30), {3: 9}],
        options={"overlap": [1, "dense"]},
    ),
    "compare": partial(
        cn.compare, FAMILIES, models=["degrees only", "dense growth", "lookalike"], proposals=100
    ),
}


@pytest.fixture
def file(tmp_path):
    return tmp_path / "runs.db"


def exports(result, folder):
    result.to_csv(folder / "table.csv")
    return str(result), result.table("latex"), result.to_json(), (folder / "table.csv").read_text()


def fails_at(call_number):
    calls = iter(range(10**6))

    def fragile(_):
        return 1 / (next(calls) - call_number)

    return cn.Measure("fragile", fragile, "number", version="1", needs=())


@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
def test_a_loaded_result_is_the_live_one(call, file):
    live = call(5, measures=MEASURES, rng=1, checkpoint=file)
    before = file.read_bytes()
    loaded = cn.load(file)
    assert (file.read_bytes(), list(file.parent.iterdir())) == (before, [file])
    assert loaded == live == pickle.loads(pickle.dumps(loaded))
    assert exports(loaded, file.parent) == exports(live, file.parent)


def test_a_loaded_comparison_has_its_draws_and_its_figure(file):
    live, loaded = CALLS["compare"](3, rng=1, checkpoint=file), cn.load(file)
    draws = [report.ensembles["degrees only"].network(2) for report in (live, loaded)]
    assert draws[0] == draws[1] != FAMILIES
    assert draws[1].labels == FAMILIES.labels
    assert loaded.cliques == cn.clique_distribution(FAMILIES)
    assert cn.plot.comparison(loaded, Figure()).axes
    with pytest.raises(ValueError, match="repeat the call"):
        loaded.ensembles["dense growth"].network(0)


@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
@pytest.mark.parametrize("is_added", [False, True], ids=["first call", "added measure"])
def test_an_unfinished_run_opens_and_says_so(call, is_added, file):
    call = partial(call, 30, rng=1, threads=1, checkpoint=file)
    first = call() if is_added else None
    with pytest.raises(RuntimeError, match="ZeroDivision"):
        call(measures=[fails_at(26)])
    loaded = cn.load(file)
    assert "unfinished" in exports(loaded, file.parent)[0]
    if is_added and not isinstance(first, cn.Comparison):
        assert loaded == first
    if not is_added and isinstance(loaded, cn.Comparison):
        assert loaded["degrees only", "clustering"].status == "unchecked"
    assert "unfinished" not in str(call(measures=[fails_at(-1)])) + str(cn.load(file))


def test_a_smaller_call_hides_nothing(file):
    CALLS["ensemble"](6, checkpoint=file)
    CALLS["ensemble"](2, checkpoint=file)
    assert cn.load(file).n_realizations == 6


def test_a_comparison_whose_models_are_all_skipped_opens(file):
    report = cn.compare(FAMILIES, models=["lookalike"], checkpoint=file)
    assert cn.load(file).skipped == report.skipped != {}


def test_a_file_opens_while_it_is_written(file):
    CALLS["ensemble"](1, rng=1, checkpoint=file)
    peek = cn.Measure("done", lambda _: cn.load(file).n_realizations, version="1")
    runs = CALLS["ensemble"](8, measures=[peek], threads=1, checkpoint=file)
    assert 6 <= runs["done"][-1] <= 7


def test_what_holds_no_result_is_named(file):
    with pytest.raises(FileNotFoundError):
        cn.load(file)
    assert not file.exists()
    for content, shown in (b"", "no result yet"), (b"1 2\n" * 99, "not one of cliquenet's"):
        file.write_bytes(content)
        with pytest.raises(ValueError, match=shown):
            cn.load(file)
        assert file.read_bytes() == content
    with pytest.raises(ValueError, match="not a regular file"):
        cn.load(file.parent)


@pytest.fixture
def released(file):
    """Loads a copy of a file of 0.2.0, and gives the clustering that it is known to hold."""

    def load(name):
        shutil.copyfile(shared_file(name, "stored/45472c7"), file)
        known = json.loads(shared_file("expected.json", "stored/45472c7").read_text())
        result = cn.load(file)
        assert all(exports(result, file.parent))
        return result, known["checkpoints"][name]["clustering"]

    return load


def assert_holds_all(file, series, runs):
    query = "SELECT realization, kind, name, value FROM results WHERE series = ?"
    query += " AND kind != 'padding'"
    with closing(sqlite3.connect(file)) as connection:
        rows = connection.execute(query, [series]).fetchall()
    assert rows
    for i, kind, name, value in rows:
        found = (runs.columns[name].values if kind == "measure" else runs.diagnostics[name])[i]
        if isinstance(value, bytes):
            value = np.frombuffer(zlib.decompress(value), "<f8")
            found = found[: len(value)]
        np.testing.assert_array_equal(found, np.nan if value is None else value)


def test_a_released_ensemble_opens_but_does_not_resume(released, file):
    runs, known = released("ensemble.db")
    assert (runs["clustering"].tolist(), runs.seed) == (known, 1)
    assert "clustering_by_degree" in runs
    assert_holds_all(file, "realizations", runs)
    assert runs.degree_distribution.counts.sum() == runs["n_vertices"].sum()
    assert json.loads(runs.to_json())["version"] == "0.2.0"
    before = file.read_bytes()
    with pytest.raises(ValueError, match=r"cliquenet\.load opens it"):
        cn.ensemble(cn.hierarchical, cn.ScaleFree(2.6, 200), 6, checkpoint=file)
    assert file.read_bytes() == before


def test_a_released_sweep_opens(released, file):
    grid, known = released("sweep.db")
    assert [runs["clustering"].tolist() for runs in grid.ensembles] == known
    assert grid.parameters == ({"alpha": 2.1, "n_cliques": 100}, {"alpha": 3.2, "n_cliques": 100})
    for i, runs in enumerate(grid.ensembles):
        assert_holds_all(file, f"point {i}", runs)


def test_a_released_comparison_opens_without_verdicts(released, file):
    report, known = released("compare.db")
    assert {name: runs["clustering"].tolist() for name, runs in report.ensembles.items()} == known
    for name, runs in report.ensembles.items():
        assert_holds_all(file, f"realizations of {name}", runs)
        cell = report[name, "clustering"]
        assert cell.mean == pytest.approx(np.mean(known[name]))
        assert np.isnan([cell.real, cell.p_value]).all()
    query = """SELECT value FROM results WHERE series = 'long chains of rewired'
        AND name = 'clustering' ORDER BY realization, stretch"""
    with closing(sqlite3.connect(file)) as connection:
        stretches = np.reshape(connection.execute(query).fetchall(), (4, 8))
    np.testing.assert_array_equal(report.trace("rewired", "clustering"), stretches)
    assert "did not keep the real values" in str(report)
    assert cn.plot.comparison(report, Figure()).axes


def test_checkpoints_of_format_2_open_whole(file):
    known = json.loads(shared_file("expected.json", "stored/7855072").read_text())["checkpoints"]
    shutil.copyfile(shared_file("ensemble.db", "stored/7855072"), file)
    runs = cn.load(file)
    assert runs["clustering"].tolist() == known["ensemble.db"]["clustering"]
    assert_holds_all(file, "realizations", runs)
    shutil.copyfile(shared_file("compare.db", "stored/7855072"), file)
    report = cn.load(file)
    found = {name: runs["clustering"].tolist() for name, runs in report.ensembles.items()}
    assert found == known["compare.db"]["clustering"]
    assert report.trace("rewired", "clustering").shape == (4, 25)
    assert cn.clique_distribution(report.ensembles["rewired"].network(5)) == report.cliques
    assert report["degrees only", "clustering"].p_value == 2 / 7
    assert all(exports(report, file.parent))
