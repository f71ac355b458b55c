"""Arrays of numbers inside JSON, as they travel to the sandbox and back: a shape, and float64 in base64."""

import binascii
from typing import Any

import numpy as np

from pyml._core.types import Array, Floats


def pack(values: Array) -> dict[str, Any]:
    content = np.asarray(values, dtype=np.float64).tobytes()
    return {"shape": values.shape, "data": binascii.b2a_base64(content, newline=False).decode()}


def unpack(packed: Any) -> Floats:
    """Return the array. Whatever `packed` holds, the result is only numbers, and no larger than its text."""
    return np.frombuffer(binascii.a2b_base64(packed["data"])).reshape(packed["shape"]).copy()
