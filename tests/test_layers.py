"""Imports run one way, in the order of the tables in docs/architecture.md."""

import ast
import re

from support import PROJECT

CPP_TABLE, PYTHON_TABLE = re.findall(
    r"\|---\|---\|\n(.*?)\n\n", (PROJECT / "docs" / "architecture.md").read_text(), re.S
)[:2]


def layers(table):
    return [name for row in table.splitlines() for name in re.findall(r"`(\w+)", row.split("|")[1])]


def test_cpp_includes_only_earlier_layers():
    order = layers(CPP_TABLE)
    for file in (PROJECT / "cpp").glob("*/*pp"):
        for layer in re.findall(r'#include "(\w+)/', file.read_text()):
            assert order.index(layer) <= order.index(file.parent.name), file


def test_python_imports_only_earlier_layers():
    order = layers(PYTHON_TABLE)
    package = PROJECT / "python" / "cliquenet"
    for file in set(package.rglob("*.py")) - set(package.glob("__*__.py")):
        own = file.relative_to(package).parts[0].removesuffix(".py")
        for node in ast.parse(file.read_text()).body:
            if isinstance(node, ast.ImportFrom) and node.module.startswith("cliquenet"):
                for layer in node.module.split(".")[1:2] or [name.name for name in node.names]:
                    assert order.index(layer) <= order.index(own), (file, layer)
