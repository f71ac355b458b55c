"""The worker's copies of files. The page keeps the originals, so any of these may be forgotten."""

from pyml.datasets._examples import FOLDER, TARGETS, load_table
from pyml.table import Table
from pyml.workbench.common.errors import Missing

BUDGET_BYTES = 64 * 2**20
# One call may read a file to train on and another to predict, however large they are.
_ALWAYS_KEPT = 2

_files: dict[str, bytes] = {}


def remember(content_hash: str, content: bytes) -> None:
    """Keep a file, and forget the least recently used ones that no longer fit."""
    _files.pop(content_hash, None)
    _files[content_hash] = content
    while len(_files) > _ALWAYS_KEPT and sum(map(len, _files.values())) > BUDGET_BYTES:
        del _files[next(iter(_files))]


def recall(content_hash: str) -> bytes:
    """Return a file's bytes, or raise `Missing` so that the page sends them."""
    if content_hash not in _files:
        raise Missing("file", content_hash)
    remember(content_hash, _files[content_hash])
    return _files[content_hash]


def example(name: str) -> Table:
    """Return an example table, or raise `Missing` so that the worker fetches its data."""
    if name in TARGETS and not (FOLDER / f"{name}.csv").exists():
        raise Missing("example", name)
    return load_table(name)


def store_example(name: str, content: bytes) -> None:
    """Put fetched example data where an installed package has it."""
    FOLDER.mkdir(exist_ok=True)
    (FOLDER / f"{name}.csv").write_bytes(content)
