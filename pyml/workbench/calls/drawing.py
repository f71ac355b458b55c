"""What drawing needs of Python: generated points to edit, and patience with too few of them."""

import math
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from pyml._core.steps import Work
from pyml.workbench.catalog import MODELS
from pyml.workbench.catalog.data import GENERATOR_CONTROLS
from pyml.workbench.common.errors import Cure, Refusal
from pyml.workbench.common.link_settings import Settings
from pyml.workbench.data.dataset import dataset_for
from pyml.workbench.data.load import MAX_DRAWN, source_of
from pyml.workbench.results.choose_axes import column_plane
from pyml.workbench.results.picture_types import Changes

_COUNTS_ROWS = re.compile(r"\d samples?\b")


def editable(settings: Mapping[str, str]) -> Work[Changes]:
    """Return the changes that turn generated data into a drawing of the same points, in the same frame."""
    data = yield from dataset_for(settings)
    if data.source.kind != "generator":
        raise Refusal("Only generated data can become a drawing.", prompt=True)
    if len(data.table) > MAX_DRAWN:
        raise Refusal(
            f"A drawing may hold {MAX_DRAWN:,} points, and these are {len(data.table):,}.",
            Cure(f"Generate {MAX_DRAWN:,}", {"data.n": str(MAX_DRAWN)}),
            prompt=True,
        )
    is_curve = data.source.task == "regression"
    plane = column_plane(data, data.table[["x"] if is_curve else ["x", "y"]], Settings({}))
    columns = [_rounded(data.table[axis.label].tolist(), axis.domain) for axis in (plane.x, plane.y)]
    labels = [] if is_curve else [data.table["class"].tolist()]
    ends = [end for axis in (plane.x, plane.y) for end in _rounded(list(axis.domain), axis.domain)]
    # A model's defaults for generated data would lapse, so they are written out.
    entry = MODELS.get(settings.get("model", ""))
    kept = {key: text for key, text in (entry.practice if entry else {}).items() if key not in settings}
    return {
        **kept,
        **dict.fromkeys(
            ["data.sample", "view.x", "view.y", *(control.key for control in GENERATOR_CONTROLS)]
        ),
        "data": "drawn",
        "data.task": "regression" if is_curve else None,
        "view.frame": ",".join(ends),
        "data.points": ";".join(map(",".join, zip(*columns, *labels, strict=True))),
    }


@contextmanager
def asking_for_points(settings: Mapping[str, str]) -> Iterator[None]:
    """Turn a model's complaint of too few rows into a prompt: every drawing starts that way."""
    try:
        yield
    except ValueError as error:
        if isinstance(error, Refusal) or source_of(settings).kind != "drawn":
            raise
        if "only one class" in str(error):
            raise Refusal("Now add points of another class: this model needs two.", prompt=True) from error
        if _COUNTS_ROWS.search(str(error)):
            raise Refusal(f"Keep drawing: this model needs more points. {error}", prompt=True) from error
        raise


def _rounded(values: list[float], domain: tuple[float, float]) -> list[str]:
    """Keep what lies well below a pixel out of the link."""
    decimals = 3 - math.floor(math.log10(domain[1] - domain[0]))
    return [f"{round(value, decimals) + 0.0:.15g}" for value in values]
