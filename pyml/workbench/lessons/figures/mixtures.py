"""Figures and exercises of the lesson on Gaussian mixtures and DBSCAN."""

from functools import cache
from itertools import permutations

import numpy as np

from pyml._core.types import Floats, Indices
from pyml._math.activations import softmax
from pyml.cluster import DBSCAN, KMeans
from pyml.datasets import generate
from pyml.mixture import GaussianMixture
from pyml.preprocessing import StandardScaler
from pyml.workbench.catalog.controls import Choice, Slider, evenly, options
from pyml.workbench.common.link_settings import Settings
from pyml.workbench.common.wording import number, percent
from pyml.workbench.lessons.figures._xy import xy
from pyml.workbench.lessons.framework import Exercise, Shown, figure
from pyml.workbench.results.picture_types import Axis, Grid, Key, Line, Plot, Points, Rule

EXAMPLES = np.array([0.0, 1, 2, 5, 7])
_MEANS = np.array([0.0, 3])
_KEYS = [Key("Component 1", 0, "line"), Key("Component 2", 1, "line")]


def _log_heights(x: Floats, weights: Floats, means: Floats, deviations: Floats) -> Floats:
    """Return ln(weight × density), (examples, components). The heights themselves can round to 0."""
    distances = (x[:, None] - means) / deviations
    logs: Floats = np.log(weights / (deviations * np.sqrt(2 * np.pi))) - distances**2 / 2
    return logs


def _height(value: float) -> str:
    """Keep two tiny heights apart: their ratio still decides the responsibilities."""
    return f"{value:.3f}" if value >= 0.0005 else number(value, 2)


@figure(
    ["Weight × density", "Responsibility"],
    Slider("x", "Example x", "Moves the example.", "1", evenly(-2, 5, 0.5)),
    Slider("weight", "Weight of component 1", "Component 2 has the rest.", "0.5", evenly(0.1, 0.9, 0.1)),
    Slider(
        "deviation",
        "Standard deviation σ",
        "Sets the width of both components.",
        "1",
        ("0.1", "0.2", "0.5", "1", "1.5", "2"),
    ),
)
def responsibility(settings: Settings) -> Shown:
    x, weight = settings.number("x"), settings.number("weight")
    mixture = np.array([weight, 1 - weight]), _MEANS, np.full(2, settings.number("deviation"))
    places = np.linspace(-3, 6, 451)
    logs, here = _log_heights(places, *mixture), _log_heights(np.array([x]), *mixture)
    curves, all_shares, heights, shares = np.exp(logs), softmax(logs), np.exp(here[0]), softmax(here)[0]
    densities = Plot(
        summary=f"At x = {number(x)}, weight × density is {_height(heights[0])} and {_height(heights[1])}.",
        x=Axis("x", (-3, 6), "whole"),
        y=Axis("weight × density", (0, 1.1 * curves.sum(axis=1).max())),
        layers=[
            Rule("x", x),
            Line(places, curves.sum(axis=1), "muted", 1.5, dashed=True),
            *(Line(places, curves[:, j], j) for j in range(2)),
            Points([x, x], heights, np.arange(2), sizes=1.4),
        ],
        legend=[*_KEYS, Key("Mixture", "muted", "dash")],
    )
    assigned = Plot(
        summary=f"The responsibilities are {shares[0]:.3f} and {shares[1]:.3f}.",
        x=densities.x,
        y=Axis("responsibility", (-0.05, 1.05)),
        layers=[
            Rule("x", x),
            *(Line(places, all_shares[:, j], j) for j in range(2)),
            Points([x, x], shares, np.arange(2), sizes=1.4),
        ],
        legend=_KEYS,
    )
    readout = f"{densities.summary} {assigned.summary}"
    return Shown([densities, assigned], readout, {"heights": heights, "shares": shares})


def _after(iterations: int) -> tuple[Floats, Floats, Floats]:
    """Return the weights, means and standard deviations after this many iterations of EM."""
    weights, means, deviations = np.full(2, 0.5), _MEANS, np.ones(2)
    for _ in range(iterations):
        shares = softmax(_log_heights(EXAMPLES, weights, means, deviations))
        sizes = shares.sum(axis=0)
        weights, means = sizes / len(EXAMPLES), EXAMPLES @ shares / sizes
        deviations = np.sqrt((shares * (EXAMPLES[:, None] - means) ** 2).sum(axis=0) / sizes)
    return weights, means, deviations


@figure(
    ["The two components", "Responsibilities for the next M step"],
    Slider("iterations", "Iterations", "Each is one E step and one M step.", "0", evenly(0, 12)),
)
def five_examples(settings: Settings) -> Shown:
    weights, means, deviations = mixture = _after(settings.count("iterations", at_most=12))
    places, logs = np.linspace(-3, 10, 261), _log_heights(EXAMPLES, *mixture)
    curves, shares = np.exp(_log_heights(places, *mixture)), softmax(logs)
    log_likelihood = np.log(np.exp(logs).sum(axis=1)).sum()
    readout = (
        f"Weights {weights[0]:.2f} and {weights[1]:.2f}. Means {means[0]:.2f} and {means[1]:.2f}. "
        f"Standard deviations {deviations[0]:.2f} and {deviations[1]:.2f}. "
        f"Log-likelihood {number(log_likelihood, 4)}."
    )
    plot = Plot(
        summary=readout,
        x=Axis("x", (-3, 10), "whole"),
        y=Axis("weight × density", (-0.015, 0.33)),
        layers=[
            *(Line(places, curves[:, j], j) for j in range(2)),
            Points(EXAMPLES, 0 * EXAMPLES, sizes=1.4),
        ],
        legend=[*_KEYS, Key("Example", "ink")],
    )
    table = Grid(
        summary="The responsibility of each component for each of five examples.",
        header=["x", "Component 1", "Component 2"],
        rows=[
            [name, *(f"{share:.3f}" for share in row)]
            for name, row in zip([*map(number, EXAMPLES), "Sum"], [*shares, shares.sum(axis=0)], strict=True)
        ],
    )
    facts = {"mixture": mixture, "shares": shares, "log_likelihood": log_likelihood}
    return Shown([plot, table], readout, facts)


_SHAPES = options(round="Round", long="Long", unequal="Narrow and wide", moons="Two arcs")
_SIZE = 240


@cache
def _two_groups(shape: str) -> tuple[Floats, Indices]:
    groups, cloud = np.arange(_SIZE) % 2, np.random.default_rng(0).normal(size=(_SIZE, 2))
    side = 2.0 * groups[:, None] - 1
    if shape == "moons":
        X, groups = generate("moons", n=_SIZE, noise=0.1, seed=0)
    elif shape == "long":
        X = (cloud * [3, 0.25] + side * [0, 0.9]) @ np.array([[1, 1], [-1, 1]])
    elif shape == "unequal":
        X = cloud * np.where(side > 0, 1.3, 0.25) + side * 1.1
    else:
        X = cloud + side * 3
    return StandardScaler().fit_transform(X), groups


@cache
def _clusters(shape: str) -> tuple[Indices, Indices]:
    """Return the clusters of k-means and of a mixture."""
    X, _ = _two_groups(shape)
    mixture = GaussianMixture(2, n_init=5, init_params="random_from_data", random_state=0)
    return KMeans(2, n_init=5, random_state=0).fit(X).labels_, mixture.fit(X).predict(X)


def _matched(labels: Indices, groups: Indices) -> Indices:
    """Renumber the clusters so that 0 and 1 agree with the two groups as often as they can. Noise stays."""
    clusters = range(max(labels.max() + 1, 2))
    pair = max(permutations(clusters, 2), key=lambda pair: (labels == np.array(pair)[groups]).sum())
    numbers = np.argsort([*pair, *(cluster for cluster in clusters if cluster not in pair)])
    return np.where(labels < 0, -1, numbers[labels])


@figure(
    ["k-means", "Gaussian mixture", "DBSCAN"],
    Choice("shape", "Shape", "The shape of the two groups.", "round", _SHAPES),
    Slider("eps", "Radius ε", "DBSCAN's radius. The other two do not use it.", "0.3", evenly(0.1, 0.8, 0.1)),
)
def three_methods(settings: Settings) -> Shown:
    shape = settings.choice("shape", dict(_SHAPES))
    X, groups = _two_groups(shape)
    by_density = DBSCAN(settings.number("eps")).fit(X).labels_
    found = [_matched(labels, groups) for labels in (*_clusters(shape), by_density)]
    agreements, reach = [(labels == groups).mean() for labels in found], 1.08 * np.abs(X).max()
    plots = [
        Plot(
            summary=f"{percent(agreement)} of the examples are in the cluster of their own group.",
            x=Axis("feature 1", (-reach, reach), "whole"),
            y=Axis("feature 2", (-reach, reach), "whole"),
            layers=[Points(*xy(X), labels, sizes=0.8)],
            legend=[Key("Noise point", -1)] if (labels < 0).any() else [],
            square=True,
        )
        for labels, agreement in zip(found, agreements, strict=True)
    ]
    readout = "Examples in the cluster of their own group: k-means {}, mixture {}, DBSCAN {}."
    return Shown(plots, readout.format(*map(percent, agreements)), {"agreements": agreements, "found": found})


def one_responsibility(random: np.random.Generator) -> Exercise:
    weight = int(random.choice([2, 3, 4, 6, 7, 8])) / 10
    densities = random.choice(np.arange(1, 9), 2, replace=False) / 20
    first, second = np.array([weight, 1 - weight]) * densities
    values = {
        "weight1": weight,
        "weight2": 1 - weight,
        "density1": densities[0],
        "density2": densities[1],
        "first": first,
        "second": second,
        "share": first / (first + second),
    }
    return Exercise({name: number(value) for name, value in values.items()}, values["share"], is_share=True)
