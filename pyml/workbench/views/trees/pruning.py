"""The pruning path: the size and the error of the tree that each α leaves."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from pyml._core.steps import Step, Work, within
from pyml._core.types import Array, Floats
from pyml._core.wording import counted
from pyml.base import clone, fitting
from pyml.tree._pruning import pruned, pruning_path
from pyml.workbench.common.cache import Cache
from pyml.workbench.common.errors import Refusal
from pyml.workbench.common.wording import number
from pyml.workbench.results.fitted_state import Scene, shown_rows
from pyml.workbench.results.picture_types import (
    Axis,
    Changes,
    Handle,
    Key,
    Labels,
    Layer,
    Line,
    Plot,
    Points,
    Rule,
    Tone,
)
from pyml.workbench.views.shared.registry import dragging, view

_MOST_TREES = 40
_MOST_LABELS = 8
# The logarithmic axis reaches this factor beyond the first and the last cut.
_MARGIN = 2.5
_PARTS: tuple[tuple[str, Tone], ...] = (("Training", "train"), ("Test", "test"))


@dataclass(frozen=True)
class _Path:
    """A tree holds from its α until the next. The first α, for no pruning, stands for 0 on the axis.

    `errors` has a row for the training rows and, if there are any, one for the test rows.
    """

    alphas: Floats
    leaves: list[int]
    errors: Floats
    note: str


# The path does not depend on the chosen α, so it outlasts a drag of it.
_paths: Cache[_Path] = Cache(4)


def _can_be_pruned(scene: Scene) -> bool:
    return scene.offers("cost_complexity_pruning_path")


@view("pruning", "Pruning", _can_be_pruned, rank=60)
def pruning(scene: Scene) -> Work[Plot]:
    path, model = (yield from _path_of(scene)), scene.experiment.model
    low, high = float(path.alphas[0]), float(path.alphas[-1]) * _MARGIN
    ends, now = np.append(path.alphas, high), float(np.clip(model.ccp_alpha, low, high))
    middles, top = np.sqrt(ends[:-1]) * np.sqrt(ends[1:]), float(path.errors.max()) or 1
    measure = "Error rate" if scene.plan.task == "classification" else f"RMSE of {scene.fitted_target}"
    trees = [
        f"α from {number(a)}: {counted(n, 'leaf', 'leaves')}" for a, n in zip(ends, path.leaves, strict=False)
    ]
    trees[0] = f"Not pruned: {counted(path.leaves[0], 'leaf', 'leaves')}"
    layers: list[Layer] = [Rule("x", now), _leaf_counts(middles, path.leaves, 1.08 * top, high / low)]
    for errors, (name, tone) in zip(path.errors, _PARTS, strict=False):
        tips = [f"{tree}. {name}: {number(error)}" for tree, error in zip(trees, errors, strict=True)]
        layers += [
            Line(ends.repeat(2)[1:-1], errors.repeat(2), tone),
            Points(middles, errors, tone, sizes=0.6, tips=tips),
        ]
    level = float(path.errors[0, path.alphas.searchsorted(now, side="right") - 1])
    return Plot(
        summary=f"{measure} along the pruning path. {'; '.join(trees)}.",
        caption="Pruning keeps the subtree with the least impurity + α × leaves. The top numbers count "
        f"leaves; now there are {model.get_n_leaves():,}. Choose α by cross-validation in Tune, and not by "
        f"the test examples.{path.note}",
        hint="Drag the handle to prune.",
        legend=[Key(name, tone, "line") for name, tone in _PARTS[: len(path.errors)]],
        x=Axis("Pruning α (log scale)", (low / 1.15, high * 1.15), "log"),
        y=Axis(measure, (-0.04 * top, 1.18 * top)),
        layers=[*layers, Handle(now, level, "Pruning α", "pruning", along="x")],
    )


@dragging("pruning", _can_be_pruned)
def drag_alpha(scene: Scene, index: int, x: float, y: float) -> Work[Changes]:
    alphas = (yield from _path_of(scene)).alphas
    return {"ccp_alpha": f"{x:.3g}" if x > 1.02 * alphas[0] else None, "view.step": None}


def _leaf_counts(places: Floats, leaves: list[int], height: float, span: float) -> Labels:
    """Label the smallest tree, and each larger one that has room."""
    shown = [len(places) - 1]
    for index in reversed(range(len(places))):
        if places[shown[-1]] / places[index] > span ** (1 / _MOST_LABELS):
            shown.append(index)
    return Labels(places[shown], [height] * len(shown), [f"{leaves[index]:,}" for index in shown], "muted")


def _path_of(scene: Scene) -> Work[_Path]:
    settings = repr(scene.experiment.model.get_params() | {"ccp_alpha": None})
    return _paths.get((scene.prepared.key, settings), lambda: _tracing(scene))


def _tracing(scene: Scene) -> Work[_Path]:
    whole, prepared = scene.experiment.model, scene.prepared
    if whole.ccp_alpha:
        whole = yield from within(
            fitting(clone(whole).set_params(ccp_alpha=0), prepared.X, prepared.y), 0, 0.4
        )
    alphas, _ = yield from within(pruning_path(whole.tree_), 0.4, 0.5)
    # A split that removes no impurity goes at any α, and cuts that differ by rounding alone are one.
    cuts = alphas[(alphas > 1e-9 * alphas[-1]) & (np.append(alphas[1:], np.inf) > alphas * (1 + 1e-9))]
    if not len(cuts):
        raise Refusal("This tree has no split that removes impurity, so it has no pruning path.", prompt=True)
    note = ""
    if len(cuts) > _MOST_TREES:
        note = f" The path has {len(cuts) + 1:,} trees, of which some are drawn."
        cuts = np.unique(cuts[cuts[:-1].searchsorted(np.geomspace(cuts[0], cuts[-1], _MOST_TREES))])
    parts: list[tuple[Array, Array]] = []
    for rows in filter(len, (prepared.split.train, prepared.split.test)):
        some = rows[shown_rows(len(rows))]
        note += f" An error is from {len(some):,} random examples." * (len(some) < len(rows) and not parts)
        X = yield from within(scene.experiment.inputs(some), 0.5, 0.5)
        parts.append((X, prepared.scale.applied(scene.data.y[some])))
    leaves, errors = [], []
    for index, alpha in enumerate([0, *cuts]):
        model = whole._copy_with(tree_=pruned(whole.tree_, alpha)) if alpha else whole
        leaves.append(model.get_n_leaves())
        errors.append([_error(model, X, y) for X, y in parts])
        yield Step(0.5 + index / len(cuts) / 2)
    return _Path(np.append(cuts[0] / _MARGIN, cuts), leaves, np.array(errors).T, note)


def _error(model: Any, X: Array, y: Array) -> float:
    predicted = model.predict(X)
    return float(
        np.mean(predicted != y) if hasattr(model, "classes_") else np.mean((predicted - y) ** 2) ** 0.5
    )
