"""How far the held-out score falls when each of the original columns is shuffled."""

import numpy as np

from pyml._core.steps import Work
from pyml.workbench.common.errors import Refusal
from pyml.workbench.common.wording import number
from pyml.workbench.results.fitted_state import Scene, shown_rows
from pyml.workbench.results.picture_types import Boxes, Plot, Rule, Segments, axis_for, category_axis
from pyml.workbench.views.diagnose.held_out import held_out_rows, is_supervised
from pyml.workbench.views.explain.dependence import COLUMN
from pyml.workbench.views.shared.registry import view

REPEATS = 5
_MOST_BARS = 20


@view("permutation_importance", "Column importance", is_supervised, place="explain", rank=10, costly=True)
def permutation_importance(scene: Scene) -> Work[Plot]:
    return scene.remember("permutation", lambda: _picturing(scene), by_step=False)


def _picturing(scene: Scene) -> Work[Plot]:
    from pyml.inspection._permutation import permuting

    split, features = scene.prepared.split, scene.plan.features
    held_out = split.test if len(split.test) else split.train
    if len(held_out) < 2:
        raise Refusal("One row cannot be shuffled. Add rows, or hold out more.", prompt=True)
    rows = held_out[shown_rows(len(held_out))]
    X, y = features.take(rows), scene.data.y[rows]
    falls = yield from permuting(
        scene.experiment.pipeline, X, y, n_repeats=REPEATS, random_state=scene.plan.seed
    )
    order = np.argsort(-falls.importances_mean, kind="stable")[:_MOST_BARS]
    names, places = [features.columns[index] for index in order], np.arange(len(order))
    means, deviations = falls.importances_mean[order], falls.importances_std[order]
    score = "R²" if scene.plan.task == "regression" else "accuracy"
    judged = held_out_rows(scene, len(rows)) + (" drawn at random" if len(rows) < len(held_out) else "")
    left = len(features.columns) - len(order)
    tips = [f"{name}: {number(mean)}. Show its effect" for name, mean in zip(names, means, strict=True)]
    picks = [{COLUMN: name} for name in names]
    return Plot(
        summary=f"Shuffling {names[0]} lowers {score} most, by {number(means[0])}.",
        caption=f"Each column is shuffled {REPEATS} times among {judged}; lines are ± one deviation. Columns "
        "that say the same thing cover for each other, and both look small."
        + (f" {left:,} lesser ones are not shown." if left else ""),
        x=axis_for(f"Fall in {score} when shuffled", [0], means - deviations, means + deviations),
        y=category_axis("", names, downward=True),
        layers=[
            Boxes(
                np.zeros(len(order)), places - 0.33, means, places + 0.33, opacity=0.8, tips=tips, picks=picks
            ),
            Segments(means - deviations, places, means + deviations, places, width=1.25),
            Rule("x", 0, dashed=False),
        ],
    )
