"""Neural network: layers a ← g(a W + b), trained by backpropagation with Adam's steps, on all the rows."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import numpy as np

from pyml.textbook.gradient_descent import squared_loss
from pyml.textbook.logistic import encode, for_every_class, log_loss, probabilities, sigmoid

# Each activation g, and its derivative as a function of its output a = g(z).
ACTIVATIONS: dict[str, Any] = {"relu": lambda z: np.maximum(z, 0), "tanh": np.tanh, "logistic": sigmoid}
DERIVATIVES = {"relu": lambda a: a > 0, "tanh": lambda a: 1 - a**2, "logistic": lambda a: a * (1 - a)}


def forward(X: np.ndarray, W: list[np.ndarray], b: list[np.ndarray], g: Any) -> list[np.ndarray]:
    """Return each layer's outputs (rows, units), starting with X. The last layer has no activation."""
    a = [X]
    for layer in range(len(W)):
        z = a[layer] @ W[layer] + b[layer]
        a.append(g(z) if layer < len(W) - 1 else z)
    return a


def backward(a: list[np.ndarray], W: list[np.ndarray], delta: np.ndarray, derivative: Any) -> Any:
    """Return the lists ∂L/∂W and ∂L/∂b, from `forward`'s outputs a and delta = ∂L/∂z of the last layer."""
    dW, db = [], []
    for layer in reversed(range(len(W))):
        dW.append(a[layer].T @ delta)
        db.append(delta.sum(axis=0))
        delta = (delta @ W[layer].T) * derivative(a[layer])  # The chain rule gives the layer before.
    return dW[::-1], db[::-1]


class MLP:
    def __init__(
        self,
        hidden_layer_sizes: Any = (100,),
        activation: str = "relu",
        alpha: float = 0.0001,
        learning_rate_init: float = 0.001,
        max_iter: int = 200,
        random_state: int = 0,
    ) -> None:
        self.hidden_layer_sizes, self.activation, self.alpha = hidden_layer_sizes, activation, alpha
        self.learning_rate_init, self.max_iter, self.random_state = learning_rate_init, max_iter, random_state

    def epochs(self, X: np.ndarray, Y: np.ndarray, output: Any, loss: Any) -> Iterator[str]:
        """Fit to X (rows, features) and Y (rows, outputs). `output` turns the last layer's sums into ŷ."""
        rng = np.random.default_rng(self.random_state)
        shapes = list(pairwise([X.shape[1], *np.atleast_1d(self.hidden_layer_sizes), Y.shape[1]]))
        W = self.coefs_ = [rng.uniform(-1, 1, shape) * np.sqrt(6 / sum(shape)) for shape in shapes]
        b = self.intercepts_ = [rng.uniform(-0.5, 0.5, units) for _, units in shapes]
        mean, square = [0 * weights for weights in [*W, *b]], [0 * weights for weights in [*W, *b]]
        for t in range(1, self.max_iter + 1):
            a = forward(X, W, b, ACTIVATIONS[self.activation])
            y_hat = output(a[-1])
            yield f"At epoch {t}, the loss is {loss(Y, y_hat):.4g}."
            dW, db = backward(a, W, (y_hat - Y) / len(X), DERIVATIVES[self.activation])
            dW = [slope + self.alpha * weights / len(X) for slope, weights in zip(dW, W, strict=True)]
            # Adam divides a running mean of each slope by the root of a running mean of its square.
            rate = self.learning_rate_init * np.sqrt(1 - 0.999**t) / (1 - 0.9**t)
            for i, (weights, slope) in enumerate(zip([*W, *b], [*dW, *db], strict=True)):
                mean[i] = 0.9 * mean[i] + 0.1 * slope
                square[i] = 0.999 * square[i] + 0.001 * slope**2
                weights -= rate * mean[i] / (np.sqrt(square[i]) + 1e-8)

    def last_layer(self, X: np.ndarray) -> np.ndarray:
        return forward(X, self.coefs_, self.intercepts_, ACTIVATIONS[self.activation])[-1]

    def fit(self: Any, X: np.ndarray, y: np.ndarray) -> Any:
        for _ in self.steps(X, y):
            pass
        return self


class MLPClassifier(MLP):
    def steps(self, X: np.ndarray, y: np.ndarray) -> Iterator[str]:
        self.classes_ = np.unique(y)
        yield from self.epochs(X, encode(y, self.classes_), probabilities, log_loss)

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        return for_every_class(probabilities(self.last_layer(X)))

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.classes_[self.predict_proba(X).argmax(axis=1)]


class MLPRegressor(MLP):
    def steps(self, X: np.ndarray, y: np.ndarray) -> Iterator[str]:
        yield from self.epochs(X, y[:, None], lambda z: z, squared_loss)

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.last_layer(X)[:, 0]
