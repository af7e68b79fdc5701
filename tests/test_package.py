"""The shape of the package: which way imports point, and that the public names are documented."""

import ast
import inspect
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

import edumetrics

PACKAGE = Path(edumetrics.__file__).parent
# Each part may import from its own row and from the rows above it.
LAYERS = [
    {"_assets", "_checks", "_files", "_html", "_text", "_types", "_ui"},
    {"metrics"},
    {"datasets", "io", "plots"},
    {"_frames"},
    {"_notebook", "_offline"},
    {"labs"},
    {"practice", "reports"},
    {"cli", "copies", "install_missing"},
    {"homework"},
]
PUBLIC_MODULES = ["", ".datasets", ".homework", ".labs", ".plots", ".practice", ".reports"]


def layer_of(part):
    (layer,) = (number for number, parts in enumerate(LAYERS) if part in parts)
    return layer


def part_that_defines(name):
    """For a name in `from edumetrics import name`, which is a part itself or else a public name such as `Scores`."""
    return getattr(edumetrics, name).__module__.split(".")[1] if name in edumetrics.__all__ else name


def imports_in(node):
    """The parts of the package that some code imports, apart from those that only a type checker sees."""
    if isinstance(node, ast.ImportFrom) and node.module.startswith("edumetrics"):
        yield from node.module.split(".")[1:2] or [part_that_defines(alias.name) for alias in node.names]
    elif not (isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"):
        for child in ast.iter_child_nodes(node):
            yield from imports_in(child)


def test_imports_point_one_way():
    backwards = []
    for path in set(PACKAGE.rglob("*.py")) - {PACKAGE / "__init__.py"}:
        own = layer_of(Path(path.relative_to(PACKAGE).parts[0]).stem)
        imported = imports_in(ast.parse(path.read_text(encoding="utf-8")))
        backwards += [f"{path.relative_to(PACKAGE)} imports {part}" for part in imported if layer_of(part) > own]
    assert backwards == []


def test_importing_the_package_loads_only_numpy():
    script = "import sys; before = set(sys.modules); import edumetrics; print(*set(sys.modules) - before)"
    loaded = subprocess.run([sys.executable, "-c", script], check=True, capture_output=True, text=True).stdout.split()
    assert {name.partition(".")[0] for name in loaded} - sys.stdlib_module_names == {"edumetrics", "numpy"}


@pytest.mark.parametrize("module", PUBLIC_MODULES, ids=lambda name: f"edumetrics{name}")
def test_each_public_name_has_an_example_and_describes_its_parameters(module):
    public = import_module(f"edumetrics{module}")
    for name in public.__all__:
        thing = getattr(public, name)
        assert ">>>" in inspect.getdoc(thing), name
        if inspect.isfunction(thing):
            described = inspect.getdoc(thing).partition("Parameters\n---")[2].partition("Returns\n---")[0]
            assert [each for each in inspect.signature(thing).parameters if each not in described] == [], name
