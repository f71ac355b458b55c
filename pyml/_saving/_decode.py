"""JSON values back into a model. Of what a file names, only the constructors in `_names` are called."""

import inspect
from collections.abc import Callable
from datetime import date, datetime
from typing import Any

import numpy as np

from pyml._core.bunch import Bunch
from pyml._core.types import Array
from pyml._saving._arrays import Packer, cell_count
from pyml._saving._names import class_named, function_named

_MT19937_WORDS = 624


class Decoder:
    """Decodes the values of one file, which was saved where positions have `index_bits` bits."""

    def __init__(self, index_bits: int) -> None:
        packer = Packer(index_bits)
        self._builders: dict[str, Callable[[Any], Any]] = {
            "float": lambda word: {"inf": np.inf, "-inf": -np.inf, "nan": np.nan}[word],
            "tuple": lambda items: tuple(self._each(items)),
            "set": lambda items: set(self._each(items)),
            "frozenset": lambda items: frozenset(self._each(items)),
            "dict": lambda pairs: dict(self._each(pairs)),
            "bunch": lambda pairs: Bunch(self._each(pairs)),
            "range": lambda bounds: range(*self._each(bounds)),
            "slice": lambda bounds: slice(*self._each(bounds)),
            "date": date.fromisoformat,
            "datetime": datetime.fromisoformat,
            "array": lambda packed: packer.unpack(**packed),
            "scalar": lambda packed: packer.unpack(**packed)[()],
            "cells": lambda listed: self._cells(**listed),
            "generator": self._generator,
            "random_state": self._random_state,
            "function": function_named,
            "object": lambda parts: self._object(parts["class"], parts["settings"], parts["learned"]),
        }

    def decode(self, value: Any) -> Any:
        if isinstance(value, dict):
            ((kind, content),) = value.items()
            return self._builders[kind](content)
        return self._each(value) if isinstance(value, list) else value

    def _each(self, values: list[Any]) -> list[Any]:
        if not isinstance(values, list):
            raise ValueError("a list is missing")
        return [self.decode(value) for value in values]

    def _cells(self, shape: list[int], cells: list[Any]) -> Array:
        if cell_count(shape) != len(cells):
            raise ValueError("an array does not fill its shape")
        return np.fromiter(self._each(cells), object, len(cells)).reshape(shape)

    def _generator(self, state: Any) -> np.random.Generator:
        stream = np.random.PCG64()
        stream.state = self.decode(state)
        return np.random.Generator(stream)

    def _random_state(self, encoded: Any) -> np.random.RandomState:
        state, random = self.decode(encoded), np.random.RandomState()
        # NumPy would read its words from any position, unchecked.
        if not 0 <= state["state"]["pos"] <= _MT19937_WORDS:
            raise ValueError("a random generator has an impossible state")
        random.set_state(state)
        return random

    def _object(self, name: str, settings: dict[str, Any], learned: dict[str, Any]) -> Any:
        """Build through the constructor, so that a setting newer than the file takes its default."""
        kind = class_named(name)
        built = kind(**{key: self.decode(value) for key, value in settings.items()})
        for key, value in learned.items():
            inherited = inspect.getattr_static(kind, key, None)
            if key.startswith("__") or callable(inherited) or hasattr(inherited, "__get__"):
                raise ValueError(f"it would replace {name}.{key[:80]}")
            vars(built)[key] = self.decode(value)
        return built
