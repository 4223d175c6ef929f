"""Imports run one way, in the order of the tables in docs/architecture.md."""

import ast
import re
from importlib.util import resolve_name

import pytest

from support import PROJECT

CPP_TABLE, PYTHON_TABLE = re.findall(
    r"\|---\|---\|\n(.*?)\n\n", (PROJECT / "docs" / "architecture.md").read_text("utf-8"), re.S
)[:2]
PACKAGE = PROJECT / "python" / "cliquenet"
ROOT = "cliquenet itself"


def layers(table):
    return [name for row in table.splitlines() for name in re.findall(r"`(\w+)", row.split("|")[1])]


# The package's own namespace gathers every layer but the command line, which is built on it.
PYTHON_LAYERS = [*(layer for layer in layers(PYTHON_TABLE) if layer != "cli"), ROOT, "cli"]


def imported_names(source, package):
    """Each import as an absolute dotted name, wherever in the source it stands."""
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Import(names):
                yield from (alias.name for alias in names)
            case ast.ImportFrom(module, names, level):
                parent = resolve_name("." * level + (module or ""), package)
                yield from (f"{parent}.{alias.name}" for alias in names)
            case ast.Call(
                ast.Name("import_module" | "__import__") | ast.Attribute(attr="import_module"),
                [ast.Constant(str(name)), *_],
            ):
                yield resolve_name(name, package)


def layer_of(name):
    """A public name such as cliquenet.compare belongs to the package's own namespace."""
    part = [*name.split("."), ""][1]
    is_module = part and ((PACKAGE / part).is_dir() or (PACKAGE / f"{part}.py").exists())
    return part if is_module else ROOT


def upward_imports(source, package, own):
    return [
        name
        for name in imported_names(source, package)
        if name.split(".")[0] == "cliquenet"
        and PYTHON_LAYERS.index(layer_of(name)) > PYTHON_LAYERS.index(own)
    ]


def test_cpp_includes_only_earlier_layers():
    order = layers(CPP_TABLE)
    for file in (PROJECT / "cpp").rglob("*pp"):
        own = file.relative_to(PROJECT / "cpp").parts[0]
        for layer in re.findall(r'#\s*include\s*["<](?:\.\./)*(\w+)/', file.read_text("utf-8")):
            if (PROJECT / "cpp" / layer).is_dir():
                assert order.index(layer) <= order.index(own), (file, layer)


def test_python_imports_only_earlier_layers():
    found = {}
    for file in {*PACKAGE.rglob("*.py"), *PACKAGE.rglob("*.pyi")} - {PACKAGE / "__main__.py"}:
        parts = file.relative_to(PACKAGE.parent).with_suffix("").parts
        own = ROOT if parts[1] == "__init__" else parts[1]
        if names := upward_imports(file.read_text("utf-8"), ".".join(parts[:-1]), own):
            found[".".join(parts)] = names
    assert found == {}


@pytest.mark.parametrize(
    "source",
    [
        "from cliquenet.plot import save",
        "from cliquenet import _core, plot",
        "from cliquenet import compare",
        "import cliquenet as cn",
        "import cliquenet.plot._styles",
        "from ..plot import save",
        "from .. import plot",
        "def late():\n from cliquenet.plot import save",
        "if TYPE_CHECKING:\n from cliquenet.plot import save",
        "try:\n import cliquenet.plot\nexcept ImportError:\n pass",
        "importlib.import_module('cliquenet.plot')",
        "__import__('cliquenet.plot')",
    ],
)
def test_every_form_of_import_is_seen(source):
    assert len(upward_imports(source, "cliquenet.models", "models")) == 1
    assert not upward_imports(source, "cliquenet.cli", "cli")
