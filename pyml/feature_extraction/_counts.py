"""The bag of words: how often each term occurs in each text, whatever their order."""

import re
from collections import Counter
from collections.abc import Collection, Mapping
from typing import Any

import numpy as np

from pyml._core.check_params import check_choice, check_count, check_flag, check_number
from pyml._core.sklearn_compat import portable
from pyml._core.steps import Step, Steps, Work
from pyml._core.types import Array, Data, DenseArray, Floats
from pyml._math.linalg import row_blocks
from pyml.base import TransformerMixin
from pyml.feature_extraction._terms import ENGLISH_STOP_WORDS, Analyzer, as_texts

WORD_PATTERN = r"(?u)\b\w\w+\b"
# Two gigabytes of float64, which is also the largest array that a browser can hold.
_MOST_CELLS = 250_000_000


class CountVectorizer(TransformerMixin):
    """Count each term of a vocabulary in each text. X is a list or one column of texts; a gap is empty.

    A text is put in `lowercase`, loses its accents if `strip_accents` is "unicode" (or all but ASCII, if
    "ascii"), and is cut into words by the regular expression `token_pattern`. `stop_words` are left out: a
    list, or "english" for `ENGLISH_STOP_WORDS`, which is shorter than scikit-learn's list and keeps
    negations. The terms are runs of words whose lengths span `ngram_range`.

    The vocabulary has the terms that occur in `min_df` to `max_df` of the texts (counts, or shares), at most
    the `max_features` most frequent (of equals, the first in sorted order); or it is the given `vocabulary`.
    `binary` counts a term once a text. The output is dense float64, of at most 250 million cells.

    Fitted: `vocabulary_`, each term's column.
    """

    def __init__(
        self,
        *,
        strip_accents: str | None = None,
        lowercase: bool = True,
        stop_words: Any = None,
        token_pattern: str = WORD_PATTERN,
        ngram_range: tuple[int, int] = (1, 1),
        max_df: float = 1.0,
        min_df: float = 1,
        max_features: int | None = None,
        vocabulary: Any = None,
        binary: bool = False,
    ) -> None:
        self.strip_accents = strip_accents
        self.lowercase = lowercase
        self.stop_words = stop_words
        self.token_pattern = token_pattern
        self.ngram_range = ngram_range
        self.max_df = max_df
        self.min_df = min_df
        self.max_features = max_features
        self.vocabulary = vocabulary
        self.binary = binary

    def _fit_steps(self, X: Data, y: Data) -> Steps:
        yield from self._learning_vocabulary(as_texts(X))

    @portable
    def fit_transform(self, X: Data, y: Data = None, **fit_params: Any) -> Array:
        """Learn the vocabulary, and return the rows of these texts."""
        # X may be a generator, which can be read only once.
        return super().fit_transform(as_texts(X), y, **fit_params)

    @portable
    def transform(self, X: Data) -> Floats:
        """Return the count of each term in each text: (texts, terms). Unknown terms are passed over."""
        self._check_fitted()
        texts, terms_of, columns = as_texts(X), self._analyzer(), self.vocabulary_
        if len(texts) * len(columns) > _MOST_CELLS:
            raise ValueError(
                f"{len(texts):,} texts by {len(columns):,} terms are more than {_MOST_CELLS:,} cells. "
                "Set max_features, or raise min_df."
            )
        counts = np.zeros((len(texts), len(columns)))
        for row, text in zip(counts, texts, strict=True):
            np.add.at(row, [columns[term] for term in terms_of(text) if term in columns], 1)
        return (np.minimum(counts, 1, out=counts) if self.binary else counts).view(DenseArray)

    def get_feature_names_out(self, input_features: Any = None) -> Array:
        """Return the term of each column. A pipeline passes `input_features`, which have no part in them."""
        self._check_fitted()
        return np.array(sorted(self.vocabulary_, key=self.vocabulary_.__getitem__), dtype=object)

    def _learning_vocabulary(self, texts: list[str]) -> Work[Counter[str]]:
        """Set `vocabulary_`, and return the number of texts that hold each term."""
        terms_of, binary = self._analyzer(), check_flag("binary", self.binary)
        uses: Counter[str] = Counter()
        holders: Counter[str] = Counter()
        for block in row_blocks(len(texts), max(map(len, texts), default=0), cells=1 << 17):
            for terms in map(terms_of, texts[block]):
                uses.update(terms)
                holders.update(set(terms))
            yield Step(block.stop / len(texts))
        if self.vocabulary is None:
            kept = self._frequent_terms(holders if binary else uses, holders, len(texts))
        else:
            kept = self._given_terms()
        self.vocabulary_ = {term: column for column, term in enumerate(kept)}
        return holders

    def _frequent_terms(self, uses: Counter[str], holders: Counter[str], n_texts: int) -> list[str]:
        least, most = _text_count("min_df", self.min_df, n_texts), _text_count("max_df", self.max_df, n_texts)
        terms = sorted(term for term, count in holders.items() if least <= count <= most)
        if not terms:
            cure = "Lower min_df or raise max_df" if holders else "The texts hold no words but stop words"
            raise ValueError(f"The vocabulary is empty. {cure}.")
        if self.max_features is None:
            return terms
        by_use = sorted(terms, key=lambda term: -uses[term])
        return sorted(by_use[: check_count("max_features", self.max_features)])

    def _given_terms(self) -> list[str]:
        if not isinstance(self.vocabulary, Collection):
            raise ValueError(f"vocabulary must be None, a list or a dict, but is {self.vocabulary!r}.")
        given: Any = (
            sorted(self.vocabulary) if isinstance(self.vocabulary, set | frozenset) else self.vocabulary
        )
        columns = given if isinstance(given, Mapping) else {term: index for index, term in enumerate(given)}
        if isinstance(given, str) or not columns or sorted(columns.values()) != list(range(len(given))):
            raise ValueError("vocabulary must list terms, each once, or map them to the columns 0, 1, 2, …")
        return [str(term) for term in sorted(columns, key=columns.__getitem__)]

    def _analyzer(self) -> Analyzer:
        if np.shape(self.ngram_range) != (2,):
            raise ValueError(f"ngram_range must be a pair (shortest, longest), but is {self.ngram_range!r}.")
        shortest = check_count("The low end of ngram_range", self.ngram_range[0])
        longest = check_count("The high end of ngram_range", self.ngram_range[1], at_least=shortest)
        stop_words = () if self.stop_words is None else self.stop_words
        if isinstance(stop_words, str) or not isinstance(stop_words, Collection):
            check_choice("stop_words, unless a list,", stop_words, ("english",))
            stop_words = ENGLISH_STOP_WORDS
        try:
            pattern = re.compile(self.token_pattern)
        except (re.error, TypeError) as error:
            raise ValueError(f"token_pattern must be a regular expression ({error}).") from None
        if pattern.groups > 1:
            raise ValueError("token_pattern may capture at most one group. Write the others as (?:…).")
        return Analyzer(
            check_flag("lowercase", self.lowercase),
            check_choice("strip_accents", self.strip_accents, (None, "ascii", "unicode")),
            pattern,
            frozenset(stop_words),
            range(shortest, longest + 1),
        )

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        return tags


def _text_count(name: str, limit: Any, n_texts: int) -> float:
    if isinstance(limit, float):
        return check_number(f"{name}, as a share,", limit, at_least=0, at_most=1) * n_texts
    return check_count(name, limit)
