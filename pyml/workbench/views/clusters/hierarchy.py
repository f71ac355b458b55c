"""A tree of merges laid out flat, with a tone for each cluster that lasts while the timeline plays."""

from dataclasses import dataclass

import numpy as np

from pyml._core.steps import Step, Work
from pyml._core.types import Floats, Indices
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.views.clusters import has_merges


@dataclass(frozen=True)
class Hierarchy:
    """`order` has the rows from left to right. By node: its first place there, size, middle and tone."""

    order: Indices
    starts: Indices
    sizes: Indices
    middles: Floats
    tones: Indices

    def members(self, node: int) -> Indices:
        return self.order[self.starts[node] : self.starts[node] + self.sizes[node]]

    def tones_at(self, labels: Indices) -> Indices:
        """Return the tone of every node under the cut that gives these labels, and −1 for those above it."""
        n_made = 2 * len(labels) - 1 - int(labels.max())
        clusters = labels[self.order[self.starts[:n_made]]]
        tops = np.zeros(labels.max() + 1, np.intp)
        np.maximum.at(tops, clusters, np.arange(n_made))
        return np.append(self.tones[tops[clusters]], np.full(len(self.tones) - n_made, -1))


def hierarchy(scene: Scene) -> Work[Hierarchy]:
    return scene.remember("hierarchy", lambda: _laying_out(scene), by_step=False)


def cluster_tones(scene: Scene) -> Work[Indices]:
    """Return the tone of each row's cluster at the timeline's step."""
    labels: Indices = scene.model.labels_
    if not has_merges(scene):
        return labels
    return (yield from hierarchy(scene)).tones_at(labels)[: len(labels)]


def _laying_out(scene: Scene) -> Work[Hierarchy]:
    from pyml.cluster._dendrogram import node_sizes

    model = scene.experiment.model
    n_rows, pairs, order = model.n_leaves_, model.children_.tolist(), model._leaf_order()
    sizes, starts = node_sizes(model.children_), np.argsort(order).tolist()
    middles = list(starts)
    for left, right in pairs:
        starts.append(starts[left])
        middles.append((middles[left] + middles[right]) / 2)
    yield Step(0.5)
    # Undoing a merge, the larger part keeps the tone, and the smaller takes the first that is free.
    tones = model.labels_[order[starts]].tolist()
    for index in reversed(range(n_rows - model.n_clusters_)):
        smaller, larger = sorted(pairs[index], key=sizes.__getitem__)
        tones[larger], tones[smaller] = tones[n_rows + index], n_rows - index - 1
    return Hierarchy(order, np.array(starts), np.array(sizes), np.array(middles, np.float64), np.array(tones))
