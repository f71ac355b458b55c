"""How long sentence vectors take, estimated before the encoder and its vocabulary are at hand."""

import re
from collections.abc import Sequence
from itertools import islice

from pyml._core.steps import Step, Work
from pyml._core.wording import counted
from pyml.feature_extraction._sentences.wordpiece import MAX_TOKENS

# On one core; docs/sentence-vectors.md has the measurements.
BROWSER_SECONDS_A_TOKEN = 0.002
NATIVE_SECONDS_A_TOKEN = 0.0005

# A long word has several pieces. In another alphabet, nearly every letter is one.
_LIKELY_TOKEN = re.compile(r"[A-Za-z]{1,9}|[0-9]{1,3}|\S")


def likely_tokens(texts: Sequence[str]) -> Work[list[int]]:
    counts = []
    for text in texts:
        counts.append(2 + len(list(islice(_LIKELY_TOKEN.finditer(text), MAX_TOKENS - 2))))
        if len(counts) % 500 == 0:
            yield Step(len(counts) / len(texts))
    return counts


def duration(seconds: float) -> str:
    if seconds < 55:
        return f"about {max(1, round(seconds / 5)) * 5} seconds"
    minutes = round(seconds / 60)
    return f"about {counted(minutes, 'minute') if minutes < 100 else counted(round(minutes / 60), 'hour')}"
