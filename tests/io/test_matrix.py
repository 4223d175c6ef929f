"""Matrices as text, and the tables that must not pass for lists of edges."""

import io
import json

import numpy as np
import pandas as pd
import pytest

import cliquenet as cn
from support import PROJECT

TABLES = PROJECT.parent / "shared" / "tables"
CASES = json.loads((TABLES / "expected.json").read_text())["files"] if TABLES.is_dir() else {}

UPPER = np.triu(np.random.default_rng(1).integers(0, 3, (6, 6)), 1)
SQUARE = pd.DataFrame(UPPER + UPPER.T, list("abcdef"), list("abcdef"))
WIDE = pd.DataFrame(SQUARE.to_numpy()[:3], ["bee", "fly", "moth"], list("uvwxyz"))
LAYOUTS = {
    "pandas": {},
    "named corner": {"index_label": "name"},
    "R": {"sep": " ", "index_label": False},
    "semicolons": {"sep": ";", "decimal": ",", "float_format": "%.1f"},
    "columns alone": {"index": False, "sep": "\t"},
    "rows alone": {"header": False},
    "bare": {"header": False, "index": False, "sep": " "},
}


def saved(frame, **layout):
    return io.BytesIO(frame.to_csv(**layout).encode())


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_a_square_matrix_in_any_layout(layout):
    net = cn.read(saved(SQUARE, **layout), format="matrix")
    assert (net.to_scipy().toarray() == SQUARE.to_numpy()).all()
    assert net.labels == (None if layout is LAYOUTS["bare"] else tuple("abcdef"))
    with pytest.raises(cn.FormatError, match="format='matrix'") as refusal:
        cn.read(saved(SQUARE, **layout))
    assert len(str(refusal.value).splitlines()) <= 4


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_a_rectangular_matrix_has_two_modes(layout):
    net = cn.read(saved(WIDE, **layout), format="matrix")
    assert net.is_two_mode
    assert net.attributes["side"] == (0,) * 3 + (1,) * 6
    assert (net.to_scipy().toarray()[:3, 3:] == WIDE.to_numpy()).all()


def test_columns_go_by_their_names():
    net = cn.read(saved(SQUARE[list("fedcba")]), format="matrix")
    assert (net.to_scipy().toarray() == SQUARE.to_numpy()).all()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("0 1 0\n1 0\n0 1 0\n", "line 2"),
        ("0,1,NA\n1,0,1\n0,1,0\n", "missing value"),
        (",a,b\na,0,1\nc,1,0\n", "spell them alike"),
        (",A,B\na,0,1\nb,1,0\n", "spell them alike"),
        (",x,y\na,2,1\nb,1,0\nTotal,3,1\n", "sum of the others"),
    ],
)
def test_a_damaged_matrix_is_refused(text, cause):
    with pytest.raises(cn.FormatError, match=cause):
        cn.read(io.BytesIO(text.encode()), format="matrix")


@pytest.mark.parametrize(
    ("name", "case"), [(name, case) for name, file in CASES.items() for case in file["tries"]]
)
def test_tables_as_people_save_them(name, case):
    options = {k: TABLES / x if k == "attributes" else x for k, x in case["options"].items()}
    try:
        net, refusal = cn.read(TABLES / name, **options), None
    except cn.FormatError as error:
        refusal = str(error)
    if refusal:
        assert case.get("may_refuse"), refusal
        assert case.get("must_suggest", "") in refusal
        return
    assert (net.n_vertices, net.n_edges) == (case["vertices"], case["edges"])
    if "sides" in case:
        assert sorted(np.bincount(net.attributes["side"])) == case["sides"]
    for attribute in case.get("numeric_attributes", ()):
        assert not any(isinstance(value, str) for value in net.attributes[attribute])
