"""Imports run one way, and the package needs NumPy alone."""

import ast
import graphlib
import re
import sys
from fnmatch import fnmatch

import pytest

from tooling.paths import PACKAGE, ROOT, WEB
from tooling.process import run

# From the top down. A module is in the first layer that matches it, and imports from no higher one.
PYTHON_LAYERS = {
    "command line": ["pyml.cli", "pyml.cli.*", "pyml.__main__"],
    "worker's entry": ["pyml.workbench.worker.*"],
    "workbench": ["pyml.workbench", "pyml.workbench.*"],
    "package": ["pyml", "pyml._saving*"],
    "models, tables and metrics": [],
    "base": ["pyml.base", "pyml.exceptions", "pyml._*"],
}
OTHER_MODULES = "models, tables and metrics"

# A part of web/src, and the parts that it may import beside itself and the shared files at the top.
WEB_PARTS = {
    "engine": set(),
    "charts": set(),
    "state": {"engine"},
}

IMPORT_EVERYTHING = """
import importlib, sys
before = set(sys.modules)
for name in sys.argv[1:]:
    importlib.import_module(name)
loaded = {name: sys.modules[name] for name in set(sys.modules) - before}
print(*{name.partition(".")[0] for name, module in loaded.items() if getattr(module, "__file__", None)})
"""

MODULES = {
    ".".join(file.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): file
    for file in PACKAGE.rglob("*.py")
}
SCRIPTS = [file for file in (WEB / "src").rglob("*") if file.suffix in (".ts", ".tsx")]


def python_imports(module):
    """Every module that `module` names in an import, inside functions too."""
    for node in ast.walk(ast.parse(MODULES[module].read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{module} has a relative import"
            names = [f"{node.module}.{alias.name}" for alias in node.names if alias.name != "__version__"]
            yield from (name if name in MODULES else node.module for name in names)


def depth(module):
    matching = (name for name, layer in PYTHON_LAYERS.items() if any(fnmatch(module, p) for p in layer))
    return list(PYTHON_LAYERS).index(next(matching, OTHER_MODULES))


def script_imports(file):
    return re.findall(r"""(?:\bfrom |\bimport[ (])"([^"]+)\"""", file.read_text("utf-8"))


def part_of(file):
    return (
        file.resolve().relative_to(WEB / "src").parts[0] if file.resolve().is_relative_to(WEB / "src") else ""
    )


def local_imports(file):
    return [(file.parent / name).resolve() for name in script_imports(file) if name.startswith(".")]


def test_importing_every_module_loads_only_numpy_and_the_standard_library():
    names = [name for name in MODULES if not name.endswith("__main__")]
    loaded = set(run(sys.executable, "-c", IMPORT_EVERYTHING, *names).split())
    assert loaded - sys.stdlib_module_names == {"numpy", "pyml"}


def test_python_never_imports_the_browser():
    imported = {name.partition(".")[0] for module in MODULES for name in python_imports(module)}
    assert not imported & {"js", "pyodide", "pyodide_js", "micropip"}


def test_python_imports_run_downwards():
    pairs = [(module, name) for module in MODULES for name in python_imports(module) if name in MODULES]
    assert [(module, name) for module, name in pairs if depth(name) < depth(module)] == []


def test_python_modules_import_in_no_circle():
    graphlib.TopologicalSorter({module: set(python_imports(module)) for module in MODULES}).prepare()


@pytest.mark.parametrize("part", WEB_PARTS)
def test_front_end_imports_run_downwards(part):
    folders = {folder.name for folder in (WEB / "src").iterdir() if folder.is_dir()}
    forbidden = folders - {part} - WEB_PARTS[part]
    pairs = [(file, target) for file in SCRIPTS if part_of(file) == part for target in local_imports(file)]
    assert pairs
    assert [(file.name, target.name) for file, target in pairs if part_of(target) in forbidden] == []


def test_the_page_reaches_python_only_through_the_client():
    outside = [target for file in SCRIPTS if part_of(file) != "engine" for target in local_imports(file)]
    assert {target.name for target in outside if part_of(target) == "engine"} <= {"client", "offline"}
    touching = {file.name for file in SCRIPTS for name in script_imports(file) if name.startswith("pyodide")}
    assert touching == {"python.ts"}
