"""The multi-layer perceptron."""

import math
from typing import Any

import numpy as np

from pyml._core.check_inputs import as_labels, as_targets, as_weights
from pyml._core.check_params import check_choice, check_count, check_flag, check_number, random_generator
from pyml._core.sklearn_compat import warn
from pyml._core.steps import Step, Steps, Work, within
from pyml._core.types import Data, Floats, Seed
from pyml._math.epochs import History, Rows, pausing_batches, set_aside
from pyml._math.linalg import counted_rows, stacked_columns
from pyml._math.losses import (
    Loss,
    class_log_probabilities,
    class_probabilities,
    class_targets,
    cross_entropy,
    half_squared_error,
)
from pyml.base import ClassifierMixin, RegressorMixin, WeightedFitMixin
from pyml.exceptions import ConvergenceWarning
from pyml.neural_network._network import ACTIVATIONS, Network, forward, scores
from pyml.neural_network._optimisers import Adam, Momentum

_MOST_CONNECTIONS = 10_000_000

# An objective this many times its starting value is taken never to come back.
_DIVERGED = 1e12


class _Perceptron(WeightedFitMixin):
    """Layers of units, each a bent weighted sum of the layer before, trained by backpropagation."""

    coefs_: list[Floats]
    intercepts_: list[Floats]
    n_layers_: int
    n_iter_: int
    loss_: float
    loss_curve_: list[float]
    validation_loss_curve_: list[float] | None

    def __init__(
        self,
        hidden_layer_sizes: Data = (100,),
        activation: str = "relu",
        *,
        solver: str = "adam",
        alpha: float = 1e-4,
        batch_size: int | str = "auto",
        learning_rate_init: float = 1e-3,
        max_iter: int = 200,
        shuffle: bool = True,
        random_state: Seed = None,
        tol: float = 1e-4,
        momentum: float = 0.9,
        early_stopping: bool = False,
        validation_fraction: float = 0.1,
        beta_1: float = 0.9,
        beta_2: float = 0.999,
        epsilon: float = 1e-8,
        n_iter_no_change: int = 10,
    ) -> None:
        self.hidden_layer_sizes = hidden_layer_sizes
        self.activation = activation
        self.solver = solver
        self.alpha = alpha
        self.batch_size = batch_size
        self.learning_rate_init = learning_rate_init
        self.max_iter = max_iter
        self.shuffle = shuffle
        self.random_state = random_state
        self.tol = tol
        self.momentum = momentum
        self.early_stopping = early_stopping
        self.validation_fraction = validation_fraction
        self.beta_1 = beta_1
        self.beta_2 = beta_2
        self.epsilon = epsilon
        self.n_iter_no_change = n_iter_no_change

    def _training(self, rows: Rows, loss: Loss) -> Steps:
        """Yield "start", "epoch" for each pass over the rows, and "restore" on going back to the best one.

        All have the facts `iteration`, `objective` and `validation_loss` (None without early stopping).
        "epoch" adds `objective_before` (the previous step's), `step_size`, `batches`, and the last batch's
        update of one weight, the first unit's on the first column: the numbers `before`, `gradient`,
        `direction` (what the solver makes of the gradient) and `after` = before − step_size·direction.
        """
        max_iter = check_count("max_iter", self.max_iter)
        patience = check_count("n_iter_no_change", self.n_iter_no_change)
        network, optimiser = self._network(rows, loss), self._optimiser()
        random, stratify = random_generator(self.random_state), loss is cross_entropy
        weights, history = network.random_weights(random), History(check_number("tol", self.tol, at_least=0))
        rows, held_out = set_aside(rows, self.early_stopping, self.validation_fraction, stratify, random)

        def record(objective: float) -> dict[str, Any]:
            validation_loss = network.mean_loss(weights, held_out) if held_out else None
            return history.record(weights, objective, validation_loss)

        def snapshot() -> "_Perceptron":
            coefs, intercepts = network.layers(weights)
            layers = {"coefs_": coefs, "intercepts_": intercepts, "n_layers_": len(network.sizes)}
            return self._copy_with(**layers, **history.attributes(), loss_=history.objectives[-1])

        start = yield from _starting_objective(network, weights, rows, self._batch_rows())
        yield Step(0.0, "start", record(start), snapshot)
        for epoch in range(1, max_iter + 1):
            learning = self._learning_epoch(network, optimiser, weights, rows, random)
            after, objective, facts = yield from within(learning, (epoch - 1) / max_iter, epoch / max_iter)
            if diverged := not (objective <= _DIVERGED * start and np.abs(after).max() < 1e30):
                break
            weights = after
            yield Step(epoch / max_iter, "epoch", record(objective) | facts, snapshot)
            if history.epochs_without_gain > patience:
                break
        if diverged or objective > 2 * start:
            advice = "The loss grew: the step is too large. Lower learning_rate_init, or scale the data."
            warn(advice, ConvergenceWarning)
        elif history.epochs_without_gain <= patience:
            advice = f"The network was still learning after {max_iter} epochs. Raise max_iter."
            warn(advice, ConvergenceWarning)
        if (diverged or held_out) and history.best_epoch < history.epoch:
            weights = history.best_weights
            yield Step(epoch / max_iter, "restore", history.best_facts(), snapshot)
        vars(self).update(vars(snapshot()))
        yield Step(1.0)

    def _learning_epoch(
        self,
        network: Network,
        optimiser: Adam | Momentum,
        weights: Floats,
        rows: Rows,
        random: np.random.Generator,
    ) -> Work[tuple[Floats, float, dict[str, Any]]]:
        """Take a step for each batch. Return the new weights, the batches' mean objective, and the facts."""
        rate, size = check_number("learning_rate_init", self.learning_rate_init, above=0), self._batch_rows()
        batches = rows.batches(size, random if check_flag("shuffle", self.shuffle) else None)
        total, between_pauses = 0.0, pausing_batches(3 * min(size, len(rows)) * len(weights))
        for index, batch in enumerate(batches, start=1):
            with np.errstate(over="ignore", invalid="ignore"):
                objective, gradient = network.backpropagate(weights, batch)
                direction = optimiser.direction(gradient)
                before, weights = weights, weights - rate * direction
            total += objective * float(batch.weights.sum())
            if index % between_pauses == 0:
                yield Step(min(1, index * size / len(rows)))
        update = {"before": before, "gradient": gradient, "direction": direction, "after": weights}
        facts = {name: values.item(0) for name, values in update.items()}
        return weights, total / float(rows.weights.sum()), facts | {"step_size": rate, "batches": index}

    def _batch_rows(self) -> int:
        return (
            200 if self.batch_size == "auto" else check_count("batch_size, if not 'auto',", self.batch_size)
        )

    def _network(self, rows: Rows, loss: Loss) -> Network:
        given = self.hidden_layer_sizes
        listed = given if isinstance(given, list | tuple | np.ndarray) else [given]
        hidden = [check_count("Each of hidden_layer_sizes", units) for units in listed]
        activation = check_choice("activation", self.activation, ACTIVATIONS)
        sizes = [len(rows.columns), *hidden, len(rows.targets)]
        network = Network(sizes, activation, loss, check_number("alpha", self.alpha, at_least=0))
        if network.n_coefs() > _MOST_CONNECTIONS:
            raise ValueError(
                f"This network would have {network.n_coefs():,} connections, and the limit is "
                f"{_MOST_CONNECTIONS:,}. Lower hidden_layer_sizes."
            )
        return network

    def _optimiser(self) -> Adam | Momentum:
        momentum, beta_1, beta_2 = (
            check_number(name, getattr(self, name), at_least=0, below=1)
            for name in ("momentum", "beta_1", "beta_2")
        )
        if check_choice("solver", self.solver, ("adam", "sgd")) == "sgd":
            return Momentum(momentum)
        return Adam(beta_1, beta_2, check_number("epsilon", self.epsilon, above=0))

    def _scores(self, X: Data) -> Floats:
        columns = self._check_input(X).T
        outputs = scores(self.coefs_, self.intercepts_, self.activation, columns)
        if not np.isfinite(outputs).all():
            raise ValueError("X holds numbers so large that the network overflows. Scale the columns.")
        return outputs

    def _hidden_outputs(self, X: Data) -> list[Floats]:
        """Return what each hidden layer passes on, (units, rows)."""
        return forward(self.coefs_, self.intercepts_, self.activation, self._check_input(X).T)[1:-1]


def _starting_objective(network: Network, weights: Floats, rows: Rows, size: int) -> Work[float]:
    """Return the mean objective over the batches of an epoch in which nothing is learned."""
    coefs = weights[: network.n_coefs()]
    total = network.alpha / 2 * float(coefs @ coefs) * math.ceil(len(rows) / size)
    for block in rows.batches(max(200, 20_000_000 // len(weights)), None):
        total += network.mean_loss(weights, block) * float(block.weights.sum())
        yield Step(0.0)
    return total / float(rows.weights.sum())


class MLPRegressor(RegressorMixin, _Perceptron):
    """A neural network that predicts a number: layers of units, each a bent weighted sum of the last layer.

    From random weights, it steps down the gradient of ½·MSE + ½·alpha·Σw² / (rows in the batch), batch by
    batch. Scale the columns, and a large target, first.

    - `hidden_layer_sizes`: the units in each hidden layer; one number is one layer.
    - `activation`: the bend: "relu", "tanh", "logistic" or "identity".
    - `solver`: "adam" (with `beta_1`, `beta_2` and `epsilon`) or "sgd" (with Nesterov's `momentum`).
    - `alpha`: the strength of the penalty, which spares the intercepts.
    - `batch_size`: the rows behind each step; "auto" is 200. `shuffle` deals them anew in each epoch.
    - `learning_rate_init`: the size of the steps.
    - `max_iter`: the most epochs (passes over the rows), after which it warns.
    - `tol`, `n_iter_no_change`: it stops after more than that many epochs in a row gain less than `tol`.
    - `early_stopping`: judge the epochs on a `validation_fraction` of the rows, and keep the best one.
    - `random_state`: seeds the first weights, the batches and the validation rows.

    Fitted: `coefs_` (inputs, units) and `intercepts_` (units,) for each layer, `n_layers_`, `n_iter_`, and
    for each epoch `loss_curve_` (its batches' mean objective, last in `loss_`) and `validation_loss_curve_`
    (None without early stopping). Unlike scikit-learn's, it has one target, no "lbfgs" solver and no
    schedule for the step size, and early stopping watches the validation loss rather than the score.
    """

    def predict(self, X: Data) -> Floats:
        """Return the network's output for each row."""
        outputs: Floats = self._scores(X)[0]
        return outputs

    def _fit_steps(self, X: Data, y: Data, sample_weight: Data = None) -> Steps:
        X = self._learn_input(X)
        X, y, weights = counted_rows(X, as_targets(y, len(X)), as_weights(sample_weight, len(X)))
        yield from self._training(Rows(stacked_columns(X), stacked_columns(y), weights), self._loss())

    def _loss(self) -> Loss:
        return half_squared_error

    def _targets(self, y: Data, weights: Floats) -> tuple[Floats, Floats]:
        return as_targets(y, len(weights))[None], weights


class MLPClassifier(ClassifierMixin, _Perceptron):
    """A neural network whose last layer is a logistic regression on what the hidden layers have learned.

    It minimises cross-entropy, with one output for two classes and softmax for more. Its settings, fitted
    attributes and differences from scikit-learn are those of `MLPRegressor`; it also has `classes_`, and
    needs at least two. A tie goes to the first class.
    """

    def predict_proba(self, X: Data) -> Floats:
        """Return the probability of each class, (rows, classes)."""
        return class_probabilities(self._scores(X))

    def predict_log_proba(self, X: Data) -> Floats:
        """Return the logarithm of `predict_proba`, finite even where the probability rounds to zero."""
        return class_log_probabilities(self._scores(X))

    def _fit_steps(self, X: Data, y: Data, sample_weight: Data = None) -> Steps:
        X = self._learn_input(X)
        codes = self._learn_classes(y, len(X), needs_two=True)
        X, codes, weights = counted_rows(X, codes, as_weights(sample_weight, len(X)))
        targets = class_targets(codes, len(self.classes_))
        yield from self._training(Rows(stacked_columns(X), targets, weights), self._loss())

    def _loss(self) -> Loss:
        return cross_entropy

    def _targets(self, y: Data, weights: Floats) -> tuple[Floats, Floats]:
        return class_targets(self._known_codes(as_labels(y, len(weights))), len(self.classes_)), weights
