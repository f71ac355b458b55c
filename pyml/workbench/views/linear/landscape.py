"""The loss of a linear model as two of its weights vary and the rest stand still."""

from dataclasses import dataclass

import numpy as np

from pyml._core.steps import Step, Work
from pyml._core.types import Floats, Indices
from pyml._math.linalg import row_blocks
from pyml._math.losses import Loss
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.views.linear.terms import weights_of


@dataclass(frozen=True)
class Landscape:
    """The scores are `rest` (outputs, rows), plus pair·`columns` in one `output`.

    The loss is `loss` summed by `shares`. `l1` and `l2` (2,) penalise the pair, and are 0 for an intercept.
    """

    loss: Loss
    columns: Floats
    rest: Floats
    targets: Floats
    shares: Floats
    output: int
    l1: Floats
    l2: Floats

    def losses(self, pairs: Floats) -> Work[Floats]:
        """Return the loss at each of the pairs of weights (pairs, 2)."""
        values = np.empty(len(pairs))
        for some in row_blocks(len(pairs), self.rest.size):
            scores = np.repeat(self.rest[None], len(pairs[some]), axis=0)
            scores[:, self.output] += pairs[some, :1] * self.columns[0] + pairs[some, 1:] * self.columns[1]
            values[some] = (self.loss(scores, self.targets)[0] * self.shares).sum(axis=1)
            yield Step(some.stop / len(pairs))
        return values

    def penalties(self, pairs: Floats) -> Floats:
        values: Floats = np.abs(pairs) @ self.l1 + pairs**2 @ self.l2 / 2
        return values

    def least_squares(self) -> Floats:
        """Return the pair at the bottom of a squared loss."""
        pair: Floats = np.linalg.lstsq(self.columns.T, (self.targets - self.rest)[0], rcond=1e-9)[0]
        return pair


def landscape_of(scene: Scene, output: int, terms: Indices) -> Landscape:
    """Slice through the finished model along two `terms`, of which 0 is the intercept."""
    model, X = scene.experiment.model, scene.prepared.X
    targets, row_weights = model._targets(scene.prepared.y, np.ones(len(X)))
    factor, l1, l2 = model._objective_terms(row_weights.sum())
    weights = weights_of(model)
    weights[output, terms] = 0
    rest = weights[:, 1:] @ X.T + weights[:, :1]
    columns = np.array([X[:, term - 1] if term else np.ones(len(X)) for term in terms])
    shares = factor * row_weights
    if scene.plan.task == "regression":
        system = np.vstack([columns, targets - rest])
        if terms.all() and model.fit_intercept:
            # Centring gives each pair of weights the intercept that suits it best.
            system -= system.mean(axis=1, keepdims=True)
        # Three rows of the QR triangle have the same sum of squares as all the rows.
        system = np.asarray(np.linalg.qr(system.T, mode="r")).T
        columns, targets = system[:2], system[2:]
        rest, shares = np.zeros_like(targets), np.full(targets.size, factor)
    return Landscape(
        model._loss(), columns, rest, targets, shares, output, l1 * (terms > 0), l2 * (terms > 0)
    )
