"""Which columns the splits rely on: over a whole model, and at one split of ID3."""

import numpy as np

from pyml._core.steps import Work
from pyml._core.wording import counted
from pyml.workbench.common.wording import percent
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.results.picture_types import Plot
from pyml.workbench.views.shared.bars import MOST_BARS, bar_plot
from pyml.workbench.views.shared.feature_names import meanings_of
from pyml.workbench.views.shared.registry import view
from pyml.workbench.views.trees.outline import has_tree, outline_of


def _has_importances(scene: Scene) -> bool:
    """Asking a large forest for its importances is slow, so ask whether it holds trees."""
    members = getattr(scene.experiment.model, "estimators_", None)
    return has_tree(scene) or (
        scene.offers("estimator_") and members is not None and hasattr(members[0], "tree_")
    )


@view("split_importance", "Importance", _has_importances, rank=60)
def split_importance(scene: Scene) -> Plot:
    finished = scene.experiment.model.feature_importances_
    now = finished if scene.model is scene.experiment.model else scene.model.feature_importances_
    order, meanings = np.argsort(-finished, kind="stable")[:MOST_BARS], meanings_of(scene.prepared.steps)
    caption = (
        "Each feature's share of the impurity that the splits remove from the training examples. It is too "
        "high for features with many values, even for noise."
    )
    if len(order) < len(now):
        caption += (
            f" The other {len(now) - len(order):,} features share {percent(np.delete(now, order).sum())}."
        )
    names, texts = [meanings[column].label for column in order], [percent(share) for share in now[order]]
    reach = 100 if len(now) <= MOST_BARS else 100 * finished.max()
    return bar_plot(
        names, 100 * now[order], texts, measure="Share of the gain (%)", caption=caption, reach=reach
    )


@view("gains", "Gains", lambda scene: bool(scene.moment and "gains" in scene.moment.facts), rank=20)
def gains(scene: Scene) -> Work[Plot]:
    outline = yield from outline_of(scene)
    facts = scene.moment.facts if scene.moment else {}
    ranked = sorted(facts["gains"], key=lambda column: (column != facts["column"], -facts["gains"][column]))
    shown = np.array([facts["gains"][column] for column in ranked[:MOST_BARS]])
    where = " and ".join(outline.conditions(facts["node"]))
    caption = (
        f"What each feature would gain on the {counted(facts['size'], 'example')} "
        f"{f'where {where}' if where else 'of the root'}, whose entropy is {facts['impurity']:.3f} bits. "
        "ID3 takes the largest."
    )
    if len(shown) < len(ranked):
        caption += f" These are the best {len(shown)} of {len(ranked):,}."
    return bar_plot(
        [outline.meanings[column].name for column in ranked[:MOST_BARS]],
        shown,
        [f"{gain:.3f}" for gain in shown],
        measure="Information gain (bits)",
        caption=caption,
        reach=float(outline.tree.gains.max()),
    )
