"""A checkpoint knows the user's code by its value: any change is seen, and nothing else is."""

import functools
import sys
from types import ModuleType

import networkx as nx
import numpy as np
import pytest

import cliquenet as cn
from cliquenet.experiments.runs.identity import description
from support import python

IMPORTS = """
import abc, collections, dataclasses, enum, functools, logging, math, operator, re, sys, threading
import types, typing
import networkx as nx, numpy as np, pandas as pd, cliquenet as cn
"""

# Each defines a measure f. Where it has @@, the two texts after it make two experiments.
PROGRAMS = {
    "global": ("K = @@\ndef f(net): return K", "2", "3"),
    "helper": ("def g(): return @@\ndef f(net): return [g() for _ in 'ab']", "2", "3"),
    "recursion": ("def f(net, n=2): return f(net, n - 1) if n else @@", "2", "3"),
    "default": ("def f(net, *, k=@@): return k", "2", "3"),
    "arguments": ("def g(@@): return K\nK = 1\nf = lambda net: g(a=1, b=2)", "a, b", "b, a"),
    "slice": ("def f(net): return net.degrees[:@@]", "10", "99"),
    "kept slice": ("part = slice(@@)\ndef f(net): return net.degrees[part]", "10", "99"),
    "closure": ("f = (lambda k: lambda net: k)(@@)", "2", "3"),
    "partial": ("f = functools.partial(lambda net, k: k, k=@@)", "2", "3"),
    "attribute": ("def f(net): return f.k\nf.k = @@", "2", "3"),
    "lru_cache": ("@functools.lru_cache\ndef g(n): return @@\nf = lambda net: g(1)", "2", "3"),
    "decorator": (
        "@nx.utils.not_implemented_for('directed')\ndef g(G): return @@\n"
        "f = lambda net: g(net.to_networkx())",
        "2",
        "3",
    ),
    "module": ("c = types.ModuleType('c')\nc.K = @@\ndef f(net): return c.K", "2", "3"),
    "getattr": (
        "c = types.ModuleType('c')\nc.K = @@\nnames = ['K']\nf = lambda _: getattr(c, names[0])",
        "2",
        "3",
    ),
    "class": ("class A: K = @@\nclass B(A): pass\ndef f(net): return B.K", "2", "3"),
    "property": (
        "class A(abc.ABC):\n @property\n def k(self): return @@\nf = lambda _: A().k",
        "2",
        "3",
    ),
    "instance": (
        "class A:\n def __init__(self, k): self.k = k\n"
        " @functools.cached_property\n def twice(self): return 2 * self.k\n"
        " def __call__(self, net): return self.twice\nf = A(@@)",
        "2",
        "3",
    ),
    "method": (
        "@dataclasses.dataclass(slots=True)\nclass A:\n k: int\n def m(self, _): return self.k\n"
        "f = A(@@).m",
        "2",
        "3",
    ),
    "named tuple": ("class A(typing.NamedTuple): k: int\na = A(@@)\nf = lambda _: a.k", "2", "3"),
    "enum": ("class A(enum.Enum): K = @@\nf = lambda _: A.K.value", "2", "3"),
    "namespace": ("a = types.SimpleNamespace(k=@@)\nf = lambda _: a.k", "2", "3"),
    "set": ("S = {'a', 'b', 'c', @@}\nf = lambda _: ('d' in S) + ('d' in {'x', 'y'})", "'d'", "4"),
    "dict": ("D = {v: @@ for v in {'a', 'b', 'c', 'd'}}\nf = lambda _: D['a']", "2", "3"),
    "values": ("V = {1: @@}.values()\nf = lambda _: sum(V)", "2", "3"),
    "ordered": (
        "D = collections.OrderedDict(@@)\nf = lambda _: [*D.values()]",
        "a=1, b=2",
        "b=2, a=1",
    ),
    "defaultdict": ("D = collections.defaultdict(@@)\nf = lambda _: len(D)", "int", "list"),
    "pattern": ("P = re.compile('@@')\nf = lambda _: bool(P.match('a'))", "a", "b"),
    "array": ("A = np.arange(5000); A[2500] = @@\nf = lambda _: A.sum()", "2", "3"),
    "graph": (
        "G = nx.relabel_nodes(nx.path_graph(5), str); G.add_edge('0', '1', w=@@)\n"
        "f = lambda _: G.degree('0', 'w') + nx.density(G) + len(G.edges) + len(G.adj)",
        "2",
        "3",
    ),
    "frame": (
        "T = pd.DataFrame({'who': ['a', 'b'], 'x': [1.5, @@]}); T['y'] = 0.5\n"
        "f = lambda _: T.groupby('who')['x'].sum().max() + T[['x', 'y']].to_numpy().sum()",
        "2",
        "3",
    ),
    "series": ("S = pd.Series({'a': 1, '@@': 2})\nf = lambda _: S['a']", "b", "c"),
    "network": ("N = cn.Network.from_edges([(1, @@)])\nf = lambda _: N.degrees.sum()", "2", "3"),
    "library": ("g = @@.log\nf = lambda _: g(2)", "math", "np"),
    "namesake": (
        "g = nx.@@average_clustering\nf = lambda net: g(net.to_networkx())",
        "",
        "approximation.",
    ),
    "getter": ("f = operator.attrgetter('@@')", "n_edges", "n_vertices"),
    "lock and log": (
        "L, log = threading.Lock(), logging.getLogger('x')\n"
        "def f(net):\n with L: return log.debug('hi') or @@",
        "2",
        "3",
    ),
}


def measure(program, text, monkeypatch, above=""):
    monkeypatch.setitem(sys.modules, "script", script := ModuleType("script"))
    exec(IMPORTS + above + program.replace("@@", text), vars(script))
    return script.f


@pytest.mark.parametrize(("program", "one", "other"), PROGRAMS.values(), ids=PROGRAMS)
def test_a_change_is_seen_and_nothing_else(program, one, other, monkeypatch, tmp_path):
    def run(f):
        options = {"measures": {"f": f}, "threads": 1, "checkpoint": tmp_path / "db"}
        return cn.ensemble(cn.hierarchical, {3: 9}, 2, **options)

    first = run(f := measure(program, one, monkeypatch))
    assert run(f) == first == run(measure(program, one, monkeypatch, "# Moved.\nunread = 1\n"))
    with pytest.raises(ValueError, match="is of another experiment"):
        run(measure(program, other, monkeypatch))


def test_another_process_with_another_hash_seed_agrees(monkeypatch):
    programs = {name: program.replace("@@", one) for name, (program, one, _) in PROGRAMS.items()}
    script = f"""{IMPORTS}
from cliquenet.experiments.runs.identity import description
for name, program in {programs!r}.items():
    exec(program)
    print(name, description(f))
"""
    found = []
    for seed in "1", "2":
        monkeypatch.setenv("PYTHONHASHSEED", seed)
        found.append(python(script).splitlines())
    assert found[0] == found[1]
    assert len(found[0]) == len(PROGRAMS)


def from_a_file(path):
    return lambda net: net.n_edges + int(path.read_text())


def model_from_a_file(path):
    return lambda n, *, rng: nx.gnm_random_graph(
        n, int(path.read_text()), np.random.default_rng(rng)
    )


@pytest.mark.parametrize("what", ["measure", "model"])
@pytest.mark.parametrize("version", [None, "1"])
def test_resuming_runs_own_functions_again(tmp_path, what, version):
    (setting := tmp_path / "k").write_text("12")
    model, measures = cn.Model("own", model_from_a_file(setting), version=version), []
    if what == "measure":
        model, measures = (
            cn.hierarchical,
            [cn.Measure("own", from_a_file(setting), version=version)],
        )
    source = {3: 9} if measures else 9
    run = functools.partial(
        cn.ensemble, model, source, measures=measures, checkpoint=tmp_path / "db"
    )
    run(3)
    assert run(4).n_realizations == 4
    setting.write_text("13")
    if version:
        assert run(5).n_realizations == 5
    else:
        with pytest.raises(ValueError, match=f"the {what} 'own' now gives another value"):
            run(5)
        assert cn.load(tmp_path / "db").n_realizations == 4


def test_a_comparison_replays_a_measure_that_changed_only_for_the_nulls(tmp_path):
    (setting := tmp_path / "k").write_text("1")
    real = nx.karate_club_graph()
    value = cn.clustering(real)
    measures = {"own": lambda net: (cn.clustering(net) - value) * int(setting.read_text())}
    run = functools.partial(cn.compare, real, measures=measures, checkpoint=tmp_path / "db")
    assert run(models=["degrees only"]) == run(models=["degrees only"])
    setting.write_text("2")
    with pytest.raises(ValueError, match="the measure 'own' now gives another value"):
        run(models=["degrees only"])


def test_load_has_a_measure_that_a_later_call_dropped(tmp_path):
    run = functools.partial(cn.compare, nx.karate_club_graph(), 3, models=["degrees only"])
    run(measures=["rich_club"], checkpoint=tmp_path / "db")
    run(measures=["spectral_radius"], checkpoint=tmp_path / "db")
    assert {"rich_club", "spectral_radius"} <= cn.load(tmp_path / "db").real.keys()


def test_a_value_too_deep_to_examine_asks_for_a_version():
    nested = functools.reduce(lambda inner, _: [inner], range(5000), None)
    with pytest.raises(ValueError, match="give the Measure or Model a version"):
        description(lambda _: len(nested))
