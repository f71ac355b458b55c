"""Turning wheels and the standard library into what the browser boots from.

This runs inside Pyodide, since bytecode must come from the Python that will load it. Compiling source is
most of a stock boot, and unzipping in Python much of the rest.

The standard library, NumPy and pyml each become two bundles. A worker boots from the first, and fetches the
rest when it imports one of those modules; see pyml/workbench/worker/boot.py.
"""

import dataclasses
import gzip
import importlib
import json
import marshal
import sys
from collections.abc import Iterable, Iterator
from fnmatch import fnmatch
from importlib.util import MAGIC_NUMBER, source_hash
from pathlib import Path
from typing import Any
from zipfile import ZipFile

# What pyml imports. These and all that they import boot as bytecode. The rest of the standard library ships
# as source, which is smaller.
_BOOT_IMPORTS = (
    *("numpy", "numpy.linalg", "numpy.ma", "numpy.random", "_strptime", "csv", "dataclasses", "datetime"),
    *("difflib", "fractions", "hashlib", "heapq", "html", "importlib.util", "json", "pathlib", "pkgutil"),
    *("pprint", "statistics", "string", "textwrap", "urllib.parse", "zipfile"),
    *(f"encodings.{name}" for name in ("ascii", "cp437", "cp1252", "latin_1", "utf_8_sig")),
    *(f"encodings.utf_{bits}{order}" for bits in (16, 32) for order in ("", "_le", "_be")),
)
_UNUSED_NUMPY = (
    *(
        "*/tests/*",
        "*/_examples/*",
        "*/include/*",
        "*.dist-info/*",
        "*/conftest.py",
        "*_tests.*",
        "*/_simd.*",
    ),
    *("numpy/f2py/*", "numpy/testing/*", "numpy/_pyinstaller/*", "*.pyi", "*.pxd", "*.a", "*.ini", "*.pc"),
    *("*.rst", "*/py.typed"),
)
_REST_OF_NUMPY = (
    *("numpy/fft/*", "numpy/polynomial/*", "numpy/ctypeslib/*", "numpy/linalg/lapack_lite.*"),
    *("numpy/lib/recfunctions.*", "numpy/ma/mrecords.*", "numpy/ma/testutils.*", "numpy/matlib.*"),
)
_SANDBOX_ONLY = ("pyml/textbook/*", "pyml/workbench/sandbox/*")
_REST_OF_PYML = ("pyml/workbench/lessons/*", "pyml/workbench/calls/homework/*", "pyml/workbench/calls/labs/*")
_UNCHECKED_HASH = (1).to_bytes(4, "little")


def bytecode(source: bytes, name: str, *, optimize: int = 0) -> bytes:
    """The contents of a .pyc file that Python uses without looking at the source (PEP 552)."""
    code = compile(source, name, "exec", dont_inherit=True, optimize=optimize)
    return MAGIC_NUMBER + _UNCHECKED_HASH + source_hash(source) + marshal.dumps(code)


def write_stdlib(archive: Path, out: Path) -> None:
    """The modules that boot, as bytecode, and all others. The interpreter has the frozen ones built in."""
    for name in _BOOT_IMPORTS:
        importlib.import_module(name)
    files, rest = {}, {}
    for name, content in _members(archive, ()):
        spec = getattr(sys.modules.get(_module_of(name)), "__spec__", None)
        if spec and spec.origin != "frozen":
            # Pyodide reads its own docstrings as it boots.
            files[f"{name}c"] = bytecode(content, name, optimize=0 if "pyodide" in name else 2)
        else:
            rest[name] = content
    _write_both(files, rest, out)


def write_numpy(wheel: Path, out: Path) -> None:
    """NumPy as bytecode alone, without its docstrings."""
    files = dict(_members(wheel, _UNUSED_NUMPY))
    for name in [name for name in files if name.endswith(".py")]:
        files[f"{name}c"] = bytecode(files.pop(name), name, optimize=2)
    rest = {name: files.pop(name) for name in list(files) if _matches(name, _REST_OF_NUMPY)}
    _write_both(files, rest, out)


def write_pyml(wheel: Path, out: Path) -> None:
    """pyml as bytecode. Python uses that only beside a source file, so each has an empty one."""
    files: dict[str, bytes] = {}
    unused = ("*.dist-info/*", "pyml/cli/*", "pyml/datasets/data/*", "*/__main__.py", *_SANDBOX_ONLY)
    for name, content in _members(wheel, unused):
        files |= {name: b"", **_compiled(name, content)} if name.endswith(".py") else {name: content}
    rest = {name: files.pop(name) for name in list(files) if _matches(name, _REST_OF_PYML)}
    methods = _dataclass_methods([_module_of(name) for name in files if name.endswith(".py")])
    _write_both(files | {"dataclass-methods": methods}, rest, out)


def write_source(wheel: Path, out: Path) -> None:
    """What the Code tab and the sandbox add: all of pyml's source, and the modules that only they use."""
    files = {}
    for name, content in _members(wheel, ()):
        if name.endswith(".py"):
            files[name] = content
            if _matches(name, _SANDBOX_ONLY):
                files |= _compiled(name, content)
    write_bundle(files, out)


def _dataclass_methods(modules: Iterable[str]) -> bytes:
    """The bytecode of each text that `dataclasses` compiles as these modules are imported."""
    compiled = {}

    def note(text: str, *namespaces: dict[str, Any]) -> None:
        code = compile(text, "<string>", "exec", dont_inherit=True)
        compiled[text] = marshal.dumps(code)
        exec(code, *namespaces)

    vars(dataclasses)["exec"] = note
    for name in modules:
        importlib.import_module(name)
    return marshal.dumps(compiled)


def _compiled(name: str, source: bytes) -> dict[str, bytes]:
    path = Path(name)
    cache = path.parent / "__pycache__" / f"{path.stem}.{sys.implementation.cache_tag}.pyc"
    return {str(cache): bytecode(source, name)}


def _module_of(path: str) -> str:
    return path.partition(".")[0].removesuffix("/__init__").replace("/", ".")


def _matches(name: str, patterns: tuple[str, ...]) -> bool:
    return any(fnmatch(name, pattern) for pattern in patterns)


def _members(archive: Path, unused: tuple[str, ...]) -> Iterator[tuple[str, bytes]]:
    with ZipFile(archive) as files:
        for name in files.namelist():
            if not name.endswith("/") and not _matches(name, unused):
                yield name, files.read(name)


def _write_both(files: dict[str, bytes], rest: dict[str, bytes], out: Path) -> None:
    """Write the bundle to boot from, with a list of the modules that it lacks, and beside it the rest."""
    lacking = [_module_of(name) for name in rest if "__pycache__" not in name]
    write_bundle(files | {f"{out.stem}.rest": "\n".join(lacking).encode()}, out)
    write_bundle(rest, out.with_stem(f"{out.stem}-rest"))


def write_bundle(files: dict[str, bytes], out: Path) -> None:
    """A line of JSON with each file's path and size, then their bytes, in a gzip that browsers can undo."""
    index = json.dumps([[name, len(content)] for name, content in files.items()])
    out.write_bytes(gzip.compress(b"".join([index.encode(), b"\n", *files.values()]), mtime=0))


if __name__ == "__main__":
    kind, source_path, out_path = sys.argv[1:]
    writers = {"stdlib": write_stdlib, "numpy": write_numpy, "pyml": write_pyml, "source": write_source}
    # The working directory may hold another checkout, whose modules must not be imported.
    sys.path[:] = filter(None, sys.path)
    writers[kind](Path(source_path), Path(out_path))
