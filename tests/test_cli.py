import errno
import gzip
import io
import json
import re
import signal
import subprocess
import sys
from dataclasses import asdict

import networkx as nx
import pytest

import cliquenet as cn
from cliquenet.cli import execute
from support import IS_WINDOWS, expected, histogram, shared_file

KARATE = cn.as_network(nx.karate_club_graph())


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Runs a command line beside karate.txt, and gives its status, stdout and stderr."""
    monkeypatch.chdir(tmp_path)
    cn.write(KARATE, "karate.txt")

    def run(line, *more, stdin=b""):
        monkeypatch.setattr(sys, "argv", ["cliquenet", *line.split(), *map(str, more)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        with pytest.raises(SystemExit) as ended:
            execute()
        out, err = capsys.readouterr()
        code = ended.value.code
        return (1, out, err + code) if isinstance(code, str) else (code, out, err)

    return run


def test_a_real_histogram_survives_generate_and_census(run):
    status, out, err = run("generate -o net.txt --like", shared_file("CA-GrQc.txt"))
    assert status == 0
    assert "exact: 3906 maximal cliques" in out
    assert err.count("\n") == 1
    assert "12 loops, 14,484 repeats" in err
    known = histogram(expected()["CA-GrQc.txt"]["clique_size_histogram"])
    assert run("census net.txt")[1].split() == [
        "size,count",
        *(f"{s},{n}" for s, n in known.items()),
    ]


@pytest.mark.parametrize(
    ("line", "network"),
    [
        ("--alpha 2.6 --cliques 1e3", cn.hierarchical(cn.ScaleFree(2.6, 1000), rng=3)),
        (
            "--sizes 4:9,1:2 --overlap 2 --attachment 0.5",
            cn.hierarchical({4: 9, 1: 2}, overlap=2, attachment=0.5, rng=3),
        ),
        ("--like karate.txt", cn.hierarchical(cn.clique_distribution(KARATE), rng=3)),
        (
            "--sizes 3:20 --model decimation --vertices 40",
            cn.decimate({3: 20}, n_vertices=40, rng=3),
        ),
        ("--like karate.txt --model surrogate", cn.surrogate(KARATE, rng=3)),
        (
            "--like karate.txt --model rewired --proposals 99",
            cn.rewire(KARATE, proposals=99, rng=3),
        ),
    ],
)
def test_generate_equals_the_api(run, line, network):
    status, out, _ = run(f"generate {line} --seed 3 -o net.graphml")
    assert status == 0
    assert out.split()[:6] == [
        "vertices",
        str(network.n_vertices),
        "edges",
        str(network.n_edges),
        "seed",
        "3",
    ]
    assert cn.read("net.graphml") == network


def test_a_drawn_seed_is_printed_and_repeats_the_run(run):
    _, edges, summary = run("generate --sizes 3:30 -o - --json")
    assert run("generate --sizes 3:30 -o - --seed", json.loads(summary)["seed"])[1] == edges
    assert run("census -", stdin=edges.encode())[1] == "size,count\n3,30\n"


def test_a_wrong_recount_is_an_error_and_writes_nothing(run, monkeypatch, tmp_path):
    monkeypatch.setattr(cn, "clique_distribution", lambda *_: cn.CliqueDistribution({2: 1}))
    status, _, err = run("generate --sizes 3:5 -o net.txt")
    assert status == 1
    assert "recount" in err
    assert not (tmp_path / "net.txt").exists()


def test_census_feeds_generate(run, tmp_path):
    _, out, _ = run("census karate.txt -o sizes.csv --cliques cliques.txt")
    assert (tmp_path / "sizes.csv").read_text() == out
    listed = {
        frozenset(map(int, line.split()))
        for line in (tmp_path / "cliques.txt").read_text().splitlines()
    }
    assert listed == set(map(frozenset, nx.find_cliques(nx.karate_club_graph())))
    recount = json.loads(run("generate --distribution sizes.csv --json")[1])["recount"]
    assert recount == json.loads(run("census karate.txt --json")[1])["counts"]
    assert "--distribution" in run("census sizes.csv")[2]


def test_every_reading_option_has_its_flag(run):
    table = gzip.compress("x:é:ü\n1:a:b\n".encode("cp1252"))
    flags = "--format csv --encoding cp1252 --delimiter : --columns"
    assert run(f"census - {flags} 1,2 --no-header", stdin=table)[1] == "size,count\n2,2\n"
    assert run(f"census - {flags} é,ü --header", stdin=table)[1] == "size,count\n2,1\n"


def test_stats_ensemble_and_compare_equal_the_api(run, tmp_path):
    assert json.loads(run("stats karate.txt --json")[1]) == asdict(cn.statistics(KARATE))
    assert "(estimate)" in run("stats karate.txt --path-sources 5")[1]
    assert str(cn.degree_exponent(KARATE, 2, method="mle")) in run("stats karate.txt --k-min 2")[1]

    runs = cn.ensemble(cn.hierarchical, {3: 40}, 4, options={"overlap": "sparse"}, rng=1)
    _, out, err = run(
        "ensemble --sizes 3:40 --overlap sparse --realizations 4 --seed 1 -o runs.json --progress"
    )
    assert (out, (tmp_path / "runs.json").read_text()) == (f"{runs}\n", runs.to_json())
    assert "4/4" in err

    flags = "--realizations 1 --proposals 50 --seed 1 --table latex --plot figure.png"
    out = run(f"compare karate.txt {flags}")[1]
    assert out == cn.compare(KARATE, 1, proposals=50, rng=1).table("latex") + "\n"
    assert (tmp_path / "figure.png").read_bytes().startswith(b"\x89PNG")


def test_compare_takes_models_measures_and_a_checkpoint(run, tmp_path):
    line = "compare karate.txt --models degrees-only,cliques-only --models rewired --realizations 3"
    line += " --measure core_numbers --keep-components --proposals 50 --checkpoint runs.db --json"
    out = run(line, "-o", "table.csv")[1]
    report = cn.compare(
        cn.read("karate.txt"),
        3,
        models=["degrees only", "cliques only", "rewired"],
        measures=["core_numbers"],
        keep_components=True,
        proposals=50,
        rng=json.loads(out)["seed"],
    )
    assert out == report.to_json() == run(line)[1]
    assert "rewired,core_numbers,33," in (tmp_path / "table.csv").read_text()


@pytest.mark.parametrize(
    ("flags", "options"),
    [
        ("--model cliques-only", {"keep_degrees": False}),
        ("--model rewired --no-keep-degrees", {"keep_degrees": False}),
        ("--model rewired --no-keep-cliques", {"keep_cliques": False}),
        ("--model rewired --keep-components", {"keep_components": True}),
    ],
)
def test_the_flags_of_a_chain_equal_the_api(run, flags, options):
    flags, options = f"{flags} --proposals 50", {"proposals": 50} | options
    out = run(f"ensemble --like karate.txt {flags} --realizations 1 --seed 1 --json")[1]
    runs = cn.ensemble(cn.rewire, cn.read("karate.txt"), 1, options=options, rng=1)
    assert json.loads(out) == json.loads(runs.to_json())
    assert run(f"generate --like karate.txt {flags}")[0] == 0


def test_effort_and_keep_mixing_equal_the_api(run):
    cn.write(KARATE, "clubs.graphml")
    real, options = cn.read("clubs.graphml"), {"effort": 0.5, "keep_mixing": "club"}
    flags = "--effort 0.5 --keep-mixing club --realizations 2 --seed 1 --json"
    report = cn.compare(real, 2, models=["degrees only"], rng=1, **options)
    assert run(f"compare clubs.graphml --models degrees-only {flags}")[1] == report.to_json()
    assert (report.effort, report.models["degrees only"].options["keep_mixing"]) == (0.5, "club")
    runs = cn.ensemble(cn.rewire, real, 2, options={"keep_cliques": False, **options}, rng=1)
    out = run(f"ensemble --like clubs.graphml --model degrees-only {flags}")[1]
    assert json.loads(out) == json.loads(runs.to_json())
    line = "sweep --like clubs.graphml --model degrees-only --effort 0.5,1 --keep-mixing club,none"
    columns = json.loads(run(f"{line} --realizations 1 --json")[1])["columns"]
    assert (columns["effort"], columns["keep_mixing"]) == ([0.5, 0.5, 1, 1], ["club", False] * 2)


def test_sweep_has_every_option_of_ensemble(run):
    flags = [
        set(re.findall(r"--[\w-]+", run(f"{command} --help")[1].partition("Options")[2]))
        for command in ("sweep", "ensemble")
    ]
    assert flags[0] == flags[1] > {"--effort", "--scale"}


@pytest.mark.parametrize(
    "line", ["ensemble --sizes 3:9", "sweep --sizes 3:9", "compare karate.txt --proposals 9"]
)
def test_show_gives_what_the_run_gave(run, line, tmp_path):
    out = run(f"{line} --realizations 2 --checkpoint runs.db -o live.csv")[1]
    (tmp_path / "karate.txt").unlink()
    assert run("show runs.db -o shown.csv") == (0, out, "")
    assert (tmp_path / "shown.csv").read_text() == (tmp_path / "live.csv").read_text()
    assert run("show runs.db --json")[1] == cn.load("runs.db").to_json()


def test_an_export_that_would_be_refused_is_refused_before_the_work(run, tmp_path, monkeypatch):
    (tmp_path / "in.txt").write_text("@ada @bo\n@bo @cy\n@cy @ada\n@cy @di\n")
    line = "compare in.txt --models degrees-only --realizations 1"
    assert run(f"{line} -o t.csv")[0] == run(f"{line} --measure core_numbers -o t.json")[0] == 0
    monkeypatch.setattr(cn, "compare", None)
    status, out, err = run(f"{line} --measure core_numbers -o t.csv")
    assert (status, out) == (1, "")
    assert "a spreadsheet would evaluate '@ada'" in err


def test_sweep_equals_the_api(run, tmp_path):
    flags = "--attachment random,0.5 --realizations 2 --seed 1 -o grid.csv"
    out = run(f"sweep --alpha 2.1 --alpha 3 --cliques 1e1,20 {flags}")[1]
    laws = [cn.ScaleFree(alpha, n) for alpha in (2.1, 3) for n in (10, 20)]
    grid = cn.sweep(cn.hierarchical, laws, 2, options={"attachment": ["random", 0.5]}, rng=1)
    grid.to_csv(tmp_path / "api.csv")
    assert out == f"{grid}\n"
    assert (tmp_path / "grid.csv").read_text() == (tmp_path / "api.csv").read_text()
    out = run("sweep --like karate.txt --model rewired --proposals 0,9 --realizations 1 --json")[1]
    assert json.loads(out)["columns"]["source"] == ["karate.txt"] * 2


@pytest.mark.parametrize(
    "line", ["ensemble --sizes 3:9", "sweep --sizes 3:9", "compare karate.txt --proposals 9"]
)
def test_a_failed_output_still_prints_the_table(run, line, monkeypatch):
    def fill_the_disk(path, _):
        raise OSError(errno.ENOSPC, "No space left on device", path)

    monkeypatch.setattr("cliquenet.experiments.results.export.write_text", fill_the_disk)
    status, out, err = run(f"{line} --realizations 1 -o runs.csv")
    assert (status, "clustering" in out, "runs.csv: No space" in err) == (1, True, True)


def test_an_interrupted_run_names_its_seed(run, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("cliquenet.experiments.runs.runner._realize", interrupt)
    status, _, err = run("ensemble --sizes 3:9")
    assert status == 130
    assert re.search(r"seed \d+", err)


CTRL_C_TWICE = """
import signal, time
import cliquenet.cli, cliquenet.experiments.runs.runner

def slow_to_stop(*_):
    time.sleep(0.1)  # Until the pool knows this thread.
    for _ in range(2):
        signal.raise_signal(signal.SIGINT)
        time.sleep(0.5)

signal.signal(signal.SIGINT, signal.default_int_handler)
cliquenet.experiments.runs.runner._realize = slow_to_stop
cliquenet.cli.main()
"""


def test_a_second_ctrl_c_ends_the_wait_for_workers_quietly():
    line = ["ensemble", "--sizes", "3:9", "--realizations", "1"]
    ended = subprocess.run(
        [sys.executable, "-c", CTRL_C_TWICE, *line], capture_output=True, text=True, timeout=60
    )
    assert ended.returncode in (3 if IS_WINDOWS else -signal.SIGINT, 130)
    assert "Traceback" not in ended.stderr


@pytest.mark.parametrize(
    ("flags", "is_noted"),
    [
        ("degrees-only --realizations 38", True),
        ("degrees-only --realizations 39", False),
        ("dense-growth --realizations 38", False),
    ],
)
def test_a_table_says_if_no_p_value_can_be_small(run, flags, is_noted):
    status, out, err = run(f"compare karate.txt --seed 1 --models {flags}")
    assert status == 0, err
    assert ("no p-value can be below 0.051; p≤0.05 takes 39 realizations" in out) == is_noted
    assert ("no p-value" in out) == is_noted


def test_a_checkpoint_of_other_proposals_points_to_the_options(run):
    line = "compare karate.txt --models degrees-only --realizations 1 --checkpoint runs.db"
    assert run(line)[0] == 0
    assert "differs in the options of 'degrees only'" in run(f"{line} --proposals 9")[2]


@pytest.mark.parametrize(
    "line",
    [
        "generate --like karate.txt --model rewired --effort 0.05",
        "census karate.txt",
        "stats karate.txt",
        "ensemble --sizes 3:9 --realizations 2",
        "sweep --sizes 3:9 --realizations 2",
        "compare karate.txt --realizations 1 --proposals 9",
    ],
)
def test_a_long_call_shows_the_time_left_on_a_terminal_alone(run, line, monkeypatch):
    monkeypatch.setattr("cliquenet._support.progress._LONG_SECONDS", 0)
    assert "left" not in run(line)[2]
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert "left" in run(line)[2]
    assert "left" not in run(line, "--no-progress")[2]


def test_reproduce(run):
    status, out, _ = run("reproduce paper --quick --json")
    assert status == 0
    assert len(json.loads(out)["claims"]) == 6


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("generate", "one source"),
        ("generate --alpha 2.6", "--cliques"),
        ("generate --alpha 1 --cliques 10", "not 1.0"),
        ("generate --alpha 2 --cliques 1.5", "1.5"),
        ("generate --sizes 3:2 --like karate.txt", "one source"),
        ("generate --sizes 3", "SIZE:COUNT"),
        ("generate --sizes 3:1,3:2", "twice"),
        ("generate --sizes 3:-1", "-1"),
        ("generate --sizes 10000000:1", "GB"),
        ("generate --sizes 3:2 --overlap 0", "not 0"),
        ("generate --sizes 3:2 --vertices 4", "does not apply"),
        ("generate --sizes 3:2 --model surrogate", "--like"),
        ("generate --sizes 3:2 --model decimation --vertices 2", "jammed"),
        ("generate --sizes 3:2 -o no/such.txt", "no/such.txt"),
        ("generate --sizes 3:2 -o net.gexf", "cannot write"),
        ("generate --sizes 3:2 --seed -1", "-1"),
        ("census absent.txt", "absent.txt"),
        ("census .", "directory"),
        ("census karate.txt -o karate.txt", "overwritten"),
        ("census karate.txt --format nope", "nope"),
        ("census karate.txt --encoding nope", "nope"),
        ("census karate.txt --threads 0", "threads"),
        ("stats karate.txt --path-sources few", "few"),
        ("stats karate.txt --k-min 500", "too little data"),
        ("ensemble --sizes 3:2 -o runs.xlsx", ".csv or .json"),
        ("compare karate.txt --plot figure.doc", "figure.doc"),
        ("compare karate.txt --models rewired,nope", "nope"),
        ("compare karate.txt --measure nope", "core_numbers"),
        ("compare karate.txt --checkpoint karate.txt", "overwritten"),
        ("ensemble --sizes 3:2 --checkpoint karate.txt", "not one of cliquenet's"),
        ("ensemble --alpha 2.1 --alpha 2.6 --cliques 9", "cliquenet sweep"),
        ("generate --alpha 2.1 --alpha=2.6 --cliques 9", "--alpha is given 2 times"),
        ("generate --sizes 3:2 -o a.txt --output b.txt", "given 2 times"),
        ("generate --sizes 3:2 --no-keep-degrees", "--no-keep-degrees does not apply"),
        ("sweep --alpha 2.1,x --cliques 9", "'x'"),
        ("sweep --alpha 2.1,2.6", "--cliques"),
        ("sweep --alpha 2.1 --cliques 9,1.5", "1.5"),
        ("sweep --sizes 3:2 --vertices 4,5", "does not apply"),
        ("sweep --sizes 3:2 --overlap 1,0", "overlap=0"),
        ("sweep --like karate.txt --model rewired --effort 1,x", "'x'"),
        ("compare karate.txt --effort 0", "effort"),
        ("compare karate.txt --keep-mixing club", "no attribute 'club'"),
        ("show absent.db", "absent.db"),
        ("show karate.txt", "not one of cliquenet's"),
        ("reproduce karate.txt", "karate.txt"),
    ],
)
def test_a_mistake_gets_a_message_and_no_traceback(run, line, shown):
    status, out, err = run(line)
    assert status != 0
    assert shown in err
    assert not out


def test_a_closed_pipe_is_quiet():
    command = [sys.executable, "-m", "cliquenet", "generate", "--sizes", "2:300000", "-o", "-"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""


def test_a_command_does_not_print_into_its_input(tmp_path):
    path = tmp_path / "in.txt"
    path.write_text("1 2\n")
    with path.open("a") as appended:
        words = [sys.executable, "-m", "cliquenet", "stats", path]
        done = subprocess.run(words, stdout=appended, stderr=subprocess.PIPE, text=True)
    assert "its own input" in done.stderr
    assert path.read_text() == "1 2\n"
