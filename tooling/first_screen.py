"""Write the results that `#/play` shows: `python -m tooling.first_screen FILE`.

The page draws them while Python loads; see web/src/state/firstScreen.ts.
"""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from pyml._core import steps
from pyml.workbench.calls.describe_data import describe
from pyml.workbench.calls.scores import goal_menus, score_intervals
from pyml.workbench.calls.warnings.review import review
from pyml.workbench.calls.workspace import picture, run
from pyml.workbench.worker.encode import encode
from tooling.bundle import write_bundle


def first_screen() -> list[dict[str, Any]]:
    """Make the calls that the workspace makes for a link without settings."""
    fit = _call(run)
    beside = next(view for view in fit["value"].views if view.place == "side")
    others = [_call(describe), _call(goal_menus), _call(score_intervals), _call(review)]
    return [fit, _call(picture, kind=beside.kind), *others]


def _call(method: Callable[..., steps.Work[Any]], **further: str) -> dict[str, Any]:
    arguments = {"settings": {}, **further}
    return {"method": method.__name__, "args": arguments, "value": steps.run(method(**arguments))}


if __name__ == "__main__":
    text, buffers = encode(first_screen())
    files = {"results.json": text.encode(), **{str(index): buffer for index, buffer in enumerate(buffers)}}
    write_bundle(files, Path(sys.argv[1]))
