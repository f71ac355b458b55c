"""Clusters against the classes that the model never saw."""

import numpy as np

from pyml import metrics
from pyml._core.wording import counted
from pyml.workbench.common.errors import Refusal
from pyml.workbench.common.wording import number
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.results.picture_types import Plot, category_axis
from pyml.workbench.views.diagnose.confusion import count_cells, count_layers
from pyml.workbench.views.shared.registry import view

_MOST_CLUSTERS = 100


def _has_both(scene: Scene) -> bool:
    return scene.plan.task == "unsupervised" and scene.offers("labels_") and len(scene.data.classes) > 1


@view("clusters_classes", "Clusters and classes", _has_both, place="diagnose", rank=10)
def clusters_against_classes(scene: Scene) -> Plot:
    data, labels = scene.data, np.asarray(scene.model.labels_)
    if not len(labels):
        raise Refusal("No row has a cluster yet. Step the timeline forward.", prompt=True)
    if (count := int(labels.max()) + 1) > _MOST_CLUSTERS:
        raise Refusal(f"{count:,} clusters are too many for a table; it takes {_MOST_CLUSTERS}.", prompt=True)
    classes, clusters = data.codes[data.has_target], labels[data.has_target]
    y, x, counts = count_cells(classes, clusters, (len(data.classes), count))
    tips = [
        f"{data.class_names[code]} in cluster {cluster + 1}: {counted(n, 'row')}"
        for code, cluster, n in zip(y, x, counts, strict=True)
    ]
    agreement = number(metrics.adjusted_rand_score(classes, clusters))
    return Plot(
        summary=f"Rows by {data.target} and cluster, with an adjusted Rand index of {agreement}.",
        caption=f"The model never saw {data.target}. Where the clusters find it anyway, each row and column "
        f"has one full cell. Adjusted Rand index = {agreement}.",
        x=category_axis("Cluster", [str(cluster + 1) for cluster in range(count)]),
        y=category_axis(str(data.target), data.class_names, downward=True),
        layers=count_layers(y, x, counts, tips),
    )
