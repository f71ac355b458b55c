"""Figures and exercises of the lesson on hierarchical clustering."""

from functools import cache

import numpy as np

from pyml._core.types import Floats, Indices
from pyml.cluster import AgglomerativeClustering, KMeans
from pyml.metrics import sum_of_squared_errors
from pyml.metrics.pairwise import euclidean_distances
from pyml.workbench.catalog.controls import Choice, Slider, evenly, options
from pyml.workbench.common.link_settings import Settings
from pyml.workbench.common.wording import number
from pyml.workbench.lessons.figures._xy import xy
from pyml.workbench.lessons.framework import Exercise, Shown, figure, position
from pyml.workbench.results.picture_types import (
    Axis,
    Boxes,
    Handle,
    Key,
    Labels,
    Layer,
    Plot,
    Points,
    Segments,
    category_axis,
)

VILLAGES = np.array([0.0, 2, 7, 10, 14, 20])
_LINKAGES = options(single="Single", complete="Complete", average="Average", ward="Ward")


@cache
def _groupings(method: str) -> list[Indices]:
    """Return the villages' clusters for each k from 1 to 6."""
    models = (
        KMeans(k, n_init=20, random_state=0)
        if method == "kmeans"
        else AgglomerativeClustering(k, linkage=method)
        for k in range(1, len(VILLAGES) + 1)
    )
    return [model.fit(VILLAGES[:, None]).labels_ for model in models]


def _stretches(labels: Indices) -> list[Floats]:
    """Return the villages of each cluster, from west to east."""
    return np.split(VILLAGES, np.flatnonzero(np.diff(labels)) + 1)


def _ladder(groupings: list[Indices], chosen: int) -> Plot:
    layers: list[Layer] = []
    for row, labels in enumerate(groupings):
        west, east = np.array([part[[0, -1]] for part in _stretches(labels)]).T
        level, is_chosen = np.full(len(west), row), row + 1 == chosen
        layers += [
            Boxes(
                west - 0.7,
                level - 0.3,
                east + 0.7,
                level + 0.3,
                "train" if is_chosen else "muted",
                opacity=0.35,
            ),
            Points(VILLAGES, np.full(len(VILLAGES), row)),
        ]
    return Plot(
        summary="The clusters of six villages, for each number of clusters from one to six.",
        x=Axis("position on the road (km)", (-1.5, 21.5)),
        y=category_axis("clusters k", [str(row + 1) for row in range(len(groupings))], downward=True),
        layers=layers,
    )


@figure(
    ["k-means, run again for each k", "Merging"],
    Slider("k", "Clusters k", "Selects one level in both pictures.", "3", evenly(1, len(VILLAGES))),
)
def nesting(settings: Settings) -> Shown:
    k = settings.count("k", at_least=1, at_most=len(VILLAGES))
    both = _groupings("kmeans"), _groupings("single")
    afresh, merged = (
        " ".join(f"{{{', '.join(map(number, part))}}}" for part in _stretches(groupings[k - 1]))
        for groupings in both
    )
    facts = {"afresh": afresh, "merged": merged}
    return Shown(
        [_ladder(each, k) for each in both], f"k-means gives {afresh}. Merging gives {merged}.", facts
    )


def linkage_distances(first: Floats, second: Floats) -> dict[str, float]:
    """Return how far apart each linkage holds two given clusters to be."""
    pairs, rows = euclidean_distances(first, second), np.vstack([first, second])
    apart = np.repeat([0, 1], [len(first), len(second)])
    rise = sum_of_squared_errors(rows, 0 * apart) - sum_of_squared_errors(rows, apart)
    ward = np.sqrt(2 * max(rise, 0))
    return {"single": pairs.min(), "complete": pairs.max(), "average": pairs.mean(), "ward": ward}


@figure(
    ["What is measured", "The four distances"],
    Choice("linkage", "Linkage", "How the distance between two clusters is measured.", "single", _LINKAGES),
)
def linkages(settings: Settings) -> Shown:
    chosen = settings.choice("linkage", dict(_LINKAGES))
    first = np.array([[1.0, 3], [2, 6], [3, 4]])
    second = np.array([position(settings, "village", (7, 4)), [9, 6], [8, 7]])
    distances, pairs = linkage_distances(first, second), euclidean_distances(first, second).ravel()
    starts, ends = np.repeat(first, 3, axis=0), np.tile(second, (3, 1))
    measured: list[Layer]
    if chosen == "ward":
        means = np.array([first.mean(axis=0), second.mean(axis=0)])
        measured = [
            Segments(*xy(means[:1]), *xy(means[1:]), width=2),
            Points(*xy(means), np.arange(2), "centre"),
        ]
    else:
        used = np.arange(9) if chosen == "average" else np.flatnonzero(pairs == distances[chosen])
        measured = [Segments(*xy(starts[used]), *xy(ends[used]), width=1 if chosen == "average" else 2)]
    clusters = Plot(
        summary=f"Two clusters of three villages, and what {chosen} linkage measures between them.",
        x=Axis("east (km)", (0, 10)),
        y=Axis("north (km)", (0, 10)),
        layers=[
            *measured,
            Handle(second[0, 0], second[0, 1], "A village of cluster B", "village"),
            Points(*xy(np.vstack([first, second])), np.repeat([0, 1], 3), sizes=1.4),
        ],
        legend=[Key("Cluster A", 0), Key("Cluster B", 1)],
        square=True,
    )
    heights, places = np.array(list(distances.values())), np.arange(4)
    readout = f"By {chosen.replace('ward', 'Ward')} linkage, A and B are {distances[chosen]:.2f} km apart."
    strengths = np.where([name == chosen for name in distances], 1, 0.35)
    bars = Plot(
        summary=readout,
        x=category_axis("", [label for _, label in _LINKAGES]),
        y=Axis("distance (km)", (0, 15)),
        layers=[
            Boxes(places - 0.3, np.zeros(4), places + 0.3, heights, opacity=strengths),
            Labels(places, heights, [f"{height:.2f}" for height in heights], lift=9),
        ],
    )
    return Shown([clusters, bars], readout, distances)


def between(random: np.random.Generator) -> Exercise:
    first, second = np.sort(random.choice(np.arange(1, 16), 4, replace=False)).reshape(2, 2, 1).astype(float)
    linkage = str(random.choice(["single", "complete", "average"]))
    answer = float(linkage_distances(first, second)[linkage])
    values = {
        "first": " and ".join(map(number, first[:, 0])),
        "second": " and ".join(map(number, second[:, 0])),
        "linkage": linkage,
        "pairs": ", ".join(map(number, euclidean_distances(first, second).ravel())),
        "rule": {"single": "smallest", "complete": "largest", "average": "mean"}[linkage],
        "answer": number(answer),
    }
    return Exercise(values, answer)
