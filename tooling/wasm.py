"""Running Python inside real Pyodide, under Node, with the checkout mounted."""

import json
import os
import zipfile
from collections.abc import Iterable, Sequence
from pathlib import Path

from tooling.cache import cached
from tooling.dependencies import node_with_packages, wasm_wheels
from tooling.paths import CACHE, PYODIDE, ROOT, TOOLING
from tooling.simd import build_kernel

_PYTEST_OPTIONS = ("-p", "no:cacheprovider", "-p", "no:faulthandler", "--capture=sys")


def pytest_command(arguments: Sequence[str]) -> list[str]:
    """The command that runs pytest in Pyodide; on tests/pyml unless `arguments` name other tests."""
    return _command("pytest", [*_PYTEST_OPTIONS, "-o", "testpaths=tests/pyml", *arguments])


def script_command(
    script: Path, arguments: Sequence[str] = (), folders: Iterable[Path] = (), **env: str
) -> list[str]:
    """The command to run a script in Pyodide, which sees the checkout, its own folder and `folders`."""
    script = script.resolve()
    return _command(inside(script), arguments, [script.parent, *folders], **env)


def _command(target: str, arguments: Sequence[str], folders: Iterable[Path] = (), **env: str) -> list[str]:
    libraries = _libraries().resolve()
    reference = Path(os.environ.get("PYML_REFERENCE_DATA", ROOT.parent / "shared" / "data")).resolve()
    visible = {
        folder for folder in (ROOT, CACHE.resolve(), Path.cwd(), reference, *folders) if folder.is_dir()
    }
    outermost = [folder for folder in visible if not visible.intersection(folder.parents)]
    job = {
        "mounts": {inside(folder): str(folder) for folder in outermost},
        "cwd": inside(Path.cwd()),
        "env": {
            "PYTHONPATH": f"{inside(ROOT)}:{inside(libraries)}",
            "PYTHONPYCACHEPREFIX": inside(libraries / "bytecode"),
            "PYML_REFERENCE_DATA": inside(reference),
            "PYML_CACHE": inside(CACHE.resolve()),
            "HYPOTHESIS_STORAGE_DIRECTORY": "/tmp/hypothesis",
            **env,
        },
        "simd": str(build_kernel()),
        "argv": [target, *arguments],
    }
    return [node_with_packages(), str(TOOLING / "node" / "python.mjs"), json.dumps(job)]


def inside(path: Path) -> str:
    """Where Pyodide sees a path of this machine: under /host, clear of its own /tmp, /home and /lib."""
    return "/".join(["/host", *path.parts[1:]])


def _libraries() -> Path:
    """The wheels and the standard library, unpacked so that Python can keep their bytecode between runs."""
    wheels = [*wasm_wheels("site").values(), *wasm_wheels("wasm-tests").values()]
    archives = [*wheels, PYODIDE / "python_stdlib.zip"]

    def unpack(folder: Path) -> None:
        for archive in archives:
            with zipfile.ZipFile(archive) as files:
                files.extractall(folder)

    return cached("wasm-libraries", archives, unpack)
