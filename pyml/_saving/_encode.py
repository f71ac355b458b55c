"""A model as JSON values. Whatever JSON lacks becomes an object whose one key says what it is."""

import dataclasses
import inspect
import math
from collections.abc import Iterable, Mapping
from datetime import date, datetime
from typing import Any

import numpy as np

from pyml._core.bunch import Bunch
from pyml._saving._arrays import Packer, is_plain
from pyml._saving._limits import Refused, check_depth
from pyml._saving._names import name_of

_COLLECTIONS: dict[type, str] = {tuple: "tuple", set: "set", frozenset: "frozenset"}


class Encoder:
    """Encodes the values of one file. A `path` names the attributes that lead to a value, for messages."""

    def __init__(self) -> None:
        self._packer = Packer()

    def encode(self, value: Any, path: tuple[str, ...]) -> Any:
        check_depth(len(path))
        if isinstance(value, str):
            return str(value)
        if value is None or type(value) in (bool, int):
            return value
        if type(value) is float:
            return value if math.isfinite(value) else {"float": str(value)}
        if type(value) is list:
            return self._each(value, path)
        kind, content = self._tagged(value, path)
        return {kind: content}

    def _tagged(self, value: Any, path: tuple[str, ...]) -> tuple[str, Any]:
        if type(value) in _COLLECTIONS:
            ordered = value if isinstance(value, tuple) else sorted(value, key=repr)
            return _COLLECTIONS[type(value)], self._each(ordered, path)
        if isinstance(value, Mapping):
            pairs = self._each(map(list, value.items()), path)
            return "bunch" if isinstance(value, Bunch) else "dict", pairs
        if isinstance(value, range | slice):
            return type(value).__name__, self._each((value.start, value.stop, value.step), path)
        if isinstance(value, date):
            return "datetime" if isinstance(value, datetime) else "date", value.isoformat()
        if isinstance(value, np.random.RandomState):
            return "random_state", self._stream(value.get_state(legacy=False), "MT19937", path)
        if isinstance(value, np.random.Generator):
            return "generator", self._stream(value.bit_generator.state, "PCG64", path)
        if inspect.isfunction(value) or isinstance(value, np.ufunc):
            return "function", _name(value, path)
        if hasattr(value, "__array__") and not inspect.isclass(value):
            return self._array(value, path)
        return "object", self._object(value, path)

    def _each(self, values: Iterable[Any], path: tuple[str, ...]) -> list[Any]:
        return [self.encode(value, (*path, f"[{index}]")) for index, value in enumerate(values)]

    def _array(self, value: Any, path: tuple[str, ...]) -> tuple[str, Any]:
        array = np.asarray(value)
        if array.dtype.kind in "OT":
            return "cells", {"shape": list(array.shape), "cells": self._each(array.flat, path)}
        if not is_plain(array.dtype):
            raise _unsavable(f"an array of {array.dtype}", path)
        return "scalar" if isinstance(value, np.generic) else "array", self._packer.pack(array)

    def _stream(self, state: Any, usual: str, path: tuple[str, ...]) -> Any:
        if state["bit_generator"] != usual:
            raise _unsavable(f"a {state['bit_generator']} generator", path)
        return self.encode(state, path)

    def _object(self, value: Any, path: tuple[str, ...]) -> dict[str, Any]:
        name, settings = _name(type(value), path), inspect.signature(type(value)).parameters
        # Whatever else a dataclass holds is a cache.
        learned = (
            [] if dataclasses.is_dataclass(value) else [key for key in vars(value) if key not in settings]
        )
        return {
            "class": name,
            "settings": {key: self.encode(getattr(value, key), (*path, f".{key}")) for key in settings},
            "learned": {key: self.encode(getattr(value, key), (*path, f".{key}")) for key in learned},
        }


def _name(thing: Any, path: tuple[str, ...]) -> str:
    if (name := name_of(thing)) is None:
        raise _unsavable(
            repr(thing) if isinstance(thing, np.ufunc) else f"{thing.__module__}.{thing.__qualname__}", path
        )
    return name


def _unsavable(what: str, path: tuple[str, ...]) -> Refused:
    return Refused(
        f"{''.join(path)} is {what}, which cannot be saved: a model file holds plain data and pyml's own "
        "estimators, and no code. Use one of pyml's, or a setting given by name."
    )
