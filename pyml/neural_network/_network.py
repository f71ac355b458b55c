"""A stack of layers: the forward pass, and backpropagation."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from pyml._core.types import Array, Floats
from pyml._math.epochs import Rows
from pyml._math.linalg import product, row_blocks, row_products
from pyml._math.losses import Loss


class Activation(NamedTuple):
    """A unit's bend, which may overwrite its input, and its slope in terms of its output."""

    apply: Callable[[Floats], Floats]
    slope: Callable[[Floats], Array | float]


def _logistic(z: Floats) -> Floats:
    bent: Floats = 1 / (1 + np.exp(np.minimum(-z, 700)))
    return bent


ACTIVATIONS = {
    "relu": Activation(lambda z: np.maximum(z, 0, out=z), lambda a: a > 0),
    "tanh": Activation(lambda z: np.tanh(z, out=z), lambda a: 1 - a * a),
    "logistic": Activation(_logistic, lambda a: a * (1 - a)),
    "identity": Activation(lambda z: z, lambda a: 1.0),
}


def forward(coefs: list[Floats], intercepts: list[Floats], activation: str, columns: Floats) -> list[Floats]:
    """Return each layer's values (units, rows), from the input columns to the scores, which are not bent."""
    layers = [columns]
    for coef, intercept in zip(coefs, intercepts, strict=True):
        sums = product(coef.T, layers[-1])
        sums += intercept[:, None]
        layers.append(ACTIVATIONS[activation].apply(sums) if len(layers) < len(coefs) else sums)
    return layers


@np.errstate(over="ignore", invalid="ignore")
def scores(coefs: list[Floats], intercepts: list[Floats], activation: str, columns: Floats) -> Floats:
    """Return the last layer alone (outputs, rows), working on blocks of rows that fit the cache."""
    blocks = row_blocks(columns.shape[1], min(256, max(map(len, coefs))))
    return np.hstack(
        [
            forward(coefs, intercepts, activation, np.ascontiguousarray(columns[:, rows]))[-1]
            for rows in blocks
        ]
    )


@dataclass(frozen=True)
class Network:
    """A network's shape and objective. Its weights are one flat array: all the coefs, then the intercepts."""

    sizes: list[int]
    activation: str
    loss: Loss
    alpha: float

    def random_weights(self, random: np.random.Generator) -> Floats:
        """Draw weights small enough that signals keep their size from layer to layer (Glorot's rule)."""
        gain = 2 if self.activation == "logistic" else 6
        weights = random.uniform(-1, 1, self.n_coefs() + sum(self.sizes[1:]))
        for coef, intercept in zip(*self.layers(weights), strict=True):
            bound = math.sqrt(gain / sum(coef.shape))
            coef *= bound
            intercept *= bound
        return weights

    def n_coefs(self) -> int:
        """Return the number of connections."""
        return sum(inputs * units for inputs, units in pairwise(self.sizes))

    def layers(self, weights: Floats) -> tuple[list[Floats], list[Floats]]:
        """View flat weights as each layer's coefs (inputs, units) and intercepts (units,)."""
        coefs, intercepts, start, intercept_start = [], [], 0, self.n_coefs()
        for inputs, units in pairwise(self.sizes):
            coefs.append(weights[start : start + inputs * units].reshape(inputs, units))
            intercepts.append(weights[intercept_start : intercept_start + units])
            start, intercept_start = start + inputs * units, intercept_start + units
        return coefs, intercepts

    @np.errstate(over="ignore", invalid="ignore")
    def mean_loss(self, weights: Floats, rows: Rows) -> float:
        """Return the mean loss on these rows, without the penalty."""
        losses, _ = self.loss(scores(*self.layers(weights), self.activation, rows.columns), rows.targets)
        return float(losses @ rows.weights / rows.weights.sum())

    def backpropagate(self, weights: Floats, batch: Rows) -> tuple[float, Floats]:
        """Return the batch's objective, (Σ loss + ½·alpha·Σ coef²) / rows, and its gradient.

        The blame of a unit is the slope of the loss along its weighted sum. By the chain rule, it is the
        blame of the units that it feeds, times the weights that join them, times its own slope.
        """
        coefs, intercepts = self.layers(weights)
        layers = forward(coefs, intercepts, self.activation, batch.columns)
        losses, blame = self.loss(layers[-1], batch.targets)
        blame *= batch.weights
        gradient = np.empty_like(weights)
        coef_slopes, intercept_slopes = self.layers(gradient)
        for depth in reversed(range(len(coefs))):
            coef_slopes[depth][:] = row_products(layers[depth], blame)
            np.einsum("un->u", blame, out=intercept_slopes[depth])
            if depth:
                blame = product(coefs[depth], blame)
                blame *= ACTIVATIONS[self.activation].slope(layers[depth])
        penalised, count = weights[: self.n_coefs()], batch.weights.sum()
        gradient[: len(penalised)] += self.alpha * penalised
        objective = losses @ batch.weights + self.alpha / 2 * (penalised @ penalised)
        return float(objective / count), gradient / count
