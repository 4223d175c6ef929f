import errno
import multiprocessing
import os
import signal
import sqlite3
import struct
import subprocess
import sys
import zlib
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from functools import partial

import networkx as nx
import numpy as np
import pytest

import cliquenet as cn
from cliquenet import _version
from cliquenet.experiments.runs import runner, store
from support import IS_WINDOWS

LAW = cn.ScaleFree(2.6, 60)
KARATE = nx.karate_club_graph()
MEASURES = {"ck": cn.clustering_by_degree, "odd": lambda net: [np.nan, -np.inf][net.n_edges % 2]}
SMALL = cn.as_network(nx.gnp_random_graph(14, 0.35, seed=12))
CALLS = {
    "ensemble": partial(cn.ensemble, cn.hierarchical, LAW, measures=MEASURES),
    "sweep": partial(cn.sweep, cn.hierarchical, [LAW, {3: 9}], options={"overlap": [1, 2]}),
    "compare": partial(
        cn.compare,
        SMALL,
        models=["degrees only", "surrogate"],
        measures=["core_numbers"],
        proposals=100,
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

    tasks, realize = Tasks(), runner._realize

    def counting(jobs, parcel):
        if len(tasks) == tasks.limit:
            raise KeyboardInterrupt
        task = parcel.opened()
        tasks.append((task.series, task.index, task.method))
        return realize(jobs, parcel)

    monkeypatch.setattr(runner, "_realize", counting)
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


def one_swap(network, *, rng):
    """A chain so slow that it takes several rounds."""
    edges = network.edges.copy()
    i, j = np.random.default_rng(rng).integers(len(edges), size=2)
    edges[[i, j], 1] = edges[[j, i], 1]
    swapped = cn.Network.from_indices(edges, network.n_vertices)
    return swapped if swapped.n_edges == network.n_edges else network


SLOW = cn.Model("slow", one_swap, is_chain=True)


@pytest.mark.parametrize(
    ("arguments", "n_tasks", "n_rounds"),
    [
        ({"models": ["rewired"], "proposals": 30}, 50, 2),
        ({"models": [SLOW], "effort": 0.2}, 150, 4),
    ],
    ids=["built in", "own"],
)
def test_a_chain_resumes_in_its_middle(arguments, n_tasks, n_rounds, file, built):
    call = partial(cn.compare, SMALL, rng=1, **arguments)
    built.limit = n_tasks
    with pytest.raises(KeyboardInterrupt):
        call(checkpoint=file, threads=1)
    assert built[-1][0].startswith(f"round {n_rounds} ")
    built.limit = None
    resumed = call(checkpoint=file)
    assert len(built) == len(set(built))
    whole = call()
    assert resumed == whole == cn.load(file)
    for name, runs in resumed.ensembles.items():
        assert runs.network(99) == whole.ensembles[name].network(99)


def test_a_new_measure_or_a_draw_runs_no_chain(file, built):
    call = partial(cn.compare, SMALL, 20, models=["degrees only"], proposals=100, rng=1)
    call(checkpoint=file)
    built.clear()
    report = call(measures=["local_clustering"], checkpoint=file)
    runs = report.ensembles["degrees only"]
    for i in 0, 7, 19:
        np.testing.assert_array_equal(
            cn.local_clustering(runs.network(i)), runs["local_clustering"][i]
        )
    assert {method for *_, method in built} == {"measure"}
    assert report == call(measures=["local_clustering"]) == cn.load(file)


def test_a_measure_that_fails_later_can_be_replaced(file, built):
    call = partial(cn.compare, SMALL, 20, models=["degrees only"], proposals=100, rng=1)
    fatal = call(checkpoint=file).ensembles["degrees only"].network(9)
    with pytest.raises(RuntimeError, match="ZeroDivision"):
        call(measures={"first try": lambda net: 1 / (net != fatal)}, checkpoint=file)
    built.clear()
    mended = call(measures={"mended": lambda net: net != fatal}, checkpoint=file)
    assert {method for *_, method in built} == {"measure"}
    assert [*mended.cells()] == [*cn.load(file).cells()]
    assert "first try" not in mended.real


def test_what_was_taken_unasked_does_not_stand_in_for_a_new_measure(file):
    def many_cliques(_, *, rng):
        return nx.complete_multipartite_graph(*[3] * 8)

    call = partial(cn.compare, SMALL, 2, models=[cn.Model("many", many_cliques)], rng=1)
    assert ("many", "clique_distribution") not in call(checkpoint=file)
    assert_refused(file, "'rich_club'", partial(call, measures={"rich_club": lambda net: [1]}))
    report = call(measures=["clique_distribution", "rich_club"], checkpoint=file)
    assert report["many", "clique_distribution"].mean[8] == 3**8
    assert cn.load(file) == report


def test_a_new_model_leaves_the_others_alone(file, built):
    call = partial(cn.compare, SMALL, 3, proposals=100, rng=1)
    call(models=["degrees only"], checkpoint=file)
    built.clear()
    both = call(models=["degrees only", "dense growth"], checkpoint=file)
    assert {series for series, *_ in built} == {"realizations of dense growth"}
    assert both == call(models=["degrees only", "dense growth"])


def test_a_chain_goes_on_past_a_step_that_fails(file):
    def moody(network, *, rng):
        if rng.spawn_key == (0,) and rng.entropy % 5 == 0:
            raise cn.InfeasibleError("not now")
        return one_swap(network, rng=rng)

    model = cn.Model("moody", moody, is_chain=True)
    report = cn.compare(SMALL, models=[model], effort=0.01, rng=1, checkpoint=file)
    assert set(report.ensembles["moody"].failures.values()) == {"not now"}
    assert cn.load(file) == report


def test_chains_run_in_other_processes(file):
    call = partial(cn.compare, SMALL, 3, models=["rewired", "surrogate"], proposals=30, rng=1)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as processes:
        assert call(executor=processes, checkpoint=file) == call()


def test_a_killed_run_resumes(file):
    program = f"""
import psutil, sys, cliquenet as cn
def hub(net):
    if net.info["seed"] == int(sys.argv[1]):
        psutil.Process().kill()
    return net.degrees.max()
runs = cn.ensemble(cn.hierarchical, cn.{LAW!r}, 20, measures={{"hub": hub}}, rng=1, threads=1,
                   checkpoint={str(file)!r})
print(runs.to_json(), end="")
"""
    whole = cn.ensemble(cn.hierarchical, LAW, 20, measures={"hub": lambda n: max(n.degrees)}, rng=1)

    def run(fatal):
        command = [sys.executable, "-c", program, str(whole.network(fatal).info["seed"])]
        return subprocess.run(command, capture_output=True, text=True, timeout=60)

    assert run(fatal=10).returncode == (signal.SIGTERM if IS_WINDOWS else -signal.SIGKILL)
    assert cn.load(file).n_realizations >= 9
    assert run(fatal=1).stdout == whole.to_json()  # It would die if it built that one again.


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
    assert 0 < cn.load(file).n_realizations < 60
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
        ({"measures": {"x": lambda net: net.degrees.min()}}, "differs in the measure 'x'"),
        ({"measures": {"y": lambda net: net.degrees.max()}}, "lacks its measure 'x'"),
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


def test_a_changed_variable_is_seen_without_a_trial(file, built):
    def above(threshold):
        return {"x": lambda net: np.any(net.degrees > threshold)}

    call = partial(cn.ensemble, cn.hierarchical, LAW, 9, rng=1)
    first = call(measures=above(700), checkpoint=file)
    built.clear()
    assert_refused(file, "differs in the measure 'x'", partial(call, measures=above(520)))
    assert not built
    assert call(measures=above(700), checkpoint=file) == first


def test_a_version_stands_in_for_code_with_a_counter(file):
    seen = []

    def grow(law, *, rng):
        seen.append("built")
        return cn.hierarchical(law, rng=rng)

    def call(count, of_model="1", of_measure="1", **how):
        measure = cn.Measure("x", lambda _: seen.append("measured") or 0, version=of_measure)
        model = cn.Model("mine", grow, version=of_model)
        return cn.ensemble(model, LAW, count, measures=[measure], **how)

    call(4, checkpoint=file)
    call(6, checkpoint=file)
    assert seen.count("built") == seen.count("measured") == 6
    assert_refused(file, "generator of 'mine'", partial(call, 6, of_model="2"))
    assert_refused(file, "measure 'x'", partial(call, 6, of_measure="2"))


def test_a_changed_real_value_shows_what_the_code_does_not(file, monkeypatch):
    def hubs(network):
        return np.sum(network.degrees > int(os.environ["THRESHOLD"]))

    call = partial(cn.compare, SMALL, 2, models=["dense growth"], measures=[hubs])
    monkeypatch.setenv("THRESHOLD", "3")
    call(checkpoint=file)
    monkeypatch.setenv("THRESHOLD", "5")
    assert_refused(file, "another 'hubs'", call)


def test_a_noisy_measure_resumes(file):
    def noise(_):
        return np.random.default_rng().random()

    call = partial(cn.compare, SMALL, models=["dense growth"], measures=[noise], checkpoint=file)
    assert call(2).real["noise"] == call(3).real["noise"]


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


def test_two_processes_with_other_settings_cannot_share_a_new_file(file):
    program = """
import sys, cliquenet as cn
threshold = int(sys.argv[2])
def hubs(net):
    print(flush=True)
    sys.stdin.read()  # Until both have opened the empty file.
    return (net.degrees >= threshold).sum()
cn.ensemble(cn.hierarchical, {3: 20}, 3, measures=[hubs], rng=1, threads=1, checkpoint=sys.argv[1])
"""
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    start = partial(subprocess.Popen, text=True, **pipes)
    jobs = {k: start([sys.executable, "-c", program, file, str(k)]) for k in (2, 5)}
    for job in jobs.values():
        job.stdout.readline()
    errors = {k: job.communicate(timeout=60)[1] for k, job in jobs.items()}
    assert "differs in the measure 'hubs'" in errors[5]
    assert cn.load(file)["hubs"].tolist() == [22] * 3


def test_a_reader_neither_stalls_nor_ends_the_run(file, monkeypatch):
    monkeypatch.setattr(store, "_SECONDS_TO_WAIT", 0)
    CALLS["ensemble"](3, rng=1, checkpoint=file)
    with closing(sqlite3.connect(file)) as reader:
        rows = reader.execute("SELECT * FROM results")
        rows.fetchone()
        assert CALLS["ensemble"](6, checkpoint=file) == CALLS["ensemble"](6, rng=1)


def test_ctrl_c_ends_the_wait_for_another_writer(file, monkeypatch):
    CALLS["ensemble"](3, checkpoint=file)
    with closing(sqlite3.connect(file)) as writer:
        writer.execute("BEGIN IMMEDIATE")
        with monkeypatch.context() as patch:
            patch.setattr(store.time, "sleep", lambda _: signal.raise_signal(signal.SIGINT))
            with pytest.raises(KeyboardInterrupt, match="resumes"):
                CALLS["ensemble"](6, checkpoint=file)
        monkeypatch.setattr(store, "_SECONDS_TO_WAIT", 0)
        with pytest.raises(OSError, match="another program writes it"):
            CALLS["ensemble"](6, checkpoint=file)


def test_a_disk_without_locks_is_named_before_any_work(file, monkeypatch, built):
    class Lockless(sqlite3.Connection):
        def execute(self, _):
            error = sqlite3.OperationalError("disk I/O error")
            error.sqlite_errorname = "SQLITE_IOERR_LOCK"
            raise error

    monkeypatch.setattr(sqlite3, "connect", partial(sqlite3.connect, factory=Lockless))
    with pytest.raises(OSError, match="no locks; use a local disk"):
        CALLS["ensemble"](3, checkpoint=file)
    assert not built


def test_an_error_of_the_users_own_database_is_not_the_checkpoints(file):
    def looked_up(_):
        raise sqlite3.OperationalError("no such table: people")

    with pytest.raises(sqlite3.OperationalError, match="people"):
        cn.compare(SMALL, measures=[looked_up], checkpoint=file)


def test_another_version_is_refused(file, monkeypatch):
    call = partial(CALLS["ensemble"], 2)
    call(checkpoint=file)
    with monkeypatch.context() as patch:
        patch.setattr(_version, "__version__", "99.0")
        assert_refused(file, "version .*'99.0' here", call)
    query(file, f"PRAGMA user_version = {store.FORMAT + 1}")
    assert_refused(file, f"format version {store.FORMAT + 1}", call)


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


def test_a_flipped_bit_in_a_number_is_refused(file):
    call = partial(CALLS["ensemble"], 5, rng=1)
    number = struct.pack(">d", call(checkpoint=file)["clustering"][2])
    file.write_bytes(file.read_bytes().replace(number, number[:-1] + bytes([number[-1] ^ 1])))
    assert_refused(file, "damaged: a value of 'clustering'", call)
    assert_refused(file, "damaged", lambda checkpoint: cn.load(checkpoint))


def test_the_format_is_as_documented(file):
    runs = CALLS["ensemble"](2, rng=1, checkpoint=file)
    assert query(file, "PRAGMA application_id") == [(0x434C514E,)]
    assert query(file, "PRAGMA user_version") == [(3,)]
    assert dict(query(file, "SELECT key, value FROM experiment"))["seed"] == '{"": "1"}'
    where = "series = 'realizations' AND realization = 1 AND kind = 'measure'"
    values = dict(query(file, f"SELECT name, value FROM results WHERE {where}"))
    assert values["clustering"] == runs["clustering"][1]
    row = np.frombuffer(zlib.decompress(values["ck"]), "<f8")
    np.testing.assert_array_equal(row, cn.clustering_by_degree(runs.network(1)))


def test_without_a_checkpoint_an_interrupt_names_the_seed(built):
    built.limit = 1
    with pytest.raises(KeyboardInterrupt) as caught:
        CALLS["ensemble"](5, rng=77, threads=1)
    assert caught.value.__notes__ == ["the run had the seed 77"]
