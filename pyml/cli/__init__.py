"""The `pyml` command: the workspace's reading, fitting and predicting, from a terminal."""

import os
import sys
from collections.abc import Sequence

from pyml.cli.arguments import parse
from pyml.cli.terminal import cure_lines, menu_lines, say
from pyml.exceptions import _WeightsNotFoundError

__all__ = ["main"]

REFUSED = 1
OWN_FAULT = 70
INTERRUPTED = 130
PIPE_CLOSED = 141


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command and return its exit status. Whatever goes wrong is told in words, not by a traceback."""
    arguments = parse(argv)
    try:
        # NumPy loads only now, so that --help is quick.
        from pyml.cli.commands import COMMANDS

        COMMANDS[arguments.command](arguments)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return _failing(INTERRUPTED, "Stopped.")
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would try to flush once more as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED
    except _WeightsNotFoundError as error:
        return _failing(REFUSED, str(error))
    except OSError as error:
        place = f"{os.fsdecode(error.filename)!r}" if error.filename else "the output"
        return _failing(REFUSED, f"Cannot use {place}: {error.strerror}.")
    except MemoryError:
        return _failing(REFUSED, "This needs more memory than there is. Use fewer rows or a smaller model.")
    except ValueError as error:
        details = getattr(error, "details", {})
        advice = [*menu_lines(details.get("menu")), *cure_lines(details.get("cures", []))]
        return _failing(REFUSED, str(error), *advice)
    except Exception as error:
        cause = f"{type(error).__name__}: {error}"
        return _failing(OWN_FAULT, f"pyml could not finish this, through a fault of its own ({cause}).")
    return 0


def _failing(status: int, message: str, *advice: str) -> int:
    say(f"pyml: {message}", *advice, to=sys.stderr)
    return status
