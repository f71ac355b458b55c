"""From a text to the words and phrases that are counted."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from pyml._core.check_inputs import is_frame
from pyml._core.columns import gaps_in
from pyml._core.types import Data

# Words of grammar rather than of topic. "no", "not" and "never" stay out of it: they turn a meaning round.
_GRAMMAR_WORDS = """
    a about above after again all also am an and any are as at be because been before being below between
    both but by can could did do does doing down during each either for from further had has have having he
    her here hers herself him himself his how i if in into is it its itself just ll may me might must my
    myself of off on once only onto or other our ours ourselves out over own re same shall she should since
    so some such than that the their theirs them themselves then there these they this those though through
    to too under until up upon us ve very was we were what when where whether which while who whom whose why
    will with within would yet you your yours yourself yourselves
"""
ENGLISH_STOP_WORDS = frozenset(_GRAMMAR_WORDS.split())


@dataclass(frozen=True)
class Analyzer:
    """Checked settings that cut a text into terms."""

    lowercase: bool
    strip_accents: str | None
    pattern: re.Pattern[str]
    stop_words: frozenset[str]
    lengths: range

    def __call__(self, text: str) -> list[str]:
        text = text.lower() if self.lowercase else text
        if self.strip_accents and not text.isascii():
            letters = unicodedata.normalize("NFKD", text)
            if self.strip_accents == "ascii":
                text = "".join(filter(str.isascii, letters))
            else:
                text = "".join(letter for letter in letters if not unicodedata.combining(letter))
        words = [word for word in self.pattern.findall(text) if word not in self.stop_words]
        if self.lengths == range(1, 2):
            return words
        return [" ".join(words[i : i + n]) for n in self.lengths for i in range(len(words) - n + 1)]


def as_texts(X: Data) -> list[str]:
    """Return a list or one column of texts as a list, with an empty text for each gap."""
    if isinstance(X, str | bytes) or not isinstance(X, Iterable):
        raise ValueError("X must be a collection of texts. Put a single text in a list.")
    cells: Any = np.asarray(X, dtype=object) if is_frame(X) or hasattr(X, "shape") else np.array([*X], object)
    if cells.shape[1:] not in ((), (1,)):
        raise ValueError(
            f"X must be one column of texts, but has shape {cells.shape}. Encode each by itself."
        )
    texts: list[Any] = np.where(gaps_in(cells.ravel()), "", cells.ravel()).tolist()
    for text in texts:
        if not isinstance(text, str):
            raise ValueError(f"X must hold texts, but holds {text!r}. Convert its values to str first.")
    return texts
