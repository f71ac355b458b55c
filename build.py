"""Build pyml's site into dist/, or run one of the commands. Each installs what it needs in the checkout."""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from tooling import wasm
from tooling.browser import ensure_chromium
from tooling.checks import run_checks, run_quick_checks
from tooling.dependencies import python_with
from tooling.paths import DIST, ROOT
from tooling.process import BuildError, say
from tooling.server import serving
from tooling.site import build_site

# The site's service worker stays on its port, and would answer for the next program there. Projects are kept
# by port too. So it is a fixed one that other programs do not use.
USUAL_PORT = 27182


def build(options: argparse.Namespace) -> None:
    build_site(options.out.resolve(), options.encoder)
    say(f"The site is in {options.out}")


def serve(options: argparse.Namespace) -> None:
    build(options)
    with ExitStack() as stack:
        try:
            address = stack.enter_context(serving(options.out, port=options.port or USUAL_PORT))
        except (OSError, OverflowError) as error:
            if options.port:
                raise BuildError(f"Port {options.port} cannot be used ({error}). Choose another.") from None
            address = stack.enter_context(serving(options.out))
        say(f"pyml is at {address} (Ctrl+C stops it)")
        while True:
            time.sleep(3600)


def test(options: argparse.Namespace) -> None:
    if options.quick:
        run_quick_checks(options.path)
    elif options.path:
        raise BuildError(f"A path goes with --quick, as in: test --quick {options.path}")
    else:
        run_checks(full=options.full)


def bench(options: argparse.Namespace) -> None:
    python = python_with("dev")
    ensure_chromium()
    sys.exit(subprocess.call([python, "-m", "tests.benchmarks.speed", *options.parts], cwd=ROOT))


def shot(options: argparse.Namespace) -> None:
    if len(options.shots) % 2:
        raise BuildError("Give a file for each link, as in: shot '#/play?model=tree' tree.png")
    python = python_with("dev")
    ensure_chromium()
    files = [str(Path(file).resolve()) for file in options.shots[1::2]]
    with tempfile.TemporaryDirectory() as scratch:
        if not options.site:
            build_site(Path(scratch))
        job = {
            "site": str(Path(options.site or scratch).resolve()),
            "shots": list(zip(options.shots[::2], files, strict=True)),
            **{name: getattr(options, name) for name in ("size", "dark", "full_page")},
        }
        sys.exit(subprocess.call([python, "-m", "tooling.screenshots", json.dumps(job)], cwd=ROOT))


def in_pyodide(arguments: list[str]) -> None:
    first, *rest = arguments or [""]
    is_script = first.endswith(".py") and not Path(first).name.startswith("test_")
    command = wasm.script_command(Path(first), rest) if is_script else wasm.pytest_command(arguments)
    sys.exit(subprocess.call(command))


def size(text: str) -> tuple[int, int]:
    width, height = text.split("x")
    return int(width), int(height)


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(description=__doc__)
    top.add_argument("--out", type=Path, default=DIST, metavar="DIR", help="where to write the site")
    top.add_argument(
        "--encoder", type=Path, metavar="FOLDER", help="take the sentence encoder from here, not from the hub"
    )
    top.set_defaults(command=build)
    commands = top.add_subparsers(title="commands")

    command = commands.add_parser("serve", help="build the site and serve it on this machine")
    command.add_argument(
        "--port", type=int, help=f"by default {USUAL_PORT}, or any free one if that is taken"
    )
    command.set_defaults(command=serve)

    command = commands.add_parser("test", help="run the linters, the type checkers and the tests")
    extent = command.add_mutually_exclusive_group()
    extent.add_argument("--full", action="store_true", help="add the large-data and install tests")
    extent.add_argument("--quick", action="store_true", help="only the linters and the fast native tests")
    command.add_argument("path", nargs="?", type=Path, metavar="PATH", help="with --quick: the tests to run")
    command.set_defaults(command=test)

    command = commands.add_parser("bench", help="time pyml in Chromium against scikit-learn and ml.js")
    command.add_argument("parts", nargs="*", metavar="PART", help="such as headline; by default all")
    command.set_defaults(command=bench)

    command = commands.add_parser("shot", help="save screenshots of links")
    command.add_argument("shots", nargs="+", metavar="LINK FILE", help="such as '#/play?model=tree' tree.png")
    command.add_argument("--size", type=size, default="1366x768", metavar="WxH")
    command.add_argument("--dark", action="store_true")
    command.add_argument("--full-page", action="store_true", help="include what is below the fold")
    command.add_argument("--site", metavar="DIR", help="use this built site instead of building one")
    command.set_defaults(command=shot)

    commands.add_parser("wasm", help="run pytest with the arguments that follow, or a script, in Pyodide")
    return top


def main() -> None:
    # What follows "wasm" belongs to pytest or the script, so argparse must not see it.
    if sys.argv[1:2] == ["wasm"]:
        in_pyodide(sys.argv[2:])
    options = parser().parse_args()
    options.command(options)


if __name__ == "__main__":
    try:
        main()
    except BuildError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)
