"""Figures and exercises of the lesson on k-means."""

from collections.abc import Sequence

import numpy as np

from pyml._core.types import Array, Floats, Indices
from pyml._core.wording import listed
from pyml.cluster import KMeans
from pyml.datasets import generate
from pyml.feature_extraction.text import TfidfVectorizer
from pyml.metrics import sum_of_squared_errors
from pyml.metrics.pairwise import euclidean_distances
from pyml.workbench.catalog.controls import Slider, evenly
from pyml.workbench.common.link_settings import Settings
from pyml.workbench.common.wording import number
from pyml.workbench.lessons.figures._reviews import REVIEWS
from pyml.workbench.lessons.figures._xy import xy
from pyml.workbench.lessons.framework import Exercise, Shown, figure, position
from pyml.workbench.results.picture_types import (
    Axis,
    Boxes,
    Grid,
    Handle,
    Key,
    Labels,
    Layer,
    Plot,
    Points,
    Segments,
    category_axis,
)

TEXTS = [text for *_, text in REVIEWS]
_CORNERS = np.array([[0.0, 0], [4, 0], [0, 1], [4, 1]])


def _placed(settings: Settings, name: str, starts: list[tuple[float, float]]) -> tuple[Floats, list[Layer]]:
    """Return the centres where the reader has left them, and their grips."""
    places = [position(settings, f"centre{index}", start) for index, start in enumerate(starts)]
    grips = [Handle(*place, f"{name} {index + 1}", f"centre{index}") for index, place in enumerate(places)]
    return np.array(places), [*grips]


@figure(["Homes and lockers", "The SSE of each cluster"])
def lockers(settings: Settings) -> Shown:
    homes, _ = generate("blobs", n=90, noise=0.4, classes=3, seed=0)
    centres, grips = _placed(settings, "Locker", [(-1, 2), (0, 0), (2, -1)])
    squares = euclidean_distances(homes, centres, squared=True)
    nearest, tones = squares.argmin(axis=1), np.arange(3)
    errors = np.bincount(nearest, squares.min(axis=1), 3)
    readout = f"SSE = {' + '.join(f'{error:.1f}' for error in errors)} = {errors.sum():.1f} km²."
    town = Plot(
        summary="Ninety homes, each joined to the nearest of three lockers.",
        x=Axis("east (km)", (-3.2, 3.2)),
        y=Axis("north (km)", (-3.2, 3.2)),
        layers=[
            Segments(*xy(homes), *xy(centres[nearest]), nearest, opacity=0.35),
            Points(*xy(homes), nearest),
            Points(*xy(centres), tones, "centre"),
            *grips,
        ],
        legend=[Key("Home", "muted"), Key("Locker (centroid)", "muted", "centre")],
        square=True,
    )
    bars = Plot(
        summary=readout,
        x=category_axis("cluster", ["1", "2", "3"]),
        y=Axis("SSE (km²)", (0, max(150, 1.15 * errors.max()))),
        layers=[
            Boxes(tones - 0.3, np.zeros(3), tones + 0.3, errors, tones),
            Labels(tones, errors, [f"{error:.1f}" for error in errors], lift=9),
        ],
    )
    return Shown([town, bars], readout, {"errors": errors, "homes": homes})


@figure(["Where it starts, and where it stops"])
def box(settings: Settings) -> Shown:
    starts, grips = _placed(settings, "Start", [(2, -1), (2, 2)])
    model = KMeans(2, init=starts).fit(_CORNERS)
    ends, labels = model.cluster_centers_, model.labels_
    errors = sum_of_squared_errors(_CORNERS, labels, per_cluster=True)
    readout = f"From this start, k-means stops at SSE = {' + '.join(map(number, errors))} = "
    plot = Plot(
        summary="The four corners of a rectangle, and the two centroids that k-means finds for them.",
        x=Axis("x", (-0.5, 4.5), "whole"),
        y=Axis("y", (-2, 3), "whole"),
        layers=[
            Segments(*xy(_CORNERS), *xy(ends[labels]), labels, width=2),
            Segments(*xy(starts), *xy(ends), "muted", dashed=True),
            Points(*xy(starts), "muted"),
            Points(*xy(_CORNERS), labels, sizes=1.5),
            Points(*xy(ends), np.arange(2), "centre"),
            *grips,
        ],
        legend=[Key("Start", "muted"), Key("Final centroid", "muted", "centre")],
        hint="Drag a start.",
        square=True,
    )
    return Shown([plot], f"{readout}{number(model.inertia_)}.", {"sse": model.inertia_, "centres": ends})


def as_vectors(texts: Sequence[str]) -> tuple[Floats, Array]:
    """Return a row of TF-IDF weights for each text, and the word of each column."""
    vectoriser = TfidfVectorizer(stop_words="english")
    return vectoriser.fit_transform(texts), vectoriser.get_feature_names_out()


def group_texts(texts: Sequence[str], k: int, seed: int = 0) -> tuple[Indices, Array, Floats]:
    """Return the cluster of each text, and each centre's three heaviest words (k, 3) and weights."""
    vectors, words = as_vectors(texts)
    model = KMeans(k, n_init=10, random_state=seed).fit(vectors)
    top = np.array([_heaviest(centre)[:3] for centre in model.cluster_centers_])
    return model.labels_, words[top], np.take_along_axis(model.cluster_centers_, top, axis=1)


def _heaviest(weights: Floats) -> Indices:
    # Rounding keeps the last digits, which differ by platform, from deciding a tie.
    return np.argsort(-weights.round(9), kind="stable")


def _weight_table(vectors: Floats, chosen: int) -> Plot:
    """Draw a cell for each word of each review, with the words in the order of their first use."""
    vectors = vectors[:, np.argsort((vectors > 0).argmax(axis=0), kind="stable")]
    (n_rows, n_words), (row, word) = vectors.shape, np.nonzero(vectors)
    return Plot(
        summary=f"{n_rows} reviews by {n_words} words, in which {len(row)} cells are not 0.",
        caption="A stronger colour is a larger weight.",
        x=Axis("word, in order of first use", (0.5, n_words + 0.5), "whole"),
        y=Axis("review", (n_rows + 0.5, 0.5), "whole"),
        layers=[
            Boxes(word + 0.5, row + 0.5, word + 1.5, row + 1.5, opacity=vectors[row, word] / vectors.max()),
            Boxes([0.5], [chosen + 0.5], [n_words + 0.5], [chosen + 1.5], "ink", outline=True),
        ],
    )


@figure(
    ["One review as numbers", "Every review"],
    Slider("review", "Review", "Picks one of the reviews.", "2", evenly(1, len(REVIEWS))),
)
def review_vector(settings: Settings) -> Shown:
    row = settings.count("review", at_least=1, at_most=len(REVIEWS)) - 1
    vectors, words = as_vectors(TEXTS)
    used = _heaviest(vectors[row])[: np.count_nonzero(vectors[row])]
    weights, places = vectors[row, used], np.arange(len(used))
    notes = [
        f" {weight:.2f} (d = {holders})"
        for weight, holders in zip(weights, np.count_nonzero(vectors[:, used], axis=0), strict=True)
    ]
    plot = Plot(
        summary=f"The TF-IDF weight of each word of review {row + 1}.",
        caption="The reviews are model-written.",
        x=Axis("TF-IDF weight", (0, 1.25)),
        y=category_axis("", words[used].tolist(), downward=True),
        layers=[
            Boxes(0 * weights, places - 0.25, weights, places + 0.25),
            Labels(weights + 0.01, places, notes, anchor="start"),
        ],
    )
    readout = f"“{TEXTS[row]}” Its other {len(words) - len(used)} features are 0."
    return Shown(
        [plot, _weight_table(vectors, row)],
        readout,
        {"weights": dict(zip(words[used], weights, strict=True)), "words": words},
    )


@figure(
    ["Each centroid's top words", "The reviews"],
    Slider("k", "Clusters k", "The number of clusters to find.", "3", evenly(2, 6)),
    Slider("seed", "Seed", "Chooses ten other random starts.", "0", evenly(0, 20)),
)
def review_clusters(settings: Settings) -> Shown:
    k = settings.count("k", at_least=2, at_most=6)
    labels, top_words, weights = group_texts(TEXTS, k, settings.count("seed"))
    is_pleased = np.array([pleased for _, pleased, _ in REVIEWS])
    positive, negative = (np.bincount(labels[chosen], minlength=k) for chosen in (is_pleased, ~is_pleased))
    places = np.arange(weights.size)
    bars = Plot(
        summary=f"The top words of each centroid: {'; '.join(map(', '.join, top_words))}.",
        x=Axis("TF-IDF weight in the centroid", (0, 0.6)),
        y=category_axis("", top_words.ravel().tolist(), downward=True),
        layers=[Boxes(0 * places, places - 0.35, weights.ravel(), places + 0.35, places // 3)],
        legend=[Key(f"Cluster {at + 1}", at, "box") for at in range(k)],
    )
    table = Grid(
        summary=f"The {len(TEXTS)} reviews, by cluster.",
        caption="The reviews are model-written, and their sentiment is model-labelled.",
        header=["Cluster", "Sentiment", "Review"],
        rows=[
            [str(labels[row] + 1), "positive" if is_pleased[row] else "negative", TEXTS[row]]
            for row in np.argsort(labels, kind="stable")
        ],
        text_columns=3,
    )
    ratios = listed([f"{one} of {one + other}" for one, other in zip(positive, negative, strict=True)])
    agreeing = int(np.maximum(positive, negative).sum())
    readout = (
        f"Positive reviews in each cluster: {ratios}. "
        f"The clusters agree with the sentiment of {agreeing} of the {len(TEXTS)} reviews."
    )
    return Shown([bars, table], readout, {"labels": labels, "top_words": top_words, "agreeing": agreeing})


def final_sse(random: np.random.Generator) -> Exercise:
    left = np.sort(random.choice(5, 2, replace=False)) + 1
    right = np.sort(random.choice(6, 2, replace=False)) + 10
    points = np.append(left, right).astype(np.float64)
    model = KMeans(2, init=points[[0, -1], None]).fit(points[:, None])
    values = {
        "points": ", ".join(map(number, points)),
        "starts": " and ".join(map(number, points[[0, -1]])),
        "centres": " and ".join(map(number, model.cluster_centers_[:, 0])),
        "squares": " + ".join(map(number, (points - model.cluster_centers_[model.labels_, 0]) ** 2)),
        "sse": number(model.inertia_),
    }
    return Exercise(values, model.inertia_)
