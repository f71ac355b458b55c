"""How much of the variance each component holds."""

import numpy as np

from pyml._core.steps import Work
from pyml._core.wording import counted
from pyml.workbench.common.wording import percent
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.results.picture_types import Axis, Band, Boxes, Key, Line, Plot, Points
from pyml.workbench.views.pca import has_components
from pyml.workbench.views.pca.spectrum import leading_components, variance_word
from pyml.workbench.views.shared.bars import omitted
from pyml.workbench.views.shared.registry import view

_MOST_BARS = 100


@view("scree", "Scree", has_components, rank=45)
def scree_plot(scene: Scene) -> Work[Plot]:
    shares = (yield from leading_components(scene)).explained_variance_ratio_[:_MOST_BARS]
    kept, word = scene.model.n_components_, variance_word(scene)
    places, totals = np.arange(1, len(shares) + 1), 100 * shares.cumsum()
    ends = (0.4, len(shares) + 0.6)
    held = f"Kept: {counted(kept, 'component')}, with {percent(scene.model.explained_variance_ratio_.sum())}"
    enough = places[totals >= 90 - 1e-9]
    advice = f". For 90%, keep {enough[0]}" if len(enough) else ""
    return Plot(
        summary=f"The share of the {word} in each component. {held}.",
        caption=f"{held} of the {word}{advice}." + omitted(len(shares), min(scene.prepared.X.shape), "first"),
        hint="Press a bar to choose the number.",
        legend=[
            Key("Kept", "train", "box"),
            Key("Running total", "ink", "line"),
            Key("80–90%", "muted", "box"),
        ],
        x=Axis("Component", ends, "whole"),
        y=Axis(f"Explained {word} (%)", (0, 104)),
        layers=[
            Band(ends, [80, 80], [90, 90]),
            Boxes(
                places - 0.4,
                np.zeros(len(shares)),
                places + 0.4,
                100 * shares,
                opacity=np.where(places <= kept, 1, 0.3),
            ),
            Line(places, totals, width=1.5),
            Points(places, totals, hollow=places > kept, sizes=1 if len(shares) <= 30 else 0.6),
            # The short bars at the tail are easier to pick by their whole column.
            Boxes(
                places - 0.5,
                np.zeros(len(shares)),
                places + 0.5,
                np.full(len(shares), 104),
                opacity=0,
                tips=[f"Keep {count}: {percent(total / 100)}" for count, total in enumerate(totals, start=1)],
                picks=[{"n_components": str(count), "view.step": None} for count in places],
            ),
        ],
    )
