"""The steps of expectation-maximisation, in words and as a curve of the likelihood."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from pyml._core.wording import counted, listed
from pyml.workbench.common.wording import number
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.results.picture_types import Line, Plot, Points, Rule, axis_for
from pyml.workbench.views.gaussians import is_mixture
from pyml.workbench.views.shared.registry import narrator, view

_MOST_WEIGHTS = 6
_SURE = 0.9
_STARTS = {
    "kmeans": "the clusters of k-means",
    "k-means++": "the examples around points that k-means++ picks",
    "random_from_data": "the examples around points picked at random",
    "random": "random responsibilities",
}


@narrator("start", is_mixture)
def start(scene: Scene, facts: Mapping[str, Any]) -> str:
    model = scene.model
    how = "at the given means" if model.means_init is not None else f"to {_STARTS[model.init_params]}"
    best = (
        (f" Of {model.n_init} starts, this one ends with the highest likelihood.") if model.n_init > 1 else ""
    )
    return f"Start: fit {counted(len(model.means_), 'Gaussian')} {how}.{best}"


@narrator("expectation", is_mixture)
def expectation(scene: Scene, facts: Mapping[str, Any]) -> str:
    model, now = scene.model, facts["log_likelihood"]
    n_shared = int((model.predict_proba(scene.prepared.X).max(axis=1) < _SURE).sum())
    change = now - model.lower_bound_
    trend = (
        f", {'up' if change > 0 else 'down'} by {number(abs(change), 2)}" if model.n_iter_ and change else ""
    )
    ending = ""
    if not scene.is_rewound:
        limit = f"It stops before converging, at its limit of {counted(model.max_iter, 'iteration')}."
        ending = " It has converged." if model.converged_ else f" {limit}"
    return (
        f"E step {facts['iteration']}: each example is shared among the Gaussians, in proportion to weight "
        f"× density. For {counted(n_shared, 'example')}, the largest responsibility is below {_SURE}. "
        f"Mean log-likelihood = {number(now, 4)}{trend}.{ending}"
    )


@narrator("maximisation", is_mixture)
def maximisation(scene: Scene, facts: Mapping[str, Any]) -> str:
    weights = listed([number(weight, 2) for weight in scene.model.weights_], _MOST_WEIGHTS)
    farthest = int(np.argmax(facts["shifts"]))
    return (
        f"M step {facts['iteration']}: each Gaussian takes the mean and covariance of the examples, "
        f"weighted by its responsibilities. Mean {farthest + 1} moves most, by "
        f"{number(facts['shifts'][farthest], 2)}. Weights: {weights}."
    )


@view("likelihood", "Likelihood", is_mixture, rank=15)
def likelihood(scene: Scene) -> Plot:
    finished, now = scene.experiment.model, scene.model.n_iter_
    values = np.array([*finished.lower_bounds_, finished.score(scene.prepared.X)])
    steps = np.arange(len(values))
    return Plot(
        summary=f"The mean log-likelihood goes from {number(values[0], 4)} to {number(values[-1], 4)} in "
        f"{counted(finished.n_iter_, 'iteration')}.",
        caption="The mean of ln p(x) over the examples. EM raises it until it reaches a local maximum, so "
        "another start may end higher.",
        x=replace(axis_for("Iteration", steps, [1], margin=0.03), scale="whole"),
        y=axis_for("Mean log-likelihood", values, margin=0.1),
        layers=[
            Rule("x", now),
            Line(steps, values, "train", width=1.5, opacity=0.25),
            Line(steps[: now + 1], values[: now + 1], "train"),
            Points([now], [values[now]], "train", sizes=1.3),
        ],
    )
