"""TF-IDF: a term counts for more the more often a text uses it, and the fewer texts do."""

from typing import Any

import numpy as np

from pyml._core.check_params import check_choice, check_flag
from pyml._core.sklearn_compat import portable
from pyml._core.steps import Steps
from pyml._core.types import Data, DenseArray, Floats
from pyml._math.linalg import squared_lengths
from pyml.feature_extraction._counts import WORD_PATTERN, CountVectorizer
from pyml.feature_extraction._terms import as_texts


class TfidfVectorizer(CountVectorizer):
    """Weigh each term's count by idf = 1 + ln(texts / texts that hold it), and scale each row to length 1.

    `smooth_idf` adds one to both counts, as if one more text held every term; `use_idf=False` leaves the
    weight out. `sublinear_tf` takes 1 + ln(count) for a count above 0. `norm` is the length: "l2", "l1" or
    None for no scaling. A text without a known term is all zeros. The other settings are `CountVectorizer`'s.

    Fitted: `vocabulary_` (each term's column) and `idf_` (terms,), all ones without `use_idf`.
    """

    def __init__(
        self,
        *,
        strip_accents: str | None = None,
        lowercase: bool = True,
        stop_words: Any = None,
        token_pattern: str = WORD_PATTERN,
        ngram_range: tuple[int, int] = (1, 1),
        norm: str | None = "l2",
        use_idf: bool = True,
        smooth_idf: bool = True,
        sublinear_tf: bool = False,
        max_df: float = 1.0,
        min_df: float = 1,
        max_features: int | None = None,
        vocabulary: Any = None,
        binary: bool = False,
    ) -> None:
        super().__init__(
            strip_accents=strip_accents,
            lowercase=lowercase,
            stop_words=stop_words,
            token_pattern=token_pattern,
            ngram_range=ngram_range,
            max_df=max_df,
            min_df=min_df,
            max_features=max_features,
            vocabulary=vocabulary,
            binary=binary,
        )
        self.norm = norm
        self.use_idf = use_idf
        self.smooth_idf = smooth_idf
        self.sublinear_tf = sublinear_tf

    def _fit_steps(self, X: Data, y: Data) -> Steps:
        check_choice("norm", self.norm, ("l2", "l1", None))
        check_flag("sublinear_tf", self.sublinear_tf)
        texts, extra = as_texts(X), check_flag("smooth_idf", self.smooth_idf)
        holders = yield from self._learning_vocabulary(texts)
        # A given vocabulary may name a term that no text holds: it weighs as one that a single text does.
        held = np.maximum([holders[term] + extra for term in self.vocabulary_], 1)
        rarity = np.log(max(len(texts) + extra, 1) / held)
        self.idf_: Floats = 1 + rarity * check_flag("use_idf", self.use_idf)

    @portable
    def transform(self, X: Data) -> Floats:
        """Return the weight of each term in each text: (texts, terms)."""
        weights = super().transform(X)
        if self.sublinear_tf:
            used = weights > 0
            weights[used] = 1 + np.log(weights[used])
        weights *= self.idf_
        if self.norm is not None:
            lengths = np.sqrt(squared_lengths(weights)) if self.norm == "l2" else weights.sum(axis=1)
            weights /= np.where(lengths > 0, lengths, 1)[:, None]
        return weights.view(DenseArray)
