"""The components column by column: what one is made of, and how much of each column they rebuild."""

import numpy as np

from pyml._core.wording import counted, listed
from pyml.workbench.catalog.controls import Choice
from pyml.workbench.common.wording import number, percent
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.results.picture_types import Plot
from pyml.workbench.views.pca import has_components
from pyml.workbench.views.pca.images import image_side
from pyml.workbench.views.pca.spectrum import variance_word
from pyml.workbench.views.shared.bars import bar_axis, largest, omitted, signed_bars, value_axis
from pyml.workbench.views.shared.feature_names import column_name
from pyml.workbench.views.shared.registry import view

_MOST_CHOICES = 50


def _has_plain_columns(scene: Scene) -> bool:
    return has_components(scene) and not image_side(scene)


@view("loadings", "Loadings", _has_plain_columns, rank=47)
def loadings(scene: Scene) -> Plot:
    count = scene.model.n_components_
    every = [str(index) for index in range(1, count + 1)]
    chosen = scene.plan.settings.text("view.component")
    chosen = chosen if chosen in every else every[-1]
    numbers = sorted({*every[:_MOST_CHOICES], chosen, every[-1]}, key=int)
    direction = scene.model.components_[int(chosen) - 1]
    shown = largest(direction)
    names = [column_name(scene, column) for column in shown]
    options = tuple(zip(numbers, numbers, strict=True))
    control = Choice(
        "view.component", "Component", "The component whose loadings are shown.", chosen, options
    )
    parts = [f"{name} {number(value)}" for name, value in zip(names, direction[shown], strict=True)]
    return Plot(
        summary=f"Loadings of component {chosen}: {listed(parts)}.",
        caption=f"Component {chosen} is the sum of the features, each times its loading. The squares of the "
        "loadings add up to 1." + omitted(len(shown), len(direction)),
        controls=[control] if count > 1 else [],
        x=value_axis(f"Loading on component {chosen}", np.abs(direction), -np.abs(direction)),
        y=bar_axis(names),
        layers=signed_bars(direction[shown], "train"),
    )


@view("reconstruction", "Reconstruction", _has_plain_columns, rank=48)
def rebuilt_shares(scene: Scene) -> Plot:
    model, X, word = scene.model, scene.prepared.X, variance_word(scene)
    centred = X - model.mean_
    variances = np.einsum("ij,ij->j", centred, centred) / max(len(X) - 1, 1)
    rebuilt = model.explained_variance_ @ model.components_**2
    # A constant column is rebuilt exactly, by its mean.
    shares = np.divide(
        rebuilt, variances, out=np.ones(len(rebuilt)), where=variances > 1e-24 * variances.max()
    )
    shown = largest(variances)
    names, kept = (
        [column_name(scene, column) for column in shown],
        counted(model.n_components_, "component"),
    )
    parts = [f"{name} {percent(share)}" for name, share in zip(names, shares[shown], strict=True)]
    return Plot(
        summary=f"The share of each feature reconstructed from {kept}: {listed(parts)}.",
        caption=f"How much of each feature's {word} remains when the examples are reconstructed from {kept}."
        + omitted(len(shown), len(shares), "widest"),
        x=value_axis("Reconstructed (%)", np.array([100.0])),
        y=bar_axis(names),
        layers=signed_bars((100 * shares[shown]).round(1), "train"),
    )
