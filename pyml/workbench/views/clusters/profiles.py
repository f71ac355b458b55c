"""A table of the clusters: the size and SSE of each, and the columns that set its centre apart."""

import numpy as np

from pyml._core.steps import Work
from pyml._core.types import Floats
from pyml._core.wording import counted
from pyml.workbench.catalog.roles import NOISE, cluster_count
from pyml.workbench.common.errors import Refusal
from pyml.workbench.common.wording import number
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.results.picture_types import Grid
from pyml.workbench.views.clusters import has_clusters
from pyml.workbench.views.clusters.hierarchy import cluster_tones
from pyml.workbench.views.shared.feature_names import column_name
from pyml.workbench.views.shared.registry import view

_MOST_TRAITS = 4
_MOST_CLUSTERS = 100


@view("centres", "Centroids", has_clusters, rank=40)
def centre_profiles(scene: Scene) -> Work[Grid]:
    X, labels, count = scene.prepared.X, (yield from cluster_tones(scene)), cluster_count(scene.model)
    if count > _MOST_CLUSTERS:
        raise Refusal(f"{count:,} clusters are too many for a table; it takes {_MOST_CLUSTERS}.", prompt=True)
    mean, rows, total = X.mean(axis=0), [], 0.0
    for cluster in range(count):
        own = X[labels == cluster]
        centre = (
            scene.model.cluster_centers_[cluster] if scene.offers("cluster_centers_") else own.mean(axis=0)
        )
        error = float(((own - centre) ** 2).sum())
        rows.append([str(cluster + 1), _traits(scene, centre - mean), f"{len(own):,}", number(error, 4)])
        total += error
    if n_noise := int((labels == NOISE).sum()):
        rows.append([scene.noise_name, "", f"{n_noise:,}", ""])
    return Grid(
        summary=f"The sizes, errors and centroids of {counted(count, 'cluster')}.",
        caption="The features (or words) in which each centroid differs most from the mean of all examples, "
        "in the units that the model sees.",
        header=["Cluster", "Centroid − mean", "Examples", "SSE"],
        rows=[*rows, ["All", "", f"{len(X):,}", number(total, 4)]],
        text_columns=2,
    )


def _traits(scene: Scene, gaps: Floats) -> str:
    largest = np.argsort(-np.abs(gaps), kind="stable")[:_MOST_TRAITS]
    return ", ".join(f"{column_name(scene, j)} {'+' * int(gaps[j] > 0)}{number(gaps[j], 2)}" for j in largest)
