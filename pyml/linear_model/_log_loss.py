"""The objective of logistic regression, with its first and second derivatives."""

from dataclasses import dataclass

import numpy as np

from pyml._core.steps import Work
from pyml._core.types import Floats, Mask
from pyml._math.linalg import gram_matrix, product, row_products
from pyml._math.losses import cross_entropy


@dataclass(frozen=True)
class Point:
    """Weights (outputs, terms), and what they give on the training rows."""

    weights: Floats
    scores: Floats  # (outputs, rows)
    errors: Floats  # (outputs, rows): probability − target
    loss: float
    objective: float


@dataclass(frozen=True)
class LogLoss:
    """Mean cross-entropy + Σ l1·|w| + ½Σ l2·w². The first term is the intercept, as a rule unpenalised."""

    columns: Floats  # (terms, rows)
    targets: Floats  # (outputs, rows): one output for two classes, else one for each
    shares: Floats  # (rows,): weights that sum to 1
    l1: Floats  # (terms,)
    l2: Floats  # (terms,)

    def scores(self, weights: Floats) -> Floats:
        """Return w·x for each output and row."""
        return product(weights, self.columns)

    def at(self, weights: Floats) -> Point:
        """Evaluate the objective at these weights."""
        scores = self.scores(weights)
        losses, errors = cross_entropy(scores, self.targets)
        loss = float((losses * self.shares).sum())
        penalty = float((self.l1 * np.abs(weights) + self.l2 / 2 * weights**2).sum())
        return Point(weights, scores, errors, loss, loss + penalty)

    def gradient(self, point: Point) -> Floats:
        """Return the mean of (p − y)·x, plus l2·w. The L1 penalty has no gradient, and is left out."""
        return row_products(point.errors * self.shares, self.columns) + self.l2 * point.weights

    def variances(self, point: Point) -> Floats:
        """Return each row's share times p(1 − p), (outputs, rows). An error's size is p or 1 − p."""
        sizes = np.abs(point.errors)
        variances: Floats = self.shares * sizes * (1 - sizes)
        return variances

    def hessian(self, point: Point, chosen: Mask) -> Work[Floats]:
        """Return the second derivatives among the chosen weights (outputs, terms), output by output.

        Within a class they are the mean of p(1 − p)·xxᵀ, and between classes j and k that of −pⱼpₖ·xxᵀ.
        """
        outputs, terms = np.nonzero(chosen)
        hessian = np.zeros((len(terms), len(terms)))
        if len(chosen) > 1:
            scaled = self.columns[terms]
            for output, probabilities in enumerate(point.errors + self.targets):
                scaled[outputs == output] *= probabilities
            hessian -= yield from gram_matrix(scaled, self.shares)
        for output, variances in enumerate(self.variances(point)):
            columns = self.columns if chosen[output].all() else self.columns[chosen[output]]
            own = slice(*np.searchsorted(outputs, [output, output + 1]))
            hessian[own, own] = yield from gram_matrix(columns, variances)
        return hessian + np.diag(self.l2[terms])

    def hessian_times(self, point: Point, direction: Floats) -> Floats:
        """Return Hessian · direction without forming the Hessian: how the gradient changes that way."""
        changes = self.scores(direction)
        if len(changes) == 1:
            changes *= self.variances(point)
        else:
            probabilities = point.errors + self.targets
            changes -= (probabilities * changes).sum(axis=0)
            changes *= probabilities * self.shares
        return row_products(changes, self.columns) + self.l2 * direction

    def margins(self, scores: Floats) -> Floats:
        """Return by how much each row's own class outscores each other class, as one flat array."""
        if len(scores) == 1:
            return ((2 * self.targets - 1) * scores).ravel()
        margins: Floats = ((scores * self.targets).sum(axis=0) - scores)[self.targets == 0]
        return margins


def summing_to_zero(weights: Floats) -> Floats:
    """Softmax ignores what all classes share, so keep the shortest weights: those that sum to zero."""
    return weights if len(weights) == 1 else weights - weights.mean(axis=0)
