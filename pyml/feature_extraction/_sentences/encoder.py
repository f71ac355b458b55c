"""The transformer from texts to sentence vectors, which computes no text's vector twice."""

import os
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby, islice
from pathlib import Path
from typing import Any

import numpy as np

from pyml._core.steps import Step, Steps, Work, run, within
from pyml._core.types import Array, Data, Floats
from pyml._math.linalg import HAS_BLAS, row_blocks
from pyml.base import TransformerMixin
from pyml.exceptions import _WeightsNotFoundError
from pyml.feature_extraction._sentences import weights as files
from pyml.feature_extraction._sentences.network import WIDTH, sentence_vectors
from pyml.feature_extraction._sentences.wordpiece import token_ids
from pyml.feature_extraction._terms import as_texts

# Without BLAS a larger batch is no quicker, and pauses less often.
_BATCH_TOKENS = 512 if HAS_BLAS else 64
# They take 1.5 kB each.
_MOST_REMEMBERED = 150_000


class SentenceEncoder(TransformerMixin):
    """Turn each text into 384 numbers of length 1, so that texts of similar meaning are close together.

    The numbers come from all-MiniLM-L6-v2, a network that was trained on English. It learns nothing here.
    It reads the first 254 tokens of a text, about 200 words. A missing text counts as an empty one.
    Vectors are remembered by their text, across all encoders, so folds and refits compute nothing twice.

    `folder` holds the model's `model.safetensors` and `vocab.txt`. None means the folder in the environment
    variable PYML_ENCODER, or else the cache of Hugging Face's client. Nothing is downloaded.

    Fitted: `model_name_` and `source_`, so that a model file says which weights it needs and where they are.
    """

    def __init__(self, folder: str | os.PathLike[str] | None = None) -> None:
        # A model file can hold a text, but not a path object.
        self.folder = os.fspath(folder) if isinstance(folder, os.PathLike) else folder

    def _fit_steps(self, X: Data, y: Data) -> Steps:
        # This can pause, which `transform` cannot. It then finds these vectors ready.
        yield from self._encoding(X)
        self.model_name_, self.source_ = files.MODEL, files.SOURCE

    def fit_transform(self, X: Data, y: Data = None, **fit_params: Any) -> Array:
        """Return the vectors of these texts."""
        # X may be a generator, which can be read only once.
        return super().fit_transform(as_texts(X), y, **fit_params)

    def transform(self, X: Data) -> Floats:
        """Return the vector of each text: (texts, 384). It needs no `fit` first."""
        return np.array(run(self._encoding(X)), dtype=np.float64).reshape(-1, WIDTH)

    def get_feature_names_out(self, input_features: Any = None) -> Array:
        """Return embedding1 to embedding384. No single one of them has a meaning."""
        return np.array([f"embedding{number + 1}" for number in range(WIDTH)], dtype=object)

    def _encoding(self, X: Data) -> Work[list[Array]]:
        if not isinstance(self.folder, str | os.PathLike | None):
            raise ValueError(f"folder must be a path or None, but is {self.folder!r}.")
        folder = files.usual_folder() if self.folder is None else Path(self.folder)
        return memory_of(folder and folder.expanduser().absolute()).recalling(as_texts(X))

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array, tags.requires_fit = True, False, False
        return tags


class Memory:
    """The vectors that one folder's weights have given, by text. With no folder, others must supply them."""

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder
        self._weights: files.Weights | None = None
        self._vectors: dict[str, Array] = {}

    def recalling(self, texts: Sequence[str]) -> Work[list[Array]]:
        """Return each text's vector, and compute those that are new."""
        found = {text: self._vectors[text] for text in texts if text in self._vectors}
        if new := [text for text in dict.fromkeys(texts) if text not in found]:
            found.update(zip(new, (yield from encoding(new, self._weights_for(new))), strict=True))
        self.keep(found.items())
        yield Step(1.0)
        return [found[text] for text in texts]

    def keep(self, vectors: Iterable[tuple[str, Array]]) -> None:
        """Remember these vectors, and forget the least recently used ones beyond the limit."""
        for text, vector in vectors:
            self._vectors.pop(text, None)
            self._vectors[text] = vector
        for text in list(islice(self._vectors, max(0, len(self._vectors) - _MOST_REMEMBERED))):
            del self._vectors[text]

    def _weights_for(self, texts: list[str]) -> files.Weights:
        if self._weights is None:
            if self._folder is None or files.lacking_in(self._folder):
                raise _WeightsNotFoundError(_how_to_get(self._folder), texts)
            self._weights = files.read_folder(self._folder)
        return self._weights


memory_of = lru_cache(maxsize=2)(Memory)


def encoding(texts: Sequence[str], weights: files.Weights) -> Work[Array]:
    """Return the vectors (texts, 384). Texts with equally many tokens go through the network together."""
    ids = []
    for text in texts:
        ids.append(token_ids(text, weights.vocabulary))
        yield Step(0.0)
    vectors, done, total = np.empty((len(texts), WIDTH), np.float32), 0, sum(map(len, ids))
    by_length = sorted(range(len(ids)), key=lambda row: len(ids[row]))
    for length, group in groupby(by_length, key=lambda row: len(ids[row])):
        rows = list(group)
        for block in row_blocks(len(rows), length, _BATCH_TOKENS):
            batch = np.array([ids[row] for row in rows[block]])
            start, done = done, done + batch.size
            vectors[rows[block]] = yield from within(
                sentence_vectors(batch, weights), start / total, done / total
            )
    return vectors


def _how_to_get(folder: Path | None) -> str:
    fault = (
        "they were not found"
        if folder is None
        else f"{folder} lacks {' and '.join(files.lacking_in(folder))}"
    )
    return (
        f"Sentence vectors need the files of {files.MODEL} (91 MB), but {fault}. "
        f"Run `pip install huggingface_hub` and `{files.DOWNLOAD_COMMAND}`. Or save those two files from "
        f"{files.SOURCE} in a folder, and name it in the environment variable {files.FOLDER_VARIABLE}."
    )
