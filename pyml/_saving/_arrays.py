"""Arrays as text: little-endian bytes in row order, compressed by zlib and spelled in base64."""

import base64
import math
import re
import sys
import zlib
from typing import Any

import numpy as np

from pyml._core.types import Array
from pyml._saving._limits import check_unpacked_size

INDEX_BITS = 8 * np.dtype(np.intp).itemsize
# Types whose bytes are only values. Those of an object array would be addresses in memory.
_PLAIN_TYPE = re.compile(r"[<|](b1|[iu][1248]|f[248]|[SU][1-9][0-9]{0,7}|[Mm]8(\[[0-9]*[A-Za-z]+\])?)")


def is_plain(dtype: np.dtype[Any]) -> bool:
    return dtype.kind in "biufSUMm" and _PLAIN_TYPE.fullmatch(dtype.newbyteorder("<").str) is not None


class Packer:
    """Packs or unpacks the arrays of one file, which was saved where positions have `index_bits` bits."""

    def __init__(self, index_bits: int = INDEX_BITS) -> None:
        self._narrows = index_bits > INDEX_BITS
        self._unpacked_size = 0

    def pack(self, array: Array) -> dict[str, Any]:
        self._count(array.nbytes)
        dtype = array.dtype.newbyteorder("<")
        raw = array.astype(dtype, copy=False).ravel().view(np.uint8)
        packed = zlib.compress(raw.reshape(-1, _planes(dtype)).T.tobytes(), level=1)
        return {"type": dtype.str, "shape": list(array.shape), "data": base64.b64encode(packed).decode()}

    def unpack(self, type: str, shape: list[int], data: str) -> Array:
        if not _PLAIN_TYPE.fullmatch(type):
            raise ValueError("an array has an unknown type")
        dtype = np.dtype(type)
        size = cell_count(shape) * dtype.itemsize
        self._count(size)
        # Stopping just past the declared size keeps a small file from filling the memory.
        stream = zlib.decompressobj()
        raw = np.frombuffer(stream.decompress(base64.b64decode(data, validate=True), size + 1), np.uint8)
        if len(raw) != size or not stream.eof:
            raise ValueError("an array does not fill its shape")
        array = raw.reshape(_planes(dtype), -1).T.flatten().view(dtype)
        if dtype.kind == "U" and array.view("<u4").max(initial=0) > sys.maxunicode:
            raise ValueError("an array of text is not Unicode")
        return self._usable_as_positions(array).reshape(shape)

    def _usable_as_positions(self, array: Array) -> Array:
        """On a 32-bit platform, narrow the 64-bit integers that fit: NumPy will not count by them there."""
        if self._narrows and array.dtype == np.int64 and ((narrow := array.astype(np.int32)) == array).all():
            return narrow
        return array

    def _count(self, size: int) -> None:
        self._unpacked_size += size
        check_unpacked_size(self._unpacked_size)


def cell_count(shape: list[int]) -> int:
    if len(shape) > 32 or not all(type(length) is int and length >= 0 for length in shape):
        raise ValueError("an array has an impossible shape")
    return math.prod(shape)


def _planes(dtype: np.dtype[Any]) -> int:
    """Integers go as all their first bytes, then all their second…: the high ones compress to nothing."""
    return dtype.itemsize if dtype.kind in "iu" else 1
