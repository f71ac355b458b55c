"""Clusters against the classes that the model never saw."""

import numpy as np

from pyml._core.wording import counted
from pyml.workbench.catalog.roles import CLUSTERER, NOISE, cluster_count
from pyml.workbench.common.errors import Refusal
from pyml.workbench.common.wording import number
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.results.picture_types import Plot, category_axis
from pyml.workbench.results.scores import agreement_with_classes
from pyml.workbench.views.diagnose.confusion import count_cells, count_layers
from pyml.workbench.views.shared.registry import view

_MOST_CLUSTERS = 100


def _has_both(scene: Scene) -> bool:
    return scene.role is CLUSTERER and len(scene.data.classes) > 1


@view("clusters_classes", "Clusters and classes", _has_both, place="diagnose", rank=10)
def clusters_against_classes(scene: Scene) -> Plot:
    data, labels = scene.data, scene.model.labels_
    if (count := cluster_count(scene.model)) > _MOST_CLUSTERS:
        raise Refusal(f"{count:,} clusters are too many for a table; it takes {_MOST_CLUSTERS}.", prompt=True)
    names = [str(cluster + 1) for cluster in range(count)] + [scene.noise_name] * (NOISE in labels)
    columns = np.where(labels == NOISE, count, labels)[data.has_target]
    y, x, counts = count_cells(data.codes[data.has_target], columns, (len(data.classes), len(names)))
    tips = [
        f"{data.class_names[code]} in {f'cluster {column + 1}' if column < count else 'no cluster'}: "
        + counted(n, "example")
        for code, column, n in zip(y, x, counts, strict=True)
    ]
    agreement = number(agreement_with_classes(scene))
    return Plot(
        summary=f"Examples by {data.target} and cluster, with an adjusted Rand index of {agreement}.",
        caption=f"The model does not use {data.target}. If the clusters match it, each class is mostly in "
        f"one cluster of its own. Adjusted Rand index = {agreement}.",
        x=category_axis("Cluster", names),
        y=category_axis(str(data.target), data.class_names, downward=True),
        layers=count_layers(y, x, counts, tips),
    )
