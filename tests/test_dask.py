"""A real Dask scheduler with two worker processes, all on loopback."""

import os
import signal
import subprocess
import sys

import dask
import pytest
from distributed import Client, LocalCluster

import cliquenet as cn

LAW = cn.ScaleFree(2.6, 1000)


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
    assert sum(client.run(lambda dask_worker: dask_worker.state.executed_count).values()) == 8


def test_a_worker_killed_mid_run_changes_nothing(client, tmp_path):
    local = cn.ensemble(
        cn.hierarchical, LAW, 40, measures={"hub": lambda net: net.degrees.max()}, rng=2
    )
    fatal_seed, grave = local.network(15).info["seed"], tmp_path / "killed"

    def hub(network):
        if network.info["seed"] == fatal_seed and not grave.exists():
            grave.write_text(str(os.getpid()))
            os.kill(os.getpid(), signal.SIGKILL)
        return network.degrees.max()

    workers = client.run(os.getpid).values()
    remote = cn.ensemble(
        cn.hierarchical, LAW, 40, measures={"hub": hub}, rng=2, executor=client.get_executor()
    )
    assert int(grave.read_text()) in workers
    assert remote == local
