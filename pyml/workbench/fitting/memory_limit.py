"""How much memory a model's trees will take, judged before any is grown."""

from typing import Any

from pyml.base import clone, is_estimator
from pyml.workbench.common.errors import Cure, Refusal
from pyml.workbench.fitting.plan import Plan

MAX_TREE_BYTES = 1_000_000_000
_BYTES_A_NODE = 40
_BYTES_A_VALUE = 8
_DISTINCT_IN_BOOTSTRAP = 0.632
# A classifier stops at pure nodes. Real labels need about this share of the leaves that random ones could.
_IMPURE_SHARE = 0.6
_LEAF_SIZES = (2, 5, 10, 20, 50)


def check_footprint(plan: Plan, model: Any) -> None:
    """Refuse a model whose trees would not fit in a browser tab, and offer ones that would."""
    size = tree_bytes(plan, model)
    if size <= MAX_TREE_BYTES:
        return
    cures, settings = [], model.get_params(deep=False)
    if count := int(_count(settings, "n_estimators") * MAX_TREE_BYTES / size) // 10 * 10:
        cures.append(Cure(f"Use {count:,} trees", {"n_estimators": str(count)}))
    for leaf in _LEAF_SIZES if "min_samples_leaf" in settings else ():
        if tree_bytes(plan, clone(model).set_params(min_samples_leaf=leaf)) <= MAX_TREE_BYTES:
            cures.append(Cure(f"Keep {leaf} rows in each leaf", {"min_samples_leaf": str(leaf)}))
            break
    if rows := int(len(plan.data.table) * MAX_TREE_BYTES / size) // 1000 * 1000:
        cures.append(Cure(f"Use a sample of {rows:,} rows", {"data.sample": str(rows)}))
    raise Refusal(
        f"These trees may take about {size / 1e6:,.0f} MB on {len(plan.data.table):,} rows, and the limit "
        f"is {MAX_TREE_BYTES // 10**6:,} MB. Grow fewer or smaller trees, or use a sample.",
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
    return _count(settings, "n_estimators", 1) * each


def _bytes_in_a_tree(settings: dict[str, Any], n_rows: float, n_classes: int) -> float:
    """A binary tree has two nodes a leaf, and at most a leaf for each distinct row."""
    leaves = min(
        n_rows * (_IMPURE_SHARE * (1 - 1 / n_classes) if n_classes else 1),
        n_rows / _count(settings, "min_samples_leaf", 1),
        2.0 ** min(_count(settings, "max_depth", 64), 64),
        _count(settings, "max_leaf_nodes", 2**31),
    )
    return 2 * leaves * (_BYTES_A_NODE + _BYTES_A_VALUE * max(n_classes, 1))


def _count(settings: dict[str, Any], name: str, default: int = 0) -> int:
    """A setting that is no count is left for the model's own check to refuse."""
    value = settings.get(name)
    return min(value, 2**31) if isinstance(value, int) and value > 0 else default
