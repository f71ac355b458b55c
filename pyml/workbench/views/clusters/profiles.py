"""A table of the clusters: the size and SSE of each, and the columns that set its centre apart."""

import numpy as np

from pyml._core.wording import counted
from pyml.workbench.common.wording import number
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.results.picture_types import Grid
from pyml.workbench.views.clusters.centres import has_centres
from pyml.workbench.views.shared.feature_names import column_name
from pyml.workbench.views.shared.registry import view

_MOST_TRAITS = 4


@view("centres", "Centres", has_centres, rank=40)
def centre_profiles(scene: Scene) -> Grid:
    from pyml.cluster._centres import cluster_errors

    X, centres, labels = scene.prepared.X, scene.model.cluster_centers_, scene.model.labels_
    sizes = np.bincount(labels, minlength=len(centres))
    errors = cluster_errors(X, np.ones(len(X)), labels, centres)
    rows = []
    for index, gaps in enumerate(centres - X.mean(axis=0)):
        largest = np.argsort(-np.abs(gaps), kind="stable")[:_MOST_TRAITS]
        traits = (f"{column_name(scene, j)} {'+' * int(gaps[j] > 0)}{number(gaps[j], 2)}" for j in largest)
        rows.append([str(index + 1), ", ".join(traits), f"{sizes[index]:,}", number(errors[index], 4)])
    return Grid(
        summary=f"The sizes, errors and centres of {counted(len(centres), 'cluster')}.",
        caption="The columns (or words) in which each centre differs most from the mean of all rows, in the "
        "units that the model sees.",
        header=["Cluster", "Centre − mean", "Rows", "SSE"],
        rows=[*rows, ["All", "", f"{len(X):,}", number(errors.sum(), 4)]],
        text_columns=2,
    )
