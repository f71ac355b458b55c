"""Choose the method that suits a model, and explain each row with it."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from pyml._core.check_inputs import column_names, take_rows
from pyml._core.check_params import check_choice, check_count, random_generator
from pyml._core.columns import as_table, column_positions, take_columns
from pyml._core.meta_estimators import class_response, first_method
from pyml._core.steps import Step, Work, as_part, run, within
from pyml._core.types import Data, Floats, Indices, Seed
from pyml.base import estimator_type, predicting
from pyml.ensemble._additive import AdditiveTrees
from pyml.inspection._shapley.coalitions import Game, enumerating, sampling
from pyml.inspection._shapley.sources import has_unknown_levels, preparing, take_apart
from pyml.inspection._shapley.trees import is_affordable, summed_trees, walking_trees
from pyml.linear_model._base import LinearClassifier, LinearRegressor
from pyml.naive_bayes import MultinomialNB

_MAX_EVALUATIONS = 32_768
_LOG_ODDS = "log_odds"


@dataclass(frozen=True)
class Explanation:
    """For each row, `baseline` plus its `values` (rows, columns) is its entry of `predictions`."""

    values: Floats
    baseline: float
    predictions: Floats
    is_exact: bool


@dataclass(frozen=True)
class Output:
    """The one number a row that is explained: the answer of `method`, for a classifier's class `position`."""

    model: Any
    method: str
    position: int

    def __call__(self, X: Data) -> Floats:
        if estimator_type(self.model) != "classifier":
            return np.asarray(getattr(self.model, self.method)(X), dtype=np.float64).ravel()
        if self.method == _LOG_ODDS:
            return _lead(self.model.predict_log_proba(X).T, self.position)
        return class_response(self.model, X, self.method, self.model.classes_)[:, self.position]


def shapley_values(
    model: Any,
    X: Data,
    background: Data,
    *,
    label: Any = None,
    response_method: str = "auto",
    max_evaluations: int = _MAX_EVALUATIONS,
    random_state: Seed = 0,
) -> Floats:
    """Share out each row's prediction, less the mean prediction on `background`, among the columns of X.

    Start from a background row, and put in the row's own values one column at a time. A column's Shapley
    value is the change in the prediction that it brings, on average over all orders and background rows
    (the interventional value). The result is (rows, columns), by the original columns of a pipeline.
    The time grows with the background, for which 30 to 100 typical rows are enough.

    A classifier's prediction is the probability of the class `label`, by default the last. Its decision
    value is used if it has no probabilities, or with `response_method="decision_function"`. "log_odds"
    explains the class's log-probability less the mean of the other classes', in which multinomial naive
    Bayes is linear.

    The values are exact where the prediction is linear, or a sum of trees of moderate size. A booster's or a
    logistic regression's decision value is such, but its probability is not. They are also exact where all
    subsets of the columns take at most `max_evaluations` predictions a row. Otherwise that many predictions
    are spent on random orders, but at least one order for each background row, so the sum still holds.
    A row's values do not depend on the other rows of X. scikit-learn has no such function.
    """
    return run(explaining(model, X, background, label, response_method, max_evaluations, random_state)).values


def explaining(
    model: Any,
    X: Data,
    background: Data,
    label: Any = None,
    response_method: str = "auto",
    max_evaluations: int = _MAX_EVALUATIONS,
    random_state: Seed = 0,
) -> Work[Explanation]:
    """Do `shapley_values` with pauses, and also tell whether the values are exact."""
    budget, seed = (
        check_count("max_evaluations", max_evaluations),
        random_generator(random_state).integers(2**31),
    )
    X = as_table(X)
    background = _with_columns_of(X, as_table(background))
    apart = take_apart(model, X)
    whole: tuple[list[Any], list[int], Any] = [], list(range(X.shape[1])), model
    needs_whole = has_unknown_levels(model, X) | has_unknown_levels(model, background).any()
    values, predictions, is_exact, done = np.empty(X.shape), np.empty(len(X)), True, 0.0
    for (steps, sources, head), chosen in ((apart, ~needs_whole), (whole, needs_whole)):
        if len(rows := np.flatnonzero(chosen)):
            output, share = output_of(head, label, response_method), len(rows) / len(X)
            work = _explaining_rows(steps, sources, output, take_rows(X, rows), background, budget, int(seed))
            part = yield from within(work, done, done + share)
            values[rows], predictions[rows] = part.values, part.predictions
            is_exact, done = is_exact and part.is_exact, done + share
    return Explanation(values, part.baseline, predictions, is_exact)


def _explaining_rows(
    steps: list[Any], sources: list[int], output: Output, X: Data, background: Data, budget: int, seed: int
) -> Work[Explanation]:
    """Explain the `output` of the features that `steps` make, each of which comes from one of `sources`."""
    rows = yield from within(preparing(steps, X), 0, 0.03)
    others = yield from within(preparing(steps, background), 0.03, 0.04)
    columns, players = np.unique(sources, return_inverse=True)
    explained = yield from within(explaining_features(output, rows, others, players, budget, seed), 0.04, 1)
    values = np.zeros(X.shape)
    values[:, columns] = explained.values
    return replace(explained, values=values)


def explaining_features(
    output: Output, rows: Data, others: Data, players: Indices, budget: int, seed: int
) -> Work[Explanation]:
    """Explain prepared `rows` against `others` by the quickest exact method, or else by sampling.

    `players` has the player of each feature, and the values are (rows, players).
    """
    head = output.model
    predictions = yield from within(predicting(output, rows, "__call__"), 0, 0.03)
    baseline = float((yield from within(predicting(output, others, "__call__"), 0.03, 0.04)).mean())
    game, is_exact = Game(output, rows, others, players, predictions, baseline), True
    if (weights := _linear_weights(output)) is not None:
        work = _weighing(game, weights)
    elif (trees := summed_trees(head, output.method, output.position)) and is_affordable(trees, game):
        work = walking_trees(trees, head._check_input(rows), head._check_input(others), players)
    elif (2**game.n_players - 2) * len(others) <= max(budget, game.n_players * len(others)):
        work = enumerating(game)
    else:
        work, is_exact = sampling(game, budget, np.random.default_rng(seed)), False
    values = yield from within(as_part(work, 0, 1), 0.04, 1)
    return Explanation(values, baseline, predictions, is_exact)


def additive_method(model: Any, X: Data) -> str:
    """Return the `response_method` in which a classifier is a sum, and so is explained exactly, or "auto"."""
    head = take_apart(model, X)[2]
    if isinstance(head, MultinomialNB) and np.isfinite(head.feature_log_prob_).all():
        return _LOG_ODDS if len(head.classes_) > 1 else "auto"
    is_sum = isinstance(head, LinearClassifier | AdditiveTrees) and hasattr(head, "decision_function")
    return "decision_function" if is_sum else "auto"


def _with_columns_of(X: Data, background: Data) -> Data:
    names = column_names(X)
    if names is not None and column_names(background) is not None:
        return take_columns(background, column_positions(background, names.tolist()))
    if background.shape[1] != X.shape[1]:
        raise ValueError(f"background has {background.shape[1]} columns, but X has {X.shape[1]}.")
    return background


def output_of(model: Any, label: Any, response_method: str) -> Output:
    kind = estimator_type(model)
    if kind not in ("classifier", "regressor"):
        raise ValueError(f"Shapley values explain a classifier or a regressor, but model is {model!r}.")
    methods = ("predict_proba", "decision_function") if kind == "classifier" else ("predict",)
    derived = (_LOG_ODDS,) if hasattr(model, "predict_log_proba") else ()
    method = check_choice("response_method", response_method, ("auto", *methods, *derived))
    if method != _LOG_ODDS:
        method = first_method(model, (*methods, "predict") if method == "auto" else (method,))
    if label is None:
        return Output(model, method, -1)
    if label not in (labels := getattr(model, "classes_", np.empty(0)).tolist()):
        raise ValueError(f"label must be one of the model's classes {labels}, but is {label!r}.")
    return Output(model, method, labels.index(label))


def _linear_weights(output: Output) -> Floats | None:
    model = output.model
    if isinstance(model, LinearRegressor):
        return model.coef_.ravel()
    if isinstance(model, LinearClassifier) and output.method == "decision_function":
        by_class = np.vstack([-model.coef_, model.coef_]) if len(model.coef_) == 1 else model.coef_
        return np.asarray(by_class[output.position])
    if isinstance(model, MultinomialNB) and output.method == _LOG_ODDS:
        return _lead(model.feature_log_prob_, output.position)
    return None


def _lead(by_class: Floats, position: int) -> Floats:
    """Return one class's row less the mean of the other classes' rows."""
    lead: Floats = by_class[position] - np.delete(by_class, position, axis=0).mean(axis=0)
    return lead


def _weighing(game: Game, weights: Floats) -> Work[Floats]:
    """In a linear model a feature's value is weight × (x − the background's mean), in any order."""
    rows, means = np.asarray(game.rows, np.float64), np.asarray(game.background, np.float64).mean(axis=0)
    values = np.empty((len(rows), game.n_players))
    for player in range(game.n_players):
        own = game.players == player
        values[:, player] = (rows[:, own] - means[own]) @ weights[own]
        yield Step(player / game.n_players)
    return values
