"""`build.py test`: every check, a few at a time."""

import os
import subprocess
import tempfile
import time
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeAlias

from tooling import wasm
from tooling.browser import ensure_chromium
from tooling.dependencies import node_with_packages, python_with
from tooling.paths import NODE_MODULES, ROOT
from tooling.process import BuildError, say
from tooling.site import build_site, write_message_types

Stages: TypeAlias = dict[str, Sequence[str | Path]]

_MOST_AT_ONCE = 4
# The browser's tests are the longest stage, so these can go to another core.
_COURSE_IN_BROWSER = tuple(
    f"tests/e2e/test_{name}.py" for name in ("course", "course_pages", "labs", "homework")
)
_NEVER_QUICK = ("tests/course", "tests/e2e", "tests/install", "tests/wasm")


def run_checks(*, full: bool) -> None:
    """Run the linters and the tests: natively, in Pyodide and in a browser."""
    options = ["--full"] if full else []
    # The linters come first for early news; then the longest stages, so that the others fit beside them.
    stages: Stages = {
        **_linters(),
        "browser tests": _pytest(*options, "tests/e2e", *(f"--ignore={file}" for file in _COURSE_IN_BROWSER)),
        "tests in Pyodide": wasm.pytest_command(["-q", *options]),
        "native tests": _pytest(*options, "--ignore=tests/e2e", "--ignore=tests/install"),
        "browser tests of the course": _pytest(*options, *_COURSE_IN_BROWSER),
        **({"install tests": _pytest(*options, "tests/install")} if full else {}),
    }
    ensure_chromium()
    with tempfile.TemporaryDirectory() as site:
        say("Building the site")
        build_site(Path(site))
        _run_all(stages, PYML_SITE=site)


def run_quick_checks(path: Path | None) -> None:
    """Run the linters, and the fast native tests or else all native tests under `path`."""
    if path is None:
        fast = ("-m", "not needs_build and not slow", "--ignore-glob=*_reference.py")
        workbench = ("tests/pyml/workbench", "tests/pyml/table")
        others = [f"--ignore={folder}" for folder in (*workbench, *_NEVER_QUICK)]
        tests: Stages = {
            "tests of the workbench": _pytest(*fast, *workbench),
            "other tests": _pytest(*fast, *others),
        }
    elif path.exists():
        tests = {f"tests in {path}": _pytest("-m", "not needs_build", str(path.resolve()))}
    else:
        raise BuildError(f"There is no {path}. Name a file or a folder of tests, such as tests/pyml/tree.")
    _run_all(_linters() | tests)


def _linters() -> Stages:
    python, node = python_with("dev"), node_with_packages()
    write_message_types()
    return {
        "ruff check": [python, "-m", "ruff", "check"],
        "ruff format": [python, "-m", "ruff", "format", "--check"],
        "Biome": [node, NODE_MODULES / "@biomejs/biome/bin/biome", "check", "--error-on-warnings"],
        "tsc": [node, NODE_MODULES / "typescript/bin/tsc"],
        "mypy": [python, "-m", "mypy"],
    }


def _pytest(*arguments: str) -> list[str | Path]:
    return [python_with("dev"), "-m", "pytest", "-p", "no:cacheprovider", "-q", *arguments]


def _run_all(stages: Stages, **variables: str) -> None:
    """Run all stages, even after one has failed, and raise if any did."""
    env = {**os.environ, **variables, "OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
    with ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_AT_ONCE)) as pool:
        passed = {name: pool.submit(_passes, name, command, env) for name, command in stages.items()}
    if failed := [name for name, outcome in passed.items() if not outcome.result()]:
        raise BuildError(f"Failed: {', '.join(failed)}.")
    say("All checks passed.")


def _passes(name: str, command: Sequence[str | Path], env: Mapping[str, str]) -> bool:
    say(f"started  {name}")
    start = time.monotonic()
    done = subprocess.run(
        command, cwd=ROOT, env=env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, errors="replace"
    )
    label = f"{name} ({time.monotonic() - start:.0f} s)"
    last_line = done.stdout.strip().rpartition("\n")[2]
    say(f"FAILED   {label}\n{done.stdout}" if done.returncode else f"passed   {label}  {last_line}")
    return done.returncode == 0
