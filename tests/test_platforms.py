"""What is the same on every platform: a seed's network, and output in any encoding."""

import io
import os
import subprocess
import sys
import zlib

import networkx as nx
import pytest

import cliquenet as cn

KARATE = cn.Network.from_indices(list(nx.karate_club_graph().edges), 34)
GROUPS = [[i % 40, i * i % 37 + 40, i % 11 + 80] for i in range(90)]
LAW = cn.ScaleFree(2.6, 2000)

# The numbers mean nothing. When a model changes, take the new ones from any one platform.
PINNED = {
    "growth": (3110645713, lambda: cn.hierarchical(LAW, rng=1)),
    "sublinear growth": (
        1243394528,
        lambda: cn.hierarchical(LAW, attachment=0.5, overlap="random", rng=1),
    ),
    "decimation": (2869397041, lambda: cn.decimate({4: 20, 3: 50, 2: 90}, rng=1)),
    "surrogate": (
        1336386274,
        lambda: cn.surrogate(cn.hierarchical({4: 9, 3: 40}, overlap="random", rng=1), rng=1),
    ),
    "rewiring": (1880006419, lambda: cn.rewire(KARATE, rng=1)),
    "rewirings": (1723249882, lambda: [*cn.rewirings(KARATE, 3, proposals=50_000, rng=1)][-1]),
    "plain swaps": (3039804235, lambda: cn.rewire(KARATE, keep_cliques=False, rng=1)),
    "regrouping": (4023261989, lambda: cn.regroup(cn.Network.from_groups(GROUPS), rng=1)),
    "lookalike": (1920470823, lambda: cn.lookalike(KARATE, 7, rng=1)),
    "configuration": (1948060669, lambda: cn.configuration(KARATE, rng=1)),
    "shuffling": (2907918999, lambda: KARATE.shuffled(1)),
}


@pytest.mark.parametrize("name", PINNED)
def test_a_seed_gives_the_same_network_everywhere(name):
    digest, make = PINNED[name]
    assert zlib.crc32(str(make().edges.tolist()).encode()) == digest


def test_more_cliques_can_be_drawn_than_a_long_holds_on_windows():
    assert cn.ScaleFree(3, 2**40).sample(rng=1).n_cliques == 2**40


@pytest.mark.parametrize(
    "locale",
    [{"PYTHONIOENCODING": "cp1252"}, {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0"}],
    ids=["cp1252", "ascii"],
)
@pytest.mark.parametrize(
    ("line", "part"),
    [("cliques - --list", "東京"), ("compare - --realizations 4 --proposals 50 --seed 1", "≤")],
    ids=["cliques", "compare"],
)
def test_a_command_between_two_pipes_speaks_utf_8_in_any_locale(locale, line, part):
    printed = subprocess.check_output(
        [sys.executable, "-m", "cliquenet", *line.split()],
        input="Łódź 東京\n東京 Köln\nKöln Łódź\nKöln a\na b\nb c\n".encode(),
        env={**os.environ, "PYTHONUTF8": "0", **locale},
    )
    assert part in printed.decode()
    assert b"\r" not in printed


@pytest.mark.parametrize(("encoding", "sign"), [("utf-8", "≤"), ("cp1252", "<="), ("ascii", "<=")])
def test_a_result_prints_in_any_encoding(monkeypatch, encoding, sign):
    report = cn.compare(KARATE, 4, measures={"東京": cn.clustering}, proposals=50, rng=1)
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), encoding))
    print(report, flush=True)
    assert f"p{sign}0.05" in sys.stdout.buffer.getvalue().decode(encoding)
