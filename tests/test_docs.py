"""The manual's examples run, its links lead somewhere, and its reference matches the code."""

import doctest
import importlib
import os
import pkgutil
import re
import shutil
import subprocess
import sys
from operator import attrgetter
from pathlib import Path

import pytest

import cliquenet as cn
from support import IS_WINE, NO_DASK_IN_WINE, PROJECT

PAGES = [PROJECT / "README.md", *sorted((PROJECT / "docs").glob("*.md"))]
REFERENCE = (PROJECT / "docs" / "api.md").read_text("utf-8")


def examples(page):
    """Python blocks, and shell blocks that use cliquenet alone, as one Python program."""
    program = []
    for language, code in re.findall(r"^```(\w+)\n(.*?)^```", page.read_text("utf-8"), re.M | re.S):
        if language == "python":
            program.append(code)
        elif language == "sh" and code.startswith("cliquenet "):
            program.append(
                f"import subprocess; subprocess.run(['sh', '-ec', {code!r}], check=True)"
            )
    return "\n".join(program)


@pytest.mark.parametrize("page", list(filter(examples, PAGES)), ids=attrgetter("name"))
def test_the_examples_run(page, tmp_path):
    if "['sh', " in examples(page) and not shutil.which("sh"):
        pytest.skip("its examples need a POSIX shell")
    if "distributed" in examples(page) and IS_WINE:
        pytest.skip(NO_DASK_IN_WINE)
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        [sys.executable, "-c", examples(page)],
        cwd=tmp_path,
        env={**os.environ, "PATH": path, "MPLBACKEND": "agg"},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr


def test_the_docstring_examples_run():
    names = [module.name for module in pkgutil.walk_packages(cn.__path__, "cliquenet.")]
    results = [doctest.testmod(importlib.import_module(name)) for name in names if "._" not in name]
    assert sum(result.attempted for result in results) > 10
    assert not any(result.failed for result in results)


@pytest.mark.parametrize("page", PAGES, ids=attrgetter("name"))
def test_links_lead_to_files_and_headings(page):
    for file, anchor in re.findall(r"\]\(([\w./-]*)#?([\w-]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            assert f"# {anchor.replace('-', ' ')}\n" in target.read_text("utf-8").lower()


def test_the_reference_has_every_public_name_once():
    public = {*cn.__all__, *(f"plot.{name}" for name in cn.plot.__all__)} - {"__version__", "plot"}
    assert sorted(re.findall(r"^::: cliquenet\.(\S+)$", REFERENCE, re.M)) == sorted(public)


def test_the_index_links_every_page():
    linked = re.findall(r"\]\(([\w-]+\.md)\)", (PROJECT / "docs" / "index.md").read_text("utf-8"))
    assert {*linked, "index.md", "README.md"} == {page.name for page in PAGES}


def test_the_citation_has_this_version():
    assert f"\nversion: {cn.__version__}\n" in (PROJECT / "CITATION.cff").read_text("utf-8")
