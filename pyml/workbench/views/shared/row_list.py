"""Some of the data's rows as a table of text, with the place of each in its file."""

from collections.abc import Mapping, Sequence

from pyml._core.types import Indices
from pyml.table import Table
from pyml.workbench.common.wording import cell_text, shortened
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
        header=["Example" if lines is None else "Line", *leading, *names],
        rows=[list(row) for row in zip(*columns, strict=True)],
        row_ids=data.rows[rows].tolist(),
    )


def _texts(table: Table, name: str) -> list[str]:
    return [shortened(cell_text(value, table.kinds[name]), _MOST_LETTERS) for value in table[name]]
