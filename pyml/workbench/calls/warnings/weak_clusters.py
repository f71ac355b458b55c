"""Clusters that the data does not really have. A clusterer cuts any cloud of rows into some."""

from pyml._core.steps import Work
from pyml.workbench.catalog.roles import CLUSTERER
from pyml.workbench.common.errors import Notice
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.results.scores import scores_of

WEAK_SILHOUETTE = 0.25


def weak_clusters(scene: Scene) -> Work[list[Notice]]:
    # Generated rings and spirals have a low silhouette even when they are found exactly.
    if scene.role is not CLUSTERER or scene.data.is_made_up:
        return []
    silhouette = next(each.train for each in (yield from scores_of(scene)) if each.metric == "silhouette")
    if silhouette is None or silhouette >= WEAK_SILHOUETTE:
        return []
    message = (
        f"The silhouette is {silhouette:.3f}. Below {WEAK_SILHOUETTE}, clusters overlap much, "
        "so treat these as one way to divide the examples, and not as natural groups. Other settings or "
        "fewer features may give clearer ones."
    )
    return [Notice("weak_clusters", message)]
