"""Powers and products of columns, with which a linear model can bend."""

from collections import Counter
from itertools import combinations, combinations_with_replacement
from math import comb
from typing import Any

import numpy as np

from pyml._core.check_params import check_count, check_flag
from pyml._core.steps import Step, Steps
from pyml._core.types import Array, Data, Floats, Indices
from pyml._math.linalg import row_blocks
from pyml.base import TransformerMixin

_MOST_TERMS = 1_000_000


class PolynomialFeatures(TransformerMixin):
    """Form every product of up to `degree` columns: (a, b) becomes (1, a, b, a², ab, b²).

    `degree` may be a pair (lowest, highest). `interaction_only` keeps the products of different columns
    and no powers. `include_bias` adds the column of ones. More than a million terms are refused.

    Fitted: `n_output_features_`, and `powers_` (terms, columns), each column's exponent in each term.
    """

    def __init__(
        self, degree: int | tuple[int, int] = 2, *, interaction_only: bool = False, include_bias: bool = True
    ) -> None:
        self.degree = degree
        self.interaction_only = interaction_only
        self.include_bias = include_bias

    def _fit_steps(self, X: Data, y: Data) -> Steps:
        distinct = check_flag("interaction_only", self.interaction_only)
        width = self._learn_input(X).shape[1]
        count = sum(comb(width if distinct else width + degree - 1, degree) for degree in self._degrees())
        if not 0 < count <= _MOST_TERMS:
            raise ValueError(
                f"degree={self.degree} on {width} columns gives {count:,} terms, but there must be from 1 to "
                f"{_MOST_TERMS:,}. Change the degree or the number of columns."
            )
        self.n_output_features_ = count
        yield Step(1.0)

    def transform(self, X: Data) -> Floats:
        """Return the terms of each row, (rows, terms), by rising degree."""
        X = self._check_input(X)
        terms = self._terms()
        expanded = np.empty((len(X), self.n_output_features_))
        for rows in row_blocks(*expanded.shape):
            expanded[rows] = np.hstack([_products(X[rows], factors) for factors in terms])
        if not np.isfinite(expanded).all():
            raise ValueError("Some powers of X overflow. Scale the columns first, or lower the degree.")
        return expanded

    @property
    def powers_(self) -> Indices:
        """The exponent of each column in each term: (terms, columns)."""
        self._check_fitted()
        terms = (term for factors in self._terms() for term in factors)
        return np.array([np.bincount(term, minlength=self.n_features_in_) for term in terms])

    def get_feature_names_out(self, input_features: Any = None) -> Array:
        """Return the names of the terms, such as "1", "a", "a^2" and "a b"."""
        names = self._input_names(input_features)
        terms = (term for factors in self._terms() for term in factors.tolist())
        return np.array([_term_name(term, names) for term in terms], dtype=object)

    def _degrees(self) -> list[int]:
        bounds: Any = self.degree if np.shape(self.degree) == (2,) else (0, self.degree)
        lowest = check_count("degree", bounds[0], at_least=0)
        highest = check_count("degree", bounds[1], at_least=lowest)
        return [0] * check_flag("include_bias", self.include_bias) + list(range(max(lowest, 1), highest + 1))

    def _terms(self) -> list[Indices]:
        """List, for each degree, the columns that each of its terms multiplies: (terms, degree)."""
        choose: Any = combinations if self.interaction_only else combinations_with_replacement
        by_degree = (list(choose(range(self.n_features_in_), degree)) for degree in self._degrees())
        return [np.array(terms, dtype=np.intp) for terms in by_degree if terms]


def _products(X: Floats, factors: Indices) -> Floats:
    products = np.ones((len(X), len(factors)))
    with np.errstate(over="ignore", invalid="ignore"):
        for columns in factors.T:
            products *= X[:, columns]
    return products


def _term_name(term: list[int], names: list[str]) -> str:
    powers = Counter(term).items()
    return " ".join(names[column] + (f"^{power}" if power > 1 else "") for column, power in powers) or "1"
