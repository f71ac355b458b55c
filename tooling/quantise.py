"""Write a copy of the encoder's weights at a quarter of the size: python -m tooling.quantise IN OUT.

Each row of a matrix becomes whole numbers from −127 to 127, and one factor that scales them back.
"""

import json
import sys
from pathlib import Path

import numpy as np

from pyml._core.types import Array
from pyml.feature_extraction._sentences.weights import MODEL, SCALE, read_safetensors

_UNUSED = ("pooler.", "embeddings.position_ids")


def quantised(arrays: dict[str, Array]) -> dict[str, Array]:
    small = {}
    for name, array in arrays.items():
        if name.startswith(_UNUSED):
            continue
        # The vectors, and the tables of positions and types, are too small to be worth any error.
        if array.ndim == 1 or "position" in name or "token_type" in name:
            small[name] = array
        else:
            small[name + SCALE] = np.abs(array).max(axis=1, keepdims=True) / 127
            small[name] = np.round(array / small[name + SCALE]).astype(np.int8)
    return small


def as_safetensors(arrays: dict[str, Array]) -> bytes:
    notice = f"{MODEL} (Apache License 2.0), changed by pyml: its matrices are rounded to 8 bits."
    header: dict[str, object] = {"__metadata__": {"notice": notice}}
    start = 0
    for name, array in arrays.items():
        kind = {"float32": "F32", "int8": "I8"}[array.dtype.name]
        header[name] = {"dtype": kind, "shape": array.shape, "data_offsets": [start, start + array.nbytes]}
        start += array.nbytes
    text = json.dumps(header).encode()
    text += b" " * (-len(text) % 8)  # So that the arrays are aligned in memory.
    return b"".join([len(text).to_bytes(8, "little"), text, *(array.tobytes() for array in arrays.values())])


if __name__ == "__main__":
    original, copy = map(Path, sys.argv[1:])
    copy.write_bytes(as_safetensors(quantised(read_safetensors(original.read_bytes()))))
