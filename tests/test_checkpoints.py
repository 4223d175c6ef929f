import errno
import signal
import sqlite3
import subprocess
import sys
import zlib
from contextlib import closing
from functools import partial

import networkx as nx
import numpy as np
import pytest

import cliquenet as cn
from cliquenet import _version
from cliquenet.experiments import series, store

LAW = cn.ScaleFree(2.6, 60)
KARATE = nx.karate_club_graph()
MEASURES = {"ck": cn.clustering_by_degree, "odd": lambda net: [np.nan, -np.inf][net.n_edges % 2]}
CALLS = {
    "ensemble": partial(cn.ensemble, cn.hierarchical, LAW, measures=MEASURES),
    "sweep": partial(cn.sweep, cn.hierarchical, [LAW, {3: 9}], options={"overlap": [1, 2]}),
    "compare": partial(
        cn.compare,
        nx.gnp_random_graph(14, 0.35, seed=12),
        models=["degrees only", "surrogate"],
        measures=["core_numbers"],
    ),
}


@pytest.fixture
def file(tmp_path):
    return tmp_path / "runs.db"


@pytest.fixture
def built(monkeypatch):
    """Lists the tasks that run. Once it holds `built.limit`, the next is interrupted."""

    class Tasks(list):
        limit = None

    tasks, build = Tasks(), series.Series.__call__

    def counting(self, index):
        if len(tasks) == tasks.limit:
            raise KeyboardInterrupt
        tasks.append((self.name, index))
        return build(self, index)

    monkeypatch.setattr(series.Series, "__call__", counting)
    return tasks


def query(file, statement):
    with closing(sqlite3.connect(file)) as connection, connection:
        return connection.execute(statement).fetchall()


@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
def test_the_same_call_resumes_and_a_larger_count_extends(call, file, built):
    built.limit = 6
    with pytest.raises(KeyboardInterrupt, match="the same call resumes"):
        call(8, checkpoint=file, threads=1)
    built.limit = None
    resumed = call(8, checkpoint=file)
    extended, fewer = call(12, checkpoint=file), call(5, checkpoint=file)
    assert len(built) == len(set(built))
    for result, count in (resumed, 8), (extended, 12), (fewer, 5):
        assert result.to_json() == call(count, rng=resumed.seed).to_json()


def test_a_killed_run_resumes(file):
    program = f"""
import os, signal, cliquenet as cn
def hub(net):
    if net.info["seed"] == int(os.environ["FATAL"]):
        os.kill(os.getpid(), signal.SIGKILL)
    return net.degrees.max()
runs = cn.ensemble(cn.hierarchical, cn.{LAW!r}, 20, measures={{"hub": hub}}, rng=1, threads=1,
                   checkpoint={str(file)!r})
print(runs.to_json(), end="")
"""
    whole = cn.ensemble(cn.hierarchical, LAW, 20, measures={"hub": lambda n: max(n.degrees)}, rng=1)

    def run(fatal):
        command = ["env", f"FATAL={whole.network(fatal).info['seed']}", sys.executable, "-c"]
        return subprocess.run([*command, program], capture_output=True, text=True, timeout=60)

    assert run(fatal=10).returncode == -signal.SIGKILL
    assert query(file, "SELECT COUNT(DISTINCT realization) FROM results")[0][0] >= 9
    assert run(fatal=0).stdout == whole.to_json()  # It would die if it built that one again.


def test_a_full_disk_loses_nothing(file, monkeypatch):
    connect = sqlite3.connect

    def on_a_small_disk(*arguments, **keywords):
        connection = connect(*arguments, **keywords)
        connection.execute("PRAGMA max_page_count = 10")
        return connection

    with monkeypatch.context() as patch:
        patch.setattr(sqlite3, "connect", on_a_small_disk)
        with pytest.raises(OSError, match="resumes") as caught:
            CALLS["ensemble"](60, rng=1, checkpoint=file)
    assert (caught.value.errno, caught.value.filename) == (errno.ENOSPC, str(file))
    assert 0 < query(file, "SELECT COUNT(DISTINCT realization) FROM results")[0][0] < 60
    assert CALLS["ensemble"](60, checkpoint=file) == CALLS["ensemble"](60, rng=1)


def assert_refused(file, shown, call):
    before = file.read_bytes()
    with pytest.raises(ValueError, match=shown):
        call(checkpoint=file)
    assert file.read_bytes() == before
    assert list(file.parent.iterdir()) == [file]


@pytest.mark.parametrize(
    ("change", "shown"),
    [
        ({"rng": 2}, r"seed \(1 there, 2 here"),
        ({"generator": cn.surrogate}, "generator"),
        ({"source": nx.path_graph(34)}, "source"),
        ({"source": nx.relabel_nodes(KARATE, str)}, "source"),
        ({"options": {"proposals": 8}}, "options"),
        ({"measures": {"x": lambda net: net.degrees.min()}}, "measures"),
        ({"measures": {"y": lambda net: net.degrees.max()}}, "measures"),
        ({"path_sources": 3}, "path sources"),
    ],
)
def test_another_experiment_is_refused(file, change, shown):
    call = partial(
        cn.ensemble,
        generator=cn.rewire,
        source=KARATE,
        realizations=2,
        options={"proposals": 9},
        measures={"x": lambda net: net.degrees.max()},
        rng=1,
    )
    call(checkpoint=file)
    assert_refused(file, shown, partial(call, **change))
    assert_refused(file, "call", partial(cn.compare, KARATE))


def test_a_variable_of_a_measure_counts_only_if_it_changes_the_values(file, built):
    def above(threshold, note):
        return {"x": lambda net: note and np.sum(net.degrees > threshold)}

    call = partial(cn.ensemble, cn.hierarchical, LAW, 9, rng=1)
    first = call(measures=above(2, "a"), checkpoint=file)
    assert_refused(file, "another 'x'", partial(call, measures=above(3, "a")))
    built.clear()
    assert call(measures=above(2, "b"), checkpoint=file) == first
    assert call(measures=above(2, "b"), checkpoint=file) == first
    assert len(built) == 3


def test_a_measure_that_keeps_a_cache_is_not_tried_again(file):
    seen = []
    call = partial(cn.ensemble, cn.hierarchical, LAW, measures={"x": lambda _: seen.append(1) or 0})
    call(4, checkpoint=file)
    call(6, checkpoint=file)
    assert len(seen) == 6


def test_a_mistyped_call_can_be_corrected(file):
    with pytest.raises(ValueError, match="thick"):
        CALLS["ensemble"](2, options={"overlap": "thick"}, checkpoint=file)
    assert CALLS["ensemble"](2, options={"overlap": "dense"}, checkpoint=file).n_realizations == 2


def test_a_file_that_another_experiment_has_started_meanwhile_is_refused(file):
    def intrude(_):
        return CALLS["ensemble"](1, checkpoint=file).n_realizations

    with pytest.raises(ValueError, match="another experiment"):
        cn.ensemble(cn.hierarchical, LAW, 1, measures={"x": intrude}, checkpoint=file)
    assert query(file, "SELECT * FROM results WHERE name = 'x'") == []


def test_another_version_is_refused(file, monkeypatch):
    call = partial(CALLS["ensemble"], 2)
    call(checkpoint=file)
    with monkeypatch.context() as patch:
        patch.setattr(_version, "__version__", "99.0")
        assert_refused(file, "version .*99.0 here", call)
    query(file, f"PRAGMA user_version = {store.FORMAT + 1}")
    assert_refused(file, "format version 2", call)


@pytest.mark.parametrize("content", [b"x", b"1 2\n2 3\n" * 99, None])
def test_a_file_that_is_no_checkpoint_is_refused(file, content):
    if content is None:
        query(file, "CREATE TABLE results (mine)")
    else:
        file.write_bytes(content)
    assert_refused(file, "not one of cliquenet's", partial(CALLS["ensemble"], 2))


def test_a_damaged_file_is_refused(file):
    call = partial(CALLS["ensemble"], 20)
    call(checkpoint=file)
    query(file, "UPDATE results SET value = x'7801ff' WHERE name = 'ck'")
    assert_refused(file, "damaged", call)
    file.write_bytes(file.read_bytes()[:10_000])
    assert_refused(file, "damaged", call)


def test_the_format_is_as_documented(file):
    runs = CALLS["ensemble"](2, rng=1, checkpoint=file)
    assert query(file, "PRAGMA application_id") == [(0x434C514E,)]
    assert query(file, "PRAGMA user_version") == [(1,)]
    assert dict(query(file, "SELECT key, value FROM experiment"))["seed"] == "1"
    where = "series = 'realizations' AND realization = 1 AND stretch = 0 AND kind = 'measure'"
    values = dict(query(file, f"SELECT name, value FROM results WHERE {where}"))
    assert values["clustering"] == runs["clustering"][1]
    row = np.frombuffer(zlib.decompress(values["ck"]), "<f8")
    np.testing.assert_array_equal(row, cn.clustering_by_degree(runs.network(1)))


def test_without_a_checkpoint_an_interrupt_names_the_seed(built):
    built.limit = 1
    with pytest.raises(KeyboardInterrupt) as caught:
        CALLS["ensemble"](5, rng=77, threads=1)
    assert caught.value.__notes__ == ["the run had the seed 77"]
