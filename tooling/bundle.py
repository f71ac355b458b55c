"""Turning wheels and the standard library into what the browser boots from.

This runs inside Pyodide, since bytecode must come from the Python that will load it. Compiling source is
most of a stock boot, and unzipping in Python much of the rest.
"""

import gzip
import importlib
import io
import json
import marshal
import sys
from collections.abc import Iterator
from fnmatch import fnmatch
from importlib.util import MAGIC_NUMBER, source_hash
from pathlib import Path
from zipfile import ZipFile, ZipInfo

# What the page imports before its first picture. These and all that they import ship as bytecode; the
# rest of the standard library ships as source, which is smaller.
_EARLY_IMPORTS = (
    *("numpy", "numpy.linalg", "numpy.ma", "numpy.random", "_strptime", "csv", "dataclasses", "datetime"),
    *("encodings.cp1252", "encodings.utf_8_sig", "fractions", "hashlib", "heapq", "importlib.util", "json"),
    *("difflib", "pathlib", "pkgutil", "statistics", "string", "textwrap", "zipfile"),
)
_UNUSED_STDLIB = (
    *("_pyrepl/*", "multiprocessing/*", "pydoc_data/*", "unittest/*", "wsgiref/*", "xmlrpc/*"),
    *("_pydatetime.py", "_pydecimal.py", "_pyio.py", "doctest.py", "pdb.py", "pickletools.py", "pydoc.py"),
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
)
_SANDBOX_ONLY = ("pyml/textbook/*", "pyml/workbench/sandbox/*")
# A worker takes these from the bundle of source when one of their calls is first made.
_ON_DEMAND = ("pyml/workbench/calls/homework/*", "pyml/workbench/calls/labs/*")
_UNCHECKED_HASH = (1).to_bytes(4, "little")


def bytecode(source: bytes, name: str, *, optimize: int = 0) -> bytes:
    """The contents of a .pyc file that Python uses without looking at the source (PEP 552)."""
    code = compile(source, name, "exec", dont_inherit=True, optimize=optimize)
    return MAGIC_NUMBER + _UNCHECKED_HASH + source_hash(source) + marshal.dumps(code)


def write_stdlib(archive: Path, out: Path) -> None:
    """A plain zip inside a gzip: smaller than a compressed zip, and undone by the browser, not by Python."""
    for name in _EARLY_IMPORTS:
        importlib.import_module(name)
    plain = io.BytesIO()
    with ZipFile(plain, "w") as trimmed:
        for name, content in _members(archive, _UNUSED_STDLIB):
            if name.removesuffix(".py").removesuffix("/__init__").replace("/", ".") in sys.modules:
                # Pyodide reads its own docstrings as it boots.
                name, content = f"{name}c", bytecode(content, name, optimize=0 if "pyodide" in name else 2)
            trimmed.writestr(ZipInfo(name), content)
    out.write_bytes(gzip.compress(plain.getvalue(), mtime=0))


def write_numpy(wheel: Path, out: Path) -> None:
    """NumPy as bytecode alone, without its docstrings."""
    files = dict(_members(wheel, _UNUSED_NUMPY))
    for name in [name for name in files if name.endswith(".py")]:
        files[f"{name}c"] = bytecode(files.pop(name), name, optimize=2)
    _write_bundle(files, out)


def write_pyml(wheel: Path, out: Path) -> None:
    """pyml as bytecode. Python uses that only beside a source file, so each has an empty one."""
    files: dict[str, bytes] = {}
    unused = ("*.dist-info/*", "pyml/cli/*", "pyml/datasets/data/*", *_SANDBOX_ONLY, *_ON_DEMAND)
    for name, content in _members(wheel, unused):
        files |= {name: b"", **_compiled(name, content)} if name.endswith(".py") else {name: content}
    _write_bundle(files, out)


def write_source(wheel: Path, out: Path) -> None:
    """What the Code tab and the sandbox add: all of pyml's source, and the modules that only they use."""
    files = {}
    for name, content in _members(wheel, ()):
        if name.endswith(".py"):
            files[name] = content
            if any(fnmatch(name, pattern) for pattern in _SANDBOX_ONLY):
                files |= _compiled(name, content)
    _write_bundle(files, out)


def _compiled(name: str, source: bytes) -> dict[str, bytes]:
    path = Path(name)
    cache = path.parent / "__pycache__" / f"{path.stem}.{sys.implementation.cache_tag}.pyc"
    return {str(cache): bytecode(source, name)}


def _members(archive: Path, unused: tuple[str, ...]) -> Iterator[tuple[str, bytes]]:
    with ZipFile(archive) as files:
        for name in files.namelist():
            if not name.endswith("/") and not any(fnmatch(name, pattern) for pattern in unused):
                yield name, files.read(name)


def _write_bundle(files: dict[str, bytes], out: Path) -> None:
    """A line of JSON with each file's path and size, then their bytes, in a gzip that browsers can undo."""
    index = json.dumps([[name, len(content)] for name, content in files.items()])
    out.write_bytes(gzip.compress(b"".join([index.encode(), b"\n", *files.values()]), mtime=0))


if __name__ == "__main__":
    kind, source_path, out_path = sys.argv[1:]
    writers = {"stdlib": write_stdlib, "numpy": write_numpy, "pyml": write_pyml, "source": write_source}
    writers[kind](Path(source_path), Path(out_path))
