"""What a worker sets up before it imports the calls. tooling/bundle.py writes the files that this reads."""

import sys
from importlib.machinery import PathFinder
from pathlib import Path
from typing import Any

from pyml.workbench.common.errors import Missing
from pyml.workbench.worker._fast.dataclass_methods import use_compiled
from pyml.workbench.worker._fast.partial_random import import_partly


def prepare(folder: str) -> None:
    """`folder` holds the files of the bundles that the worker has booted from."""
    use_compiled(Path(folder, "dataclass-methods").read_bytes())
    sys.meta_path.insert(sys.meta_path.index(PathFinder) + 1, _Unfetched(Path(folder)))
    import_partly()


class _Unfetched:
    """Is asked for a module that has no file. If a further bundle has it, the job ends to fetch that."""

    def __init__(self, folder: Path) -> None:
        lists = folder.glob("*.rest")
        self._bundles = {module: file.stem for file in lists for module in file.read_text().split()}

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> None:
        if name in self._bundles:
            raise Missing("bundle", self._bundles[name])
