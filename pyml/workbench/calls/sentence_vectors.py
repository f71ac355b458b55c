"""The calls by which the page encodes texts on all its workers: plan the batches, and encode each one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from pyml._core.steps import Step, Work
from pyml._core.types import Array
from pyml._core.wording import counted
from pyml.feature_extraction._sentences import weights as files
from pyml.feature_extraction._sentences.encoder import encoding, memory_of
from pyml.workbench.catalog.data import TEXT
from pyml.workbench.common.cache import Cache
from pyml.workbench.common.errors import Cure, Refusal
from pyml.workbench.data import file_cache
from pyml.workbench.fitting.encoding_time import BROWSER_SECONDS_A_TOKEN, duration, likely_tokens

# About a second of work, which is all that Stop can lose.
_BATCH_TOKENS = 400
_UNASKED_SECONDS = 20
# A worker must be able to remember them all, beside those of the training rows.
_MOST_TEXTS = 70_000

_weights: Cache[files.Weights] = Cache(1)


@dataclass(frozen=True)
class EncodingBatch:
    """The positions of some texts, and their share of all the work."""

    rows: list[int]
    share: float


@dataclass(frozen=True)
class EncodingPlan:
    """Long work has a `question` with its estimate, to ask before it starts, and `cures` that avoid it."""

    batches: list[EncodingBatch]
    seconds: float
    question: str | None
    cures: list[Cure]


def plan_encoding(
    texts: Sequence[str], settings: Mapping[str, str], workers: int, download: int | None
) -> Work[EncodingPlan]:
    """`download` is the number of bytes that the device still lacks, or None if the site has no encoder."""
    cures = [Cure("Use TF-IDF instead", {TEXT.key: None})] if TEXT.key in settings else []
    _check_possible(len(texts), download, cures)
    tokens = yield from likely_tokens(texts)
    total, batches, rows, size = sum(tokens), [], [], 0
    # Texts of one length can go through the network together.
    for place, row in enumerate(sorted(range(len(texts)), key=tokens.__getitem__), start=1):
        rows.append(row)
        size += tokens[row]
        if size >= _BATCH_TOKENS or place == len(texts):
            batches.append(EncodingBatch(rows, size / total))
            rows, size = [], 0
    seconds = total * BROWSER_SECONDS_A_TOKEN / min(workers, len(batches))
    after = f", after a download of {download / 1e6:.0f} MB" if download else ""
    question = (
        f"Computing sentence vectors for {counted(len(texts), 'text')} takes {duration(seconds)}{after}. "
        "The texts stay on this device, and each is encoded only once. You can stop, and continue later."
    )
    return EncodingPlan(batches, seconds, question if seconds > _UNASKED_SECONDS else None, cures)


def encode_texts(texts: Sequence[str], weights: str, vocabulary: str) -> Work[Array]:
    """Return the vectors (texts, 384). `weights` and `vocabulary` are the hashes of the encoder's files."""

    def reading() -> Work[files.Weights]:
        yield Step(0.0)
        return files.Weights(file_cache.recall(weights), file_cache.recall(vocabulary))

    return (yield from encoding(texts, (yield from _weights.get((weights, vocabulary), reading))))


def keep_vectors(texts: Sequence[str], values: bytes) -> None:
    """Give vectors to every encoder that has no weights, which in a browser is each one."""
    vectors = np.frombuffer(values, np.float32).reshape(len(texts), -1)
    memory_of(None).keep(zip(texts, vectors, strict=True))


def _check_possible(count: int, download: int | None, cures: list[Cure]) -> None:
    if download is None:
        raise Refusal(
            f"This copy of the site was built without the sentence encoder, {files.MODEL}. "
            f"To add it, its owner saves {' and '.join(files.FILES)} from {files.SOURCE} in a folder, "
            "and builds the site again with: python3 build.py --encoder FOLDER",
            *cures,
        )
    if count > _MOST_TEXTS:
        raise Refusal(
            f"These are {count:,} different texts, and the page encodes at most {_MOST_TEXTS:,} at a time. "
            "Use fewer rows, or the command line.",
            *cures,
        )
