"""Running other programs, and saying so plainly when one fails."""

import os
import shutil
import subprocess
from collections.abc import Mapping
from pathlib import Path

from tooling.paths import ROOT

NODE_RELEASES = "Node.js 22.12 or newer, or Node.js 20 from 20.19"


class BuildError(Exception):
    """A failure whose message says what to do; `build.py` prints it without a traceback."""


def say(message: str) -> None:
    print(f"{message}\n", end="", flush=True)  # One write, so that threads do not mix their lines.


def run(*command: str | Path, env: Mapping[str, str] | None = None) -> str:
    """Run a command in the checkout and return what it printed. Its errors show only if it fails."""
    done = subprocess.run(
        command, cwd=ROOT, env={**os.environ, **(env or {})}, capture_output=True, encoding="utf-8"
    )
    if done.returncode:
        raise BuildError(f"{done.stdout}{done.stderr}\nThis command failed: {' '.join(map(str, command))}")
    return done.stdout


def node_program(name: str) -> str:
    """The path of `node` or `npm`."""
    path = shutil.which(name)
    if path is None:
        raise BuildError(f"`{name}` is not on PATH. Install {NODE_RELEASES}, then run this again.")
    return path
