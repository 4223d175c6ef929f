"""`generate`, from the network to its files."""

import json
import threading
import time
from pathlib import Path

import networkx as nx
import pytest
from typer.testing import CliRunner

import cliquenet as cn
from cliquenet import _core
from cliquenet._support import progress
from cliquenet._support.threads import thread_count
from cliquenet.cli import app, delivery
from support import IS_WINDOWS, edge_set

SMALL = "--sizes 7:1,3:30,1:2 --seed 1"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cn.write(nx.relabel_nodes(nx.karate_club_graph(), "v{}".format), "real.txt")


def generate(line):
    return CliRunner().invoke(app, ["generate", *line.split()], catch_exceptions=False)


def files():
    return sorted(path.name for path in Path().iterdir())


@pytest.mark.parametrize("name", ["n.txt", "n.clq", "n.graph", "n.mtx.gz", "n.gml", "n.net"])
@pytest.mark.parametrize(
    "source",
    [f"{SMALL} --shuffle", "--like numbers.csv --model rewired --proposals 500 --threads 1"],
)
def test_the_truth_has_the_ids_of_the_network(name, source):
    cn.write(cn.as_network(nx.karate_club_graph()).shuffled(1), "numbers.csv")
    generate(f"{source} -o {name} --truth truth.txt")
    truth = [sorted(map(int, line.split())) for line in Path("truth.txt").read_text().splitlines()]
    assert sorted(truth) == sorted(map(sorted, nx.find_cliques(cn.read(name).to_networkx())))


def test_a_shuffle_hides_the_largest_clique():
    summary = json.loads(generate(f"{SMALL} --shuffle -o n.txt --json").stdout)
    plain = cn.hierarchical({7: 1, 3: 30, 1: 2}, rng=1)
    assert cn.read("n.txt") == plain.shuffled(summary["seed"])
    largest = [max(cn.maximal_cliques(net), key=len) for net in (plain, cn.read("n.txt"))]
    assert sorted(largest[0]) == list(range(7)) != sorted(largest[1])


def test_labels_are_refused_before_the_work_unless_shuffled_away():
    line = "--like real.txt --model rewired -o n.clq"
    with pytest.raises(ValueError, match="--shuffle"):
        generate(f"{line} --proposals -1")
    generate(f"{line} --shuffle")
    assert cn.read("n.clq").n_edges == 78
    generate("--like real.txt --model rewired -o n.csv --truth t.jsonl")
    cliques = map(json.loads, Path("t.jsonl").read_text().splitlines())
    assert edge_set(cn.Network.from_groups(cliques)) == edge_set(cn.read("n.csv"))


@pytest.mark.parametrize(
    ("outputs", "cause"),
    [
        ("-o n.npz", "cannot write"),
        ("--truth t.xlsx", "cannot write"),
        ("-o n.txt --truth n.txt", "named twice"),
        ("--truth real.txt", "named twice"),
        ("--truth -", "of its own"),
        ("--truth missing/t.txt", "No such file"),
    ],
)
def test_bad_outputs_are_refused_before_the_work(outputs, cause):
    with pytest.raises((ValueError, OSError), match=cause):
        generate(f"--like real.txt --overlap nonsense {outputs}")
    assert files() == ["real.txt"]


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("output", ["real.txt", "-" if IS_WINDOWS else "/dev/stdout"])
def test_nothing_is_published_if_the_recount_fails(monkeypatch, capfd, threads, output):
    def late_and_wrong(network, threads):
        time.sleep(0.05)
        return {2: 1}

    before = Path("real.txt").read_text()
    monkeypatch.setattr(cn, "clique_distribution", late_and_wrong)
    with pytest.raises(RuntimeError, match="recount with seed 1"):
        generate(f"{SMALL} -o {output} --truth t.txt --threads {threads}")
    assert (files(), Path("real.txt").read_text()) == (["real.txt"], before)
    assert capfd.readouterr().out == ""


def test_a_failed_write_stops_the_recount(monkeypatch):
    deadline = time.monotonic() + 20

    def endless(network, threads):
        while time.monotonic() < deadline:
            network._graph.degrees()

    def interrupted(parts):
        yield b"0 1\n"
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(cn, "clique_distribution", endless)
    monkeypatch.setattr(delivery, "encoded", interrupted)
    with pytest.raises(OSError, match=r"No space.*n\.txt"):
        generate(f"{SMALL} -o n.txt --threads 2")
    assert time.monotonic() < deadline
    assert files() == ["real.txt"]


def test_one_thread_means_one_thread_everywhere(monkeypatch):
    seen = set()
    monkeypatch.setattr(threading.Thread, "start", None)
    token = _core.checkpoint_hook.set(lambda: seen.add(thread_count(None)))
    try:
        generate("--like real.txt --model surrogate --seed 1 -o n.txt --truth t.txt --threads 1")
    finally:
        _core.checkpoint_hook.reset(token)
    assert seen == {1}


def test_no_file_depends_on_the_threads_or_needs_the_edge_array(monkeypatch):
    for name in "edges", "degrees":
        monkeypatch.setattr(cn.Network, name, None)
    for threads in 1, 3:
        generate(f"{SMALL} --shuffle -o n{threads}.clq --truth t{threads}.txt --threads {threads}")
    assert Path("n1.clq").read_text() == Path("n3.clq").read_text()
    assert Path("t1.txt").read_text() == Path("t3.txt").read_text()


def test_progress_is_shown_on_request(monkeypatch):
    monkeypatch.setattr(progress, "_LONG_SECONDS", 0)
    line = f"{SMALL} -o n.txt --truth t.txt"
    assert generate(line).stderr == ""
    bars = generate(f"{line} --progress").stderr
    assert "writing: 100%" in bars
    assert "writing cliques: 100%" in bars


def test_the_summary_tells_what_a_chain_could_do():
    line = "--like real.txt --model rewired --seed 1 --proposals 2000"
    info = json.loads(generate(f"{line} --json").stdout)["info"]
    text = generate(line).stdout
    assert f"2,000; {info['n_accepted']:,}" in text
    assert f"{info['share_moved']:.1%} of the edges\n" in text
    assert f"{info['share_moved_in_triangles']:.1%} of the edges in triangles" in text
    assert f"landings  {info['n_landings']:,} on" in text
    assert f"step: {info['exact_sizes']}" in text
    assert f"limit     {info['n_over_limit']:,} proposals" in text
    assert "moved" not in generate(SMALL).stdout
    assert "exact" not in generate("--like real.txt --model degrees-only").stdout


@pytest.mark.parametrize(
    ("source", "n_vertices"),
    [
        ("--sizes 3:100 --degrees k.txt", 150),
        ("--sizes 3:100 --degrees k.txt --scale 3", 450),
        ("--sizes 3:50,2:160 --degree-exponent 2.5 --mean-degree 4 --vertices 150", 150),
        ("--like real.txt --scale 10 --grow-tail", 340),
    ],
)
def test_a_configuration_takes_its_degrees_from_anywhere(source, n_vertices):
    Path("k.txt").write_text("4\n" * 150)
    result = generate(f"{source} --model configuration --seed 1 -o n.txt --json")
    assert json.loads(result.stdout)["exact"]
    assert cn.read("n.txt").n_vertices == n_vertices
