"""The files of all-MiniLM-L6-v2: where they are, and the numbers and the vocabulary in them."""

import json
import os
import zlib
from pathlib import Path

import numpy as np

from pyml._core.types import Array, Indices

MODEL = "sentence-transformers/all-MiniLM-L6-v2"
SOURCE = f"https://huggingface.co/{MODEL}"
WEIGHTS_FILE, VOCABULARY_FILE = FILES = ("model.safetensors", "vocab.txt")
DOWNLOAD_COMMAND = f"hf download {MODEL} {' '.join(FILES)}"
FOLDER_VARIABLE = "PYML_ENCODER"
# In the site's smaller copy a matrix holds bytes, and this names the factor of each of its rows.
SCALE = ".scale"

_TYPES = {"F32": "<f4", "I64": "<i8", "I8": "i1"}
# Other models have the same shapes. These CRC-32s tell this one from them, in either copy.
_MARKED_ARRAY = "embeddings.LayerNorm.weight"
_ARRAY_MARK = 0xED5B5D05
_VOCABULARY_MARK = 0x64276BA4


class Weights:
    """The model's arrays by name, as float32, and the number of each token in its `vocabulary`."""

    def __init__(self, tensors: bytes, tokens: bytes) -> None:
        self._stored = read_safetensors(tensors)
        self._expanded: dict[str, Array] = {}
        lines = tokens.splitlines()
        marks = (
            zlib.crc32(self._stored.get(_MARKED_ARRAY, np.empty(0)).tobytes()),
            zlib.crc32(b"\n".join(lines)),
        )
        if marks != (_ARRAY_MARK, _VOCABULARY_MARK):
            raise ValueError(f"{' and '.join(FILES)} are not those of {MODEL}. Get them from {SOURCE}.")
        self.vocabulary = {line.decode(): number for number, line in enumerate(lines)}

    def __getitem__(self, name: str) -> Array:
        if name not in self._expanded:
            self._expanded[name] = self.rows(name, slice(None))
        return self._expanded[name]

    def rows(self, name: str, which: Indices | slice) -> Array:
        """Return some rows of an array. The token table is large, and a text needs few of its rows."""
        rows: Array = self._stored[name][which]
        return rows * self._stored[name + SCALE][which] if name + SCALE in self._stored else rows


def read_safetensors(content: bytes) -> dict[str, Array]:
    """Read the format: 8 bytes with the length of a JSON header, the header, and the arrays that it lists."""
    end = 8 + int.from_bytes(content[:8], "little")
    try:
        header, data = json.loads(content[8:end]), memoryview(content)[end:]
        return {
            name: np.frombuffer(data[slice(*own["data_offsets"])], _TYPES[own["dtype"]]).reshape(own["shape"])
            for name, own in header.items()
            if name != "__metadata__"
        }
    except (ValueError, TypeError, KeyError, AttributeError):
        raise ValueError(f"{WEIGHTS_FILE} is damaged or incomplete. Get it again from {SOURCE}.") from None


def usual_folder() -> Path | None:
    """Return the folder that PYML_ENCODER names, or else the one that the hub's own client has filled."""
    if named := os.environ.get(FOLDER_VARIABLE):
        return Path(named)
    home = os.environ.get("HF_HOME") or Path(os.environ.get("XDG_CACHE_HOME", "~/.cache"), "huggingface")
    hub = Path(os.environ.get("HF_HUB_CACHE") or Path(home, "hub")).expanduser()
    snapshots = sorted(hub.glob(f"models--{MODEL.replace('/', '--')}/snapshots/*"))
    return next((folder for folder in snapshots if not lacking_in(folder)), None)


def lacking_in(folder: Path) -> list[str]:
    return [name for name in FILES if not (folder / name).is_file()]


def read_folder(folder: Path) -> Weights:
    return Weights((folder / WEIGHTS_FILE).read_bytes(), (folder / VOCABULARY_FILE).read_bytes())
