"""A bounded memory of recent results. Anything in it can be computed again from the settings."""

from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

from pyml._core.steps import Work

Value = TypeVar("Value")


class Cache(Generic[Value]):
    """Keeps the most recently used values whose weights sum to `budget`, and always the newest.

    Jobs that ask for a value while it is being computed share that one computation.
    """

    def __init__(self, budget: int, weigh: Callable[[Value], int] = lambda _: 1) -> None:
        self._budget = budget
        self._weigh = weigh
        self._values: dict[Hashable, tuple[Value, int]] = {}
        self._running: dict[Hashable, _Shared[Value]] = {}

    def get(self, key: Hashable, compute: Callable[[], Work[Value]]) -> Work[Value]:
        """Return the value for `key`, computing it if it is not kept."""
        if key in self._values:
            value, weight = self._values.pop(key)
        else:
            value = yield from self._computing(key, compute)
            weight = self._weigh(value)
        self._values[key] = value, weight
        self._shrink(keep=1)
        return value

    def _computing(self, key: Hashable, compute: Callable[[], Work[Value]]) -> Work[Value]:
        if key not in self._running:
            # Making room first keeps two large values from ever being held at once.
            self._shrink(keep=0)
            self._running[key] = _Shared(compute())
        shared = self._running[key]
        shared.users += 1
        try:
            return (yield from shared.advancing())
        finally:
            shared.users -= 1
            if not shared.users:
                del self._running[key]
                shared.work.close()

    def _shrink(self, keep: int) -> None:
        while len(self._values) > keep and sum(weight for _, weight in self._values.values()) > self._budget:
            del self._values[next(iter(self._values))]


class _Shared(Generic[Value]):
    """One computation that any of its users may advance."""

    def __init__(self, work: Work[Value]) -> None:
        self.work = work
        self.users = 0
        self._ending: Exception | None = None

    def advancing(self) -> Work[Value]:
        while self._ending is None:
            try:
                step = next(self.work)
            except Exception as ending:
                self._ending = ending
            else:
                yield step
        if not isinstance(self._ending, StopIteration):
            raise self._ending
        value: Value = self._ending.value
        return value
