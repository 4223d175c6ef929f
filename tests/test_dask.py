"""A real Dask scheduler with two worker processes, all on loopback."""

import importlib
import os
import subprocess
import sys
import warnings
from functools import partial

import dask
import networkx as nx
import psutil
import pytest
from distributed import Client, LocalCluster
from distributed.cfexecutor import ClientExecutor

import cliquenet as cn
from support import IS_WINE, NO_DASK_IN_WINE

pytestmark = pytest.mark.skipif(IS_WINE, reason=NO_DASK_IN_WINE)

LAW = cn.ScaleFree(2.6, 1000)

cluster_in_this_process = partial(
    LocalCluster,
    processes=False,
    protocol="tcp://",
    host="127.0.0.1",
    dashboard_address="127.0.0.1:0",
)


@pytest.fixture(scope="module")
def client():
    with (
        dask.config.set({"distributed.comm.timeouts.connect": "5s"}),  # To the dead worker.
        LocalCluster(
            n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
        ) as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        yield client


def test_the_command_line_gives_the_local_results(client):
    command = [
        sys.executable,
        "-m",
        "cliquenet",
        "ensemble",
        "--alpha=2.6",
        "--cliques=1000",
        "--realizations=8",
        "--seed=1",
        "--json",
    ]
    remote = subprocess.check_output([*command, "--scheduler", client.scheduler.address], text=True)
    assert remote == cn.ensemble(cn.hierarchical, LAW, 8, rng=1).to_json()
    assert sum(client.run(lambda dask_worker: dask_worker.state.executed_count).values()) >= 8


def test_a_second_run_replays_neither_results_nor_errors(client, tmp_path):
    file = tmp_path / "value"

    def run():
        measures = {"x": lambda _: float(file.read_text())}
        executor = client.get_executor()
        return cn.ensemble(cn.hierarchical, {3: 2}, 4, measures=measures, rng=1, executor=executor)

    with pytest.raises(RuntimeError, match="FileNotFoundError") as kept:  # It holds the futures.
        run()
    for value in 1, 2:
        file.write_text(str(value))
        assert run().mean("x") == value
    assert "seed 1" in str(kept.value)


def test_the_source_reaches_a_worker_once(client, tmp_path):
    log = tmp_path / "arrivals"

    def arrive():
        with log.open("a") as lines:
            print(os.getpid(), file=lines)
        return {3: 2}

    class Source:
        def __deepcopy__(self, _):
            return self

        def __reduce__(self):
            return arrive, ()

    cn.ensemble(cn.hierarchical, Source(), 40, executor=client.get_executor())
    arrivals = log.read_text().split()
    assert all(arrivals.count(str(pid)) <= 1 for pid in client.run(os.getpid).values())
    assert len(arrivals) < 10


def test_many_comparisons_give_the_local_results(client):
    graphs = [nx.wheel_graph(7), nx.Graph(), nx.barbell_graph(4, 1)]
    call = partial(cn.compare_many, graphs, 3, proposals=50, rng=1)
    assert call(executor=client.get_executor()) == call()


def test_a_comparison_gives_the_local_results(client):
    call = partial(
        cn.compare, nx.octahedral_graph(), 3, measures=["core_numbers"], proposals=50, rng=1
    )
    assert call(executor=client.get_executor()) == call()


@pytest.mark.parametrize(
    "module", ["cliquenet", "cliquenet._version"], ids=["at once", "in a task"]
)
def test_a_worker_with_another_version_is_refused(client, module):
    def claim(version):
        importlib.import_module(module).__version__ = version

    client.run(claim, "0.0.0")
    try:
        with pytest.raises(RuntimeError, match=r"has cliquenet 0\.0\.0"):
            cn.ensemble(cn.hierarchical, {3: 2}, 2, executor=client.get_executor())
    finally:
        client.run(claim, cn.__version__)


def test_a_cluster_without_workers_says_so_and_waits_for_one():
    with (
        cluster_in_this_process(n_workers=0) as cluster,
        Client(cluster, set_as_default=False) as client,
        warnings.catch_warnings(action="always", category=RuntimeWarning),
    ):
        said = []
        warnings.showwarning = lambda message, *_: (said.append(str(message)), cluster.scale(1))
        runs = cn.ensemble(cn.hierarchical, {3: 2}, 2, executor=client.get_executor())
    assert "no workers" in said[0]
    assert runs.mean("n_edges") == 5


def test_a_dead_scheduler_is_reported_as_that():
    class Doomed(ClientExecutor):
        n_submitted = 0

        def submit(self, *task):
            future = super().submit(*task)
            self.n_submitted += 1
            if self.n_submitted == 9:
                cluster.sync(cluster.scheduler.close)
            return future

    with (
        dask.config.set({"distributed.comm.timeouts.connect": "1s"}),
        cluster_in_this_process(n_workers=0) as cluster,
        Client(cluster.scheduler_address, set_as_default=False, timeout=1) as client,
        pytest.warns(RuntimeWarning, match="no workers"),
        pytest.raises(ConnectionError, match="scheduler is gone"),
    ):
        cn.ensemble(cn.hierarchical, {3: 2}, 9, executor=Doomed(client))


def test_a_worker_killed_mid_run_changes_nothing(client, tmp_path):
    local = cn.ensemble(
        cn.hierarchical, LAW, 40, measures={"hub": lambda net: net.degrees.max()}, rng=2
    )
    fatal_seed, grave = local.network(15).info["seed"], tmp_path / "killed"

    def hub(network):
        if network.info["seed"] == fatal_seed and not grave.exists():
            grave.write_text(str(os.getpid()))
            psutil.Process().kill()
        return network.degrees.max()

    workers = client.run(os.getpid).values()
    remote = cn.ensemble(
        cn.hierarchical, LAW, 40, measures={"hub": hub}, rng=2, executor=client.get_executor()
    )
    assert int(grave.read_text()) in workers
    assert remote == local
