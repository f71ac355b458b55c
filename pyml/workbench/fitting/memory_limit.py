"""How much memory a model's trees or neural networks will take, judged before it is fitted."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from pyml.base import clone, is_estimator
from pyml.workbench.common.errors import Cure, Refusal
from pyml.workbench.fitting.plan import Plan

MAX_MODEL_BYTES = 1_000_000_000
_BYTES_A_NODE = 40
_BYTES_A_VALUE = 8
_DISTINCT_IN_BOOTSTRAP = 0.632
# A classifier stops at pure nodes. Real labels need about this share of the leaves that random ones could.
_IMPURE_SHARE = 0.6
_LEAF_SIZES = (2, 5, 10, 20, 50)
# The weights, their gradient, the optimiser's two averages, the best weights so far, and temporary results.
_COPIES_OF_WEIGHTS = 8
# Backpropagation keeps each unit's activation, its blame and its slope, for each row of a batch.
_COPIES_OF_ACTIVATIONS = 3
# Predictions and pictures send about this many rows through a network at once.
_ROWS_AT_ONCE = 500


def check_footprint(plan: Plan, model: Any) -> None:
    """Refuse a model that would not fit in a browser tab, and offer ones that would."""
    for network in _networks_in(model):
        _check_network(plan, network)
    _check_trees(plan, model)


def network_bytes(plan: Plan, network: Any) -> float:
    """Estimate the peak memory of a network: its weights, and its activations for a block of rows."""
    settings = network.get_params(deep=False)
    hidden = _hidden_sizes(network)
    layers = [plan.features.shape[1], *hidden, max(len(plan.data.classes), 1)]
    weights = sum((inputs + 1) * units for inputs, units in pairwise(layers))
    rows = max(min(_count(settings.get("batch_size")), len(plan.features)), _ROWS_AT_ONCE)
    return _BYTES_A_VALUE * (_COPIES_OF_WEIGHTS * weights + _COPIES_OF_ACTIVATIONS * rows * sum(hidden))


def _check_network(plan: Plan, network: Any) -> None:
    if (size := network_bytes(plan, network)) > MAX_MODEL_BYTES:
        own = [key for key in plan.settings.given if key.endswith(("hidden_layer_sizes", "batch_size"))]
        raise Refusal(
            f"A network of {sum(_hidden_sizes(network)):,} hidden neurons may take about "
            f"{size / 1e6:,.0f} MB for its weights and activations, and the limit is "
            f"{MAX_MODEL_BYTES // 10**6:,} MB. Use smaller hidden layers.",
            Cure("Use the default layers", dict.fromkeys(own)),
        )


def _networks_in(model: Any) -> Iterator[Any]:
    if hasattr(model, "hidden_layer_sizes"):
        yield model
    for member in filter(is_estimator, model._inner_estimators().values()):
        yield from _networks_in(member)


def _hidden_sizes(network: Any) -> list[int]:
    given = network.hidden_layer_sizes
    return [_count(units) for units in (given if isinstance(given, list | tuple) else [given])]


def _check_trees(plan: Plan, model: Any) -> None:
    size = tree_bytes(plan, model)
    if size <= MAX_MODEL_BYTES:
        return
    cures, settings = [], model.get_params(deep=False)
    if count := int(_count(settings.get("n_estimators")) * MAX_MODEL_BYTES / size) // 10 * 10:
        cures.append(Cure(f"Use {count:,} trees", {"n_estimators": str(count)}))
    for leaf in _LEAF_SIZES if "min_samples_leaf" in settings else ():
        if tree_bytes(plan, clone(model).set_params(min_samples_leaf=leaf)) <= MAX_MODEL_BYTES:
            cures.append(Cure(f"Keep {leaf} rows in each leaf", {"min_samples_leaf": str(leaf)}))
            break
    if rows := int(len(plan.data.table) * MAX_MODEL_BYTES / size) // 1000 * 1000:
        cures.append(Cure(f"Use a sample of {rows:,} rows", {"data.sample": str(rows)}))
    raise Refusal(
        f"These trees may take about {size / 1e6:,.0f} MB on {len(plan.data.table):,} rows, and the limit "
        f"is {MAX_MODEL_BYTES // 10**6:,} MB. Grow fewer or smaller trees, or use a sample.",
        *cures,
    )


def tree_bytes(plan: Plan, model: Any) -> float:
    """Estimate the size of all the trees in a model, once it is fitted to the plan's training rows."""
    if plan.task == "unsupervised":
        return 0
    held_out = plan.settings.number("split.test", at_least=0, at_most=0.99)
    return _bytes_in(model, (1 - held_out) * int(plan.data.has_target.sum()), len(plan.data.classes))


def _bytes_in(model: Any, n_rows: float, n_classes: int) -> float:
    settings = model.get_params(deep=False)
    n_rows *= _DISTINCT_IN_BOOTSTRAP if settings.get("bootstrap") else 1
    if "min_samples_leaf" in settings:
        each = _bytes_in_a_tree(settings, n_rows, n_classes)
    else:
        members = filter(is_estimator, model._inner_estimators().values())
        each = sum(_bytes_in(member, n_rows, n_classes) for member in members)
    if "max_bins" in settings:  # Histogram boosting calls its rounds max_iter.
        return _count(settings["max_iter"], 1) * each
    return _count(settings.get("n_estimators"), 1) * each


def _bytes_in_a_tree(settings: dict[str, Any], n_rows: float, n_classes: int) -> float:
    """A binary tree has two nodes a leaf, and at most a leaf for each distinct row."""
    leaves = min(
        n_rows * (_IMPURE_SHARE * (1 - 1 / n_classes) if n_classes else 1),
        n_rows / _count(settings.get("min_samples_leaf"), 1),
        2.0 ** min(_count(settings.get("max_depth"), 64), 64),
        _count(settings.get("max_leaf_nodes"), 2**31),
    )
    return 2 * leaves * (_BYTES_A_NODE + _BYTES_A_VALUE * max(n_classes, 1))


def _count(value: Any, default: int = 0) -> int:
    """A setting that is no count is left for the model's own check to refuse."""
    return min(value, 2**31) if isinstance(value, int) and value > 0 else default
