"""Imports run one way, and the package needs NumPy alone."""

import ast
import graphlib
import re
import sys
from pathlib import Path

import pytest

from tooling.paths import MESSAGE_TYPES, PACKAGE, ROOT, WEB
from tooling.process import run

# A part imports only from itself and from those listed before it. A module is in the last part that holds it.
PYTHON_PARTS = [
    ("_core", "base", "exceptions"),
    ("_math",),
    ("*",),  # The public packages. They may use each other, but not in a circle.
    ("_saving", "__init__"),
    *[(f"workbench.{name}",) for name in ("common", "catalog", "data", "fitting", "results", "views")],
    *[(f"workbench.{name}",) for name in ("sandbox", "studies", "lessons", "calls", "worker")],
    ("cli", "__main__"),
]
WEB_PARTS = [
    "styles",
    "engine",
    "state",
    "charts",
    "ui",
    "editor",
    "projects",
    "workspace",
    "course",
    "app",
    "main.tsx",
]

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
    name = module.removeprefix("pyml.") if module != "pyml" else "__init__"
    own = [
        level
        for level, part in enumerate(PYTHON_PARTS)
        if f"{name}.".startswith(tuple(f"{p}." for p in part))
    ]
    return own[-1] if own else PYTHON_PARTS.index(("*",))


def script_imports(file):
    return re.findall(r"""(?:\bfrom |\bimport[ (])"([^"]+)\"""", file.read_text("utf-8"))


def part_of(file):
    return file.relative_to(WEB / "src").parts[0]


def local_imports(file):
    paths = [
        (file.parent / name.partition("?")[0]).resolve()
        for name in script_imports(file)
        if name.startswith(".")
    ]
    files = [[Path(f"{path}{end}") for end in ("", ".ts", ".tsx")] for path in paths]
    return [next(one for one in each if one.is_file() or one == MESSAGE_TYPES) for each in files]


def test_importing_every_module_loads_only_numpy_and_the_standard_library():
    names = [name for name in MODULES if not name.endswith("__main__")]
    loaded = set(run(sys.executable, "-c", IMPORT_EVERYTHING, *names).split())
    assert loaded - sys.stdlib_module_names == {"numpy", "pyml"}


def test_python_never_imports_the_browser():
    imported = {name.partition(".")[0] for module in MODULES for name in python_imports(module)}
    assert not imported & {"js", "pyodide", "pyodide_js", "micropip"}


def test_python_folders_import_one_way():
    pairs = [(module, name) for module in MODULES for name in python_imports(module) if name in MODULES]
    assert [(module, name) for module, name in pairs if depth(name) > depth(module)] == []


def test_python_modules_import_in_no_circle():
    graphlib.TopologicalSorter({module: set(python_imports(module)) for module in MODULES}).prepare()


def test_python_packages_import_in_no_circle():
    packages = {}
    for module in MODULES:
        if PYTHON_PARTS[depth(module)] == ("*",):
            used = {name.split(".")[1] for name in python_imports(module) if name.startswith("pyml.")}
            packages.setdefault(module.split(".")[1], set()).update(used - {module.split(".")[1]})
    graphlib.TopologicalSorter(packages).prepare()


@pytest.mark.parametrize("folder", [PACKAGE / "workbench", PACKAGE / "workbench" / "views"])
def test_no_module_of_the_workbench_lies_beside_its_folders(folder):
    assert [file.name for file in folder.glob("*.py")] == ["__init__.py"]


def test_every_folder_of_the_workbench_has_its_place_in_the_order():
    folders = [file.parent.name for file in (PACKAGE / "workbench").glob("*/__init__.py")]
    assert [name for name in folders if (f"workbench.{name}",) not in PYTHON_PARTS] == []


def test_no_private_helper_lies_beside_the_packages():
    assert {file.name for file in PACKAGE.glob("_*.py")} == {"__init__.py", "__main__.py"}


def test_front_end_folders_import_one_way():
    pairs = [(file, target) for file in SCRIPTS for target in local_imports(file)]
    assert pairs
    backwards = [
        pair for pair in pairs if WEB_PARTS.index(part_of(pair[1])) > WEB_PARTS.index(part_of(pair[0]))
    ]
    assert [(file.name, target.name) for file, target in backwards] == []


def test_front_end_files_import_in_no_circle():
    """Lazy imports and imports of types count too."""
    graphlib.TopologicalSorter({file: set(local_imports(file)) for file in SCRIPTS}).prepare()


def test_charts_know_no_state():
    used = {
        part_of(target) for file in SCRIPTS if part_of(file) == "charts" for target in local_imports(file)
    }
    assert "state" not in used


def test_the_page_reaches_python_only_through_the_client_and_the_runner():
    outside = [target for file in SCRIPTS if part_of(file) != "engine" for target in local_imports(file)]
    used = {target.stem for target in outside if part_of(target) == "engine"}
    assert used <= {"client", "messages", "offline", "runner"}
    touching = {file.name for file in SCRIPTS for name in script_imports(file) if name.startswith("pyodide")}
    assert touching == {"python.ts"}
