"""Results that are computed from one table. They are forgotten with it."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from pyml._core.steps import Work
from pyml.table import Table
from pyml.workbench.common.cache import Cache

Value = TypeVar("Value")

_RESULTS_A_TABLE = 6
_caches: WeakKeyDictionary[Table, Cache[Any]] = WeakKeyDictionary()


def remembering(table: Table, key: Hashable, compute: Callable[[], Work[Value]]) -> Work[Value]:
    """The result must not refer to the table, which would then never be freed."""
    return _caches.setdefault(table, Cache(_RESULTS_A_TABLE)).get(key, compute)
