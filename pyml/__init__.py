"""The classical machine-learning algorithms in NumPy, written to be read."""

import sys
from typing import TYPE_CHECKING

from pyml._core.sklearn_compat import MissingModules, PublicModule

if TYPE_CHECKING:
    from pyml._saving import load, save
    from pyml.table import read_table

__version__ = "0.1.0"
__all__ = ["load", "read_table", "save"]

# Each name's module is imported on first use, so that `import pyml` costs nothing.
_HOMES = {"load": "pyml._saving", "read_table": "pyml.table", "save": "pyml._saving"}

sys.modules[__name__].__class__ = PublicModule
sys.meta_path.append(MissingModules)
