"""The rows and the columns together, on the first two components."""

import numpy as np

from pyml._core.steps import Work
from pyml._core.wording import counted, listed
from pyml.workbench.common.wording import number, percent, shortened
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.results.picture_types import Axis, Key, Layer, Plot, Points, Rule, Segments
from pyml.workbench.views.pca import has_components
from pyml.workbench.views.pca.spectrum import leading_components
from pyml.workbench.views.shared.bars import largest, omitted
from pyml.workbench.views.shared.feature_names import column_name
from pyml.workbench.views.shared.label_placement import labels_beside
from pyml.workbench.views.shared.registry import view

_MOST_ARROWS = 8
_MOST_KEYS = 12
_MOST_LETTERS = 18


@view("biplot", "Biplot", lambda scene: has_components(scene) and min(scene.prepared.X.shape) >= 2, rank=46)
def biplot(scene: Scene) -> Work[Plot]:
    model = yield from leading_components(scene)
    X, loadings = scene.prepared.X[scene.shown_fitted], model.components_[:2]
    positions = loadings @ (X - model.mean_).T
    half = 1.08 * float(np.abs(positions).max()) or 1
    shown = largest(np.hypot(*loadings), _MOST_ARROWS)
    stretch = 0.6 * half / float(np.hypot(*loadings).max())
    across, up = stretch * loadings[:, shown]
    names, zeros = [column_name(scene, column) for column in shown], np.zeros(len(shown))
    tones = scene.data.codes[scene.prepared.rows[scene.shown_fitted]]
    layers: list[Layer] = [
        Rule("x", 0),
        Rule("y", 0),
        Points(positions[0], positions[1], tones, opacity=0.5),
        Segments(zeros, zeros, across, up, "ink", width=1.5, arrow=True),
    ]
    x, y = (
        Axis(f"Component {index} ({percent(share)})", (-half, half))
        for index, share in enumerate(model.explained_variance_ratio_[:2], start=1)
    )
    shafts = np.multiply.outer(np.linspace(0, 1, 12), np.column_stack([across, up])).reshape(-1, 2)
    total = len(scene.prepared.X)
    return Plot(
        summary=f"{counted(len(X), 'example')} on the first two components, with {listed(names)}.",
        caption=f"An arrow shows where its feature grows (loadings × {number(stretch, 2)}); features that "
        "point the same way rise together."
        + omitted(len(shown), loadings.shape[1], "longest")
        + (f" {len(X):,} of {total:,} examples are drawn, chosen at random." if len(X) < total else ""),
        legend=[Key(name, tone) for tone, name in enumerate(scene.data.class_names[:_MOST_KEYS])],
        x=x,
        y=y,
        layers=[*layers, *labels_beside(x, y, across, up, _labels(names), shafts, positions.T)],
        square=True,
    )


def _labels(names: list[str]) -> list[str]:
    """Cut long names short, unless that would make two of them alike."""
    short = [shortened(name, _MOST_LETTERS) for name in names]
    return [label if short.count(label) == 1 else name for name, label in zip(names, short, strict=True)]
