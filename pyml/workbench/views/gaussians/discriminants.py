"""The training rows along Fisher's discriminants, and the features that make up each discriminant."""

import numpy as np

from pyml._core.wording import counted
from pyml.workbench.common.errors import Refusal
from pyml.workbench.common.wording import percent
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.results.picture_types import Grid, Key, Plot, Points, axis_for, category_axis
from pyml.workbench.views.gaussians import groups_of, has_discriminants, two_places
from pyml.workbench.views.shared.bars import omitted
from pyml.workbench.views.shared.feature_names import column_names
from pyml.workbench.views.shared.fitted_rows import sampling_note
from pyml.workbench.views.shared.registry import view

_MOST_KEYS = 12
_MOST_FEATURES = 15
_MOST_DISCRIMINANTS = 3


@view("discriminants", "Discriminants", has_discriminants, rank=10)
def discriminants(scene: Scene) -> Plot:
    model, rows, (tones, names) = scene.model, scene.shown_fitted, groups_of(scene)
    count = min(_count(scene), 2)
    places, means = model.transform(scene.prepared.X[rows]), model.transform(model.means_)
    classes = scene.data.codes[scene.prepared.rows[rows]]
    shares = model.explained_variance_ratio_
    axes = [
        axis_for(f"Discriminant {index + 1} ({percent(shares[index], places=0)})", places[:, index])
        for index in range(count)
    ]
    if count == 2:
        heights, mean_heights = places[:, 1], means[:, 1]
    else:
        jitter = np.random.default_rng(0).uniform(-0.3, 0.3, len(rows))
        heights, mean_heights = np.searchsorted(tones, classes) + jitter, np.arange(len(tones))
        axes.append(category_axis("", names, downward=True))
    return Plot(
        summary=f"{counted(len(rows), 'training example')} along {counted(count, 'discriminant')}.",
        caption="A discriminant is a direction along which the class means differ most. One unit is the "
        "standard deviation within a class, and the percentage is the axis's share of the variance between "
        f"classes.{sampling_note(len(rows), len(scene.prepared.X))}",
        legend=[
            *(Key(name, tone) for name, tone in zip(names[:_MOST_KEYS], tones.tolist(), strict=False)),
            Key("Class mean", "muted", "centre"),
        ],
        x=axes[0],
        y=axes[1],
        layers=[
            Points(places[:, 0], heights, classes, opacity=0.7),
            Points(means[:, 0], mean_heights, tones, "centre"),
        ],
    )


@view("discriminant_weights", "Weights", has_discriminants, rank=20)
def discriminant_weights(scene: Scene) -> Grid:
    model, count, names = scene.model, min(_count(scene), _MOST_DISCRIMINANTS), column_names(scene)
    weights = model.scalings_[:, :count] * np.sqrt(model.covariance_.diagonal())[:, None]
    sizes = weights**2 @ model.explained_variance_ratio_[:count]
    largest = np.argsort(-sizes.round(9), kind="stable")[:_MOST_FEATURES]
    return Grid(
        summary=f"The weights of the features in {counted(count, 'discriminant')}.",
        caption="How far an example moves along each discriminant when a feature rises by its standard "
        f"deviation within a class.{omitted(len(largest), len(names), 'largest')}",
        header=["Feature", *(f"Discriminant {index + 1}" for index in range(count))],
        rows=[[names[j], *map(two_places, weights[j])] for j in largest],
    )


def _count(scene: Scene) -> int:
    if not (count := int(np.count_nonzero(scene.model.explained_variance_ratio_))):
        raise Refusal(
            "There is no discriminant: the class means differ in no direction that varies within a class.",
            prompt=True,
        )
    return count
