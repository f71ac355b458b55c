"""The Python side of the site: interpreter, packages and example data, each under a content-hashed name."""

import hashlib
import shutil
from pathlib import Path
from typing import Any

from tooling import wasm
from tooling.cache import cached
from tooling.dependencies import pyodide_info, python_with, wasm_wheels
from tooling.paths import EXAMPLES, PYODIDE, TOOLING
from tooling.process import run
from tooling.simd import build_kernel
from tooling.wheel import build_wheel


def write_runtime(site: Path, encoder: Path | None = None) -> dict[str, Any]:
    """Copy the files into `site`, and return their list: the `Runtime` of web/src/engine/protocol.ts."""
    packages = wasm_wheels("site")
    wheel = build_wheel()
    boot = {
        "loader": PYODIDE / "pyodide.mjs",
        "glue": PYODIDE / "pyodide.asm.mjs",
        "wasm": PYODIDE / "pyodide.asm.wasm",
        "simd": build_kernel(),
        "stdlib": _bundled("stdlib", PYODIDE / "python_stdlib.zip", "stdlib.bin"),
        "numpy": _bundled("numpy", packages.pop("numpy"), "numpy.bin"),
        "pyml": _bundled("pyml", wheel, "pyml.bin"),
    }
    examples = {file.stem: file for file in sorted(EXAMPLES.glob("*.csv"))}
    rest = {name: boot[name].with_stem(f"{name}-rest") for name in ("stdlib", "numpy", "pyml")}
    groups = {"boot": boot, "rest": rest, "examples": examples, "packages": packages}
    return {
        **{group: {name: _publish(site, files[name]) for name in files} for group, files in groups.items()},
        "source": _publish(site, _bundled("source", wheel, "source.bin")),
        "firstScreen": _publish(site, _first_screen(wheel)),
        "wheel": _publish(site, wheel),
        "encoder": _encoder(site, encoder) if encoder else None,
        "lock": {"info": pyodide_info(), "packages": {}},
    }


def _encoder(site: Path, folder: Path) -> dict[str, Any]:
    """These are not in runtime/, all of which the service worker downloads."""
    files = {"weights": "model.safetensors", "vocabulary": "vocab.txt"}
    return {role: _publish(site, folder / name, under="encoder") for role, name in files.items()}


def _first_screen(wheel: Path) -> Path:
    def make(folder: Path) -> None:
        run(python_with("build"), "-m", "tooling.first_screen", folder / "first-screen.bin")

    scripts = [TOOLING / "first_screen.py", TOOLING / "bundle.py"]
    return cached("first-screen", [wheel, *scripts], make) / "first-screen.bin"


def _bundled(kind: str, archive: Path, name: str) -> Path:
    script = TOOLING / "bundle.py"

    def make(folder: Path) -> None:
        paths = [archive.resolve(), folder.resolve() / name]
        arguments, folders = [kind, *map(wasm.inside, paths)], [path.parent for path in paths]
        # Columns for tracebacks would be a fifth of the bytecode. Line numbers stay.
        run(*wasm.script_command(script, arguments, folders, PYTHONNODEBUGRANGES="1"))

    return cached(f"bundle-{kind}", [archive, script, PYODIDE / "package.json"], make) / name


def _publish(site: Path, file: Path, under: str = "runtime") -> dict[str, Any]:
    """Copy a file into a folder named by its hash. Its own name stays, since pip reads a wheel's name."""
    content = file.read_bytes()
    sha256 = hashlib.sha256(content).hexdigest()
    # Some servers do not know .mjs, and a browser refuses a module that has the wrong media type.
    url = f"{under}/{sha256[:12]}/{file.name.replace('.mjs', '.js')}"
    (site / url).parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(file, site / url)
    return {"url": url, "bytes": len(content), "sha256": sha256}
