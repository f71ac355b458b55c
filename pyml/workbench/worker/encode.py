"""A result -> JSON text and raw buffers, which web/src/engine/transport.ts puts together again.

JSON cannot hold arrays cheaply, nor infinity or NaN at all. Each such value is left as null, and a patch
gives its path and what belongs there. No key of the result is special, so a column may have any name.
"""

import dataclasses
import json
import math
from collections.abc import Mapping
from typing import Any, TypeAlias

import numpy as np

from pyml._core.types import Array

Encoded: TypeAlias = tuple[str, list[bytes]]
_Path: TypeAlias = tuple[str | int, ...]

_INT32 = np.iinfo(np.int32)
_PLAIN = frozenset({str, int, bool, type(None)})


def encode(value: Any) -> Encoded:
    """Return the JSON text of `value` with its patches, and the buffers that the patches refer to."""
    encoder = _Encoder()
    plain = encoder.plain(value, ("value",))
    return json.dumps({"value": plain, "patches": encoder.patches}, allow_nan=False), encoder.buffers


class _Encoder:
    def __init__(self) -> None:
        self.patches: list[dict[str, Any]] = []
        self.buffers: list[bytes] = []

    def plain(self, value: Any, path: _Path) -> Any:
        """Return what JSON can hold of `value`, and note a patch for each part that it cannot."""
        if type(value) in _PLAIN:
            return value
        value = _simplified(value)
        if isinstance(value, Mapping):
            return {str(key): self.plain(item, (*path, str(key))) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return [self.plain(item, (*path, index)) for index, item in enumerate(value)]
        if isinstance(value, np.ndarray):
            typed = value.astype(_browser_type(value), copy=False)
            self.patches.append({"path": path, "type": typed.dtype.name, "buffer": len(self.buffers)})
            self.buffers.append(typed.tobytes())
            return None
        if isinstance(value, float) and not math.isfinite(value):
            self.patches.append({"path": path, "number": json.dumps(value)})
            return None
        return value


def _simplified(value: Any) -> Any:
    """Reduce the outermost layer to a mapping, a sequence, a numeric array or a Python scalar."""
    if isinstance(value, np.ndarray | np.generic):
        if value.dtype.kind == "M":
            value = value.astype(str)
        if value.ndim == 0:
            return value.item()
        return value if value.dtype.kind in "biuf" else value.ravel().tolist()
    if isinstance(value, bytes | bytearray):
        return np.frombuffer(value, dtype=np.uint8)
    if dataclasses.is_dataclass(value):
        fields = ((field.name, getattr(value, field.name)) for field in dataclasses.fields(value))
        return {name: item for name, item in fields if item is not None}
    return value


def _browser_type(array: Array) -> str:
    """Choose a typed array. JavaScript's 64-bit ones hold BigInts, which do not mix with numbers."""
    if array.dtype.kind == "b":
        return "uint8"
    if array.dtype.kind == "f":
        return "float32" if array.itemsize <= 4 else "float64"
    if array.itemsize <= 4:
        return array.dtype.name
    fits = array.size == 0 or (array.min() >= _INT32.min and array.max() <= _INT32.max)
    return "int32" if fits else "float64"
