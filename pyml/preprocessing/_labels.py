"""A whole number for each class of the target."""

from typing import Self

import numpy as np

from pyml._core.check_inputs import as_vector
from pyml._core.columns import levels_of, positions_among
from pyml._core.types import Array, Data, Indices
from pyml.base import BaseEstimator


class LabelEncoder(BaseEstimator):
    """Replace each label by its position among the sorted labels. A missing value comes last.

    It takes one flat column, so it is no step of a pipeline: for features, use `OrdinalEncoder`. pyml's
    classifiers accept labels of any kind without it.

    Fitted: `classes_`.
    """

    classes_: Array

    def fit(self, y: Data) -> Self:  # type: ignore[override]
        """Learn the distinct labels, and return the encoder."""
        self.classes_ = levels_of(as_vector(y))[0]
        return self

    def fit_transform(self, y: Data) -> Indices:
        """Learn the distinct labels, and return the number of each label in y."""
        self.classes_, codes = levels_of(as_vector(y))
        return codes

    def transform(self, y: Data) -> Indices:
        """Return the number of each label."""
        self._check_fitted()
        labels, codes = levels_of(_flat(y))
        positions = positions_among(self.classes_, labels)
        if (positions < 0).any():
            raise ValueError(
                f"y contains previously unseen labels: {labels[positions < 0][:5].tolist()}. "
                "Fit the encoder to all labels."
            )
        return positions[codes]

    def inverse_transform(self, y: Data) -> Array:
        """Return the label of each number."""
        self._check_fitted()
        codes = _flat(y)
        if not np.isin(codes, np.arange(len(self.classes_))).all():
            raise ValueError(f"y must hold whole numbers from 0 to {len(self.classes_) - 1}.")
        return self.classes_[codes.astype(np.intp)]


def _flat(y: Data) -> Array:
    return np.empty(0, np.intp) if np.shape(y) == (0,) else as_vector(y)
