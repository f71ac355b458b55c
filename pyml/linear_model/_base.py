"""What linear models share: scores w·x + b, and an objective that can be tried on any weights."""

import numpy as np

from pyml._core.check_inputs import as_labels, as_matrix, as_targets, as_weights, weigh_classes
from pyml._core.check_params import check_flag
from pyml._core.types import Array, Data, Floats
from pyml._math.linalg import counted_rows, row_blocks, row_products
from pyml._math.losses import Loss, class_targets, half_squared_error
from pyml.base import ClassifierMixin, RegressorMixin, WeightedFitMixin


class LinearModel(WeightedFitMixin):
    """A model whose objective is a loss over the rows plus a penalty on the weights."""

    coef_: Floats
    fit_intercept: bool

    def _objective(
        self,
        X: Data,
        y: Data,
        coefs: Data,
        intercepts: Data,
        sample_weight: Data = None,
        *,
        penalised: bool = True,
    ) -> Floats:
        """Return the objective of this fitted model's class on X and y, for each of m candidate models.

        `coefs` stacks m arrays like `coef_`, and `intercepts` m values like `intercept_`. X may have any
        number of columns that matches `coefs`. Without `penalised`, it returns the loss term alone.
        """
        self._check_fitted()
        X = as_matrix(X)
        targets, weights = self._targets(y, as_weights(sample_weight, len(X)))
        coefs = np.asarray(coefs, dtype=np.float64).reshape(-1, len(targets), X.shape[1])
        intercepts = np.asarray(intercepts, dtype=np.float64).reshape(len(coefs), len(targets), 1)
        factor, l1, l2 = self._objective_terms(weights.sum())
        values = penalty(coefs, l1, l2) if penalised else np.zeros(len(coefs))
        for some in row_blocks(len(coefs), targets.size):
            scores = row_products(coefs[some].reshape(-1, X.shape[1]), X).reshape(-1, *targets.shape)
            values[some] += factor * self._loss()(scores + intercepts[some], targets)[0] @ weights
        return values

    def _objective_terms(self, total_weight: float) -> tuple[float, float, float]:
        """Return (factor, l1, l2) of the objective factor·Σ loss + l1·‖w‖₁ + ½·l2·‖w‖²."""
        raise NotImplementedError

    def _loss(self) -> Loss:
        raise NotImplementedError

    def _targets(self, y: Data, weights: Floats) -> tuple[Floats, Floats]:
        """Return y as targets (outputs, rows), and the weight that each row has in the loss."""
        raise NotImplementedError


class LinearRegressor(RegressorMixin, LinearModel):
    """Predicts w·x + b."""

    intercept_: float

    def predict(self, X: Data) -> Floats:
        """Return w·x + b for each row."""
        products = row_products(self._check_input(X), self.coef_.reshape(1, -1))
        return self._in_target_shape(products[:, 0] + self.intercept_)

    def _loss(self) -> Loss:
        return half_squared_error

    def _targets(self, y: Data, weights: Floats) -> tuple[Floats, Floats]:
        return as_targets(y, len(weights))[None], weights

    def _learn_rows(self, X: Data, y: Data, sample_weight: Data) -> tuple[Floats, Floats, Floats]:
        """Check the training data, and return X, y and the weights of the rows that count."""
        check_flag("fit_intercept", self.fit_intercept)
        X = self._learn_input(X)
        return counted_rows(X, as_targets(y, len(X)), as_weights(sample_weight, len(X)))

    def _make_intercept_an_array(self) -> None:
        if self.fit_intercept:
            vars(self)["intercept_"] = np.array([self.intercept_])

    def _keep_weights(self, coef: Floats, means: Floats) -> None:
        """Keep weights that were fitted to centred data: the line passes through the means of X and y."""
        self.coef_ = coef
        self.intercept_ = float(means[-1] - means[:-1] @ coef)


class LinearClassifier(ClassifierMixin, LinearModel):
    """Predicts the class with the highest score w·x + b; two classes share one score."""

    intercept_: Floats
    class_weight: Data

    def decision_function(self, X: Data) -> Floats:
        """Return the scores (rows, classes); with two classes (rows,), positive for the second."""
        scores = self._scores(X)
        return scores[0] if len(scores) == 1 else scores.T

    def _scores(self, X: Data) -> Floats:
        X = self._check_input(X)
        return row_products(self.coef_, X) + self.intercept_[:, None]

    def _class_scores(self, X: Data) -> Floats:
        scores = self._scores(X)
        return (np.vstack([-scores, scores]) if len(scores) == 1 else scores).T

    def _targets(self, y: Data, weights: Floats) -> tuple[Floats, Floats]:
        codes = self._known_codes(as_labels(y, len(weights)))
        weights = weigh_classes(self.class_weight, self.classes_, codes, weights)
        return class_targets(codes, len(self.classes_)), weights

    def _learn_rows(self, X: Data, y: Data, sample_weight: Data) -> tuple[Floats, Array, Floats]:
        """Check the training data, and return X, the class codes and the weights of the rows that count."""
        check_flag("fit_intercept", self.fit_intercept)
        X = self._learn_input(X)
        codes = self._learn_classes(y, len(X), needs_two=True)
        weights = weigh_classes(self.class_weight, self.classes_, codes, as_weights(sample_weight, len(X)))
        X, codes, weights = counted_rows(X, codes, weights)
        if np.ptp(codes) == 0:
            raise ValueError(
                "Only one class has any weight. Give another some sample_weight or class_weight."
            )
        return X, codes, weights


def penalty(coefs: Floats, l1: float, l2: float) -> Floats:
    """Return l1·‖w‖₁ + ½·l2·‖w‖² over the last two axes, (outputs, columns)."""
    values: Floats = (l1 * np.abs(coefs) + l2 / 2 * coefs**2).sum(axis=(-2, -1))
    return values
