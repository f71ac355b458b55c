"""Words, tables and progress in a terminal."""

import re
import shlex
import sys
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing
from typing import Any, TextIO

from pyml._core.steps import Result, Work, run

_REDRAW_SECONDS = 0.1
_BAR_WIDTH = 30
_MOST_CHOICES = 5
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def say(*lines: str, to: TextIO) -> None:
    """Print lines. A control character in a name is spelled out, so that it cannot steer the terminal."""
    for line in lines:
        # What the terminal's encoding lacks is spelled out too.
        encoding = to.encoding or "utf-8"
        print(_spelled_out(line).encode(encoding, "backslashreplace").decode(encoding), file=to)


def aligned(rows: list[list[str]], text_columns: int) -> Iterator[str]:
    """Lay out a table, whose first columns are text and the others numbers."""
    rows = [[_spelled_out(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  ".join(
            cell.ljust(widths[index]) if index < text_columns else cell.rjust(widths[index])
            for index, cell in enumerate(row)
        )


def cure_lines(cures: Iterable[Mapping[str, Any]]) -> Iterator[str]:
    """Word the workspace's buttons as options, but for those that only change what the page shows."""
    for cure in cures:
        changes = {key: text for key, text in cure["changes"].items() if not key.startswith("view.")}
        options = [
            f"--set {shlex.quote(f'{key}={text}')}" for key, text in changes.items() if text is not None
        ]
        if options:
            yield f"  {cure['label']}:  {' '.join(options)}"


def menu_lines(menu: Mapping[str, Any] | None) -> Iterator[str]:
    """Word the first choices of a menu, such as encodings or sheets, as options."""
    if menu:
        choices = menu["choices"][:_MOST_CHOICES]
        yield from cure_lines(own | {"changes": {menu["setting"]: own["value"]}} for own in choices)


def showing_progress(label: str, work: Work[Result]) -> Result:
    """Run `work` to its end, with a bar on standard error if that is a terminal."""
    if not sys.stderr.isatty():
        return run(work)
    line, due = "", 0.0
    try:
        with closing(work):
            while True:
                share = next(work).progress
                if time.monotonic() >= due:
                    line = f"{label} [{'#' * int(share * _BAR_WIDTH):{_BAR_WIDTH}}] {share:4.0%}"
                    print(f"\r{line}", end="", file=sys.stderr, flush=True)
                    due = time.monotonic() + _REDRAW_SECONDS
    except StopIteration as finished:
        result: Result = finished.value
        return result
    finally:
        print(f"\r{' ' * len(line)}\r", end="", file=sys.stderr, flush=True)


def _spelled_out(text: str) -> str:
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)
