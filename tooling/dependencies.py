"""Installing the pinned tools and wheels inside the checkout, once."""

import json
import os
import sys
from functools import cache
from pathlib import Path

from tooling.cache import cached, digest, exclusive
from tooling.paths import NODE_MODULES, PYODIDE, REQUIREMENTS, ROOT, VENV
from tooling.process import NODE_RELEASES, BuildError, node_program, run, say

_PIP = ("-m", "pip", "--disable-pip-version-check", "--quiet")


def python_with(requirements: str) -> Path:
    """The checkout's own Python, with `requirements/<requirements>.txt` installed."""
    python = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    lock = REQUIREMENTS / f"{requirements}.txt"
    stamp = VENV / f"{requirements}.stamp"
    if python.exists() and _says(stamp, digest([lock])):
        return python
    with exclusive("venv"):
        if not python.exists() or not any(VENV.glob("*.stamp")):
            run(sys.executable, "-m", "venv", "--clear", VENV)
        if not _says(stamp, digest([lock])):
            say(f"Installing {lock.relative_to(ROOT)} into {VENV.name}")
            run(python, *_PIP, "install", "--require-hashes", "--requirement", lock)
            stamp.write_text(digest([lock]))
    return python


def installed_apart(requirements: str) -> Path:
    """A folder for PYTHONPATH with `requirements/<requirements>.txt`, where no other versions clash."""
    lock, python = REQUIREMENTS / f"{requirements}.txt", python_with("build")

    def install(folder: Path) -> None:
        say(f"Installing {lock.relative_to(ROOT)}")
        run(python, *_PIP, "install", "--require-hashes", "--requirement", lock, "--target", folder)

    return cached(f"packages-{requirements}", [lock, VENV / "pyvenv.cfg"], install)


def node_with_packages() -> str:
    """The path of Node, with package-lock.json installed."""
    node = node_program("node")
    lock = ROOT / "package-lock.json"
    stamp = NODE_MODULES / "install.stamp"
    version = _node_version(node)
    # npm leaves out the optional packages that the running Node does not support.
    wanted = f"{digest([lock])} {version}"
    with exclusive("node_modules"):
        if not _says(stamp, wanted):
            say("Installing package-lock.json into node_modules")
            # When npm itself runs this build, its own --global and --dry-run arrive in the environment.
            options = ("--no-global", "--no-dry-run", "--ignore-scripts", "--no-audit", "--no-fund")
            run(node_program("npm"), "ci", "--include=dev", *options)
            stamp.write_text(wanted)
    return node


def check_node(version: str) -> None:
    """Refuse the releases that Vite does not run on. `version` is such as "v22.12.0"."""
    release = tuple(int(part) for part in version.lstrip("v").split(".")[:2])
    if not ((20, 19) <= release < (21, 0) or release >= (22, 12)):
        raise BuildError(
            f"Node.js {version} cannot build the site. Install {NODE_RELEASES}, and run this again."
        )


def pyodide_info() -> dict[str, str]:
    """What the installed Pyodide says of itself: `python`, `abi_version`, `arch` and `platform`."""
    node_with_packages()
    info: dict[str, str] = json.loads((PYODIDE / "pyodide-lock.json").read_bytes())["info"]
    return info


def wasm_wheels(requirements: str) -> dict[str, Path]:
    """The wheels of `requirements/<requirements>.txt` for Pyodide, by name, checked against their hashes."""
    lock = REQUIREMENTS / f"{requirements}.txt"
    info = pyodide_info()

    def download(folder: Path) -> None:
        say(f"Downloading the wheels of {lock.relative_to(ROOT)}")
        run(
            python_with("build"),
            *_PIP,
            *("download", "--no-deps", "--require-hashes", "--only-binary=:all:"),
            f"--python-version={info['python']}",
            f"--platform=pyemscripten_{info['abi_version']}_{info['arch']}",
            f"--requirement={lock}",
            f"--dest={folder}",
        )

    folder = cached(f"wheels-{requirements}", [lock, PYODIDE / "package.json"], download)
    return {wheel.name.split("-")[0].replace("_", "-"): wheel for wheel in sorted(folder.glob("*.whl"))}


@cache
def _node_version(node: str) -> str:
    version = run(node, "--version").strip()
    check_node(version)
    return version


def _says(stamp: Path, text: str) -> bool:
    return stamp.exists() and stamp.read_text() == text
