"""Some of the data's rows as a table of text, with the place of each in its file."""

from collections.abc import Mapping, Sequence

import numpy as np

from pyml._core.types import Indices
from pyml.table import Table
from pyml.workbench.common.wording import shortened
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.results.picture_types import Grid

MOST_ROWS = 100
_MOST_COLUMNS = 30
_MOST_LETTERS = 60


def row_list(
    scene: Scene, rows: Indices, leading: Mapping[str, Sequence[str]], summary: str, caption: str
) -> Grid:
    """List each row's number, the `leading` columns, and its own values, with unused ones such as an id."""
    data = scene.data
    table = data.table.take(rows)
    lines = table.lines if data.source.kind == "file" else None
    places = data.rows[rows] + 1 if lines is None else lines
    names = [name for name in table if name != data.target]
    if len(names) > _MOST_COLUMNS:
        caption += f" The first {_MOST_COLUMNS} of {len(names):,} columns are shown."
    names = names[:_MOST_COLUMNS]
    columns = [[str(place) for place in places], *leading.values(), *(_texts(table, name) for name in names)]
    return Grid(
        summary=summary,
        caption=caption,
        header=["Row" if lines is None else "Line", *leading, *names],
        rows=[list(row) for row in zip(*columns, strict=True)],
    )


def _texts(table: Table, name: str) -> list[str]:
    values, kind = table[name], table.kinds[name]
    if kind == "number":
        return ["" if np.isnan(value) else _written(value) for value in values]
    if kind == "date":
        return ["" if np.isnat(value) else str(value).removesuffix("T00:00:00") for value in values]
    texts = [text or "" for text in values]
    return [shortened(text, _MOST_LETTERS) for text in texts]


def _written(value: float) -> str:
    """A large number keeps every digit, since it may be an id."""
    return (f"{value:.15g}" if abs(value) >= 1000 else f"{value:.5g}").replace("-", "−")
