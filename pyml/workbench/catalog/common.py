"""Controls that several models share."""

from pyml.workbench.catalog.controls import (
    CLASSIFICATION,
    REGRESSION,
    Choice,
    Slider,
    Switch,
    by_ratio,
    evenly,
    options,
)

CLASS_WEIGHT = Choice(
    "class_weight",
    "Class weights",
    "Balanced makes a mistake on a rare class cost more.",
    "none",
    options(none="Equal", balanced="Balanced"),
    tasks=CLASSIFICATION,
)
LEAF_SIZE = Slider(
    "min_samples_leaf",
    "Minimum leaf size",
    "Larger leaves cannot fit single examples, so the tree overfits less.",
    "1",
    by_ratio(1, 100, whole=True),
)
PRUNING = tuple(
    Slider(
        "ccp_alpha",
        "Pruning α",
        "Cuts off each branch that removes less impurity than α for each leaf that it adds.",
        "0",
        ("0", *by_ratio(0.0001, most)),
        tasks=tasks,
    )
    # A variance has the target's units, squared.
    for most, tasks in ((0.5, CLASSIFICATION), (10_000, REGRESSION))
)
EARLY_STOPPING = Switch(
    "early_stopping",
    "Early stopping",
    "Stops when the loss on a validation set no longer decreases.",
    "false",
)


def depth(default: str, key: str = "max_depth") -> Slider:
    return Slider(
        key,
        "Tree depth",
        "Deeper trees ask more questions, and fit finer detail.",
        default,
        (*evenly(1, 15), "none"),
    )


def penalty(default: str, effect: str, *, most: float = 1000) -> Slider:
    return Slider("alpha", "Penalty α", effect, default, ("0", *by_ratio(0.0001, most)))


def passes(default: str) -> Slider:
    return Slider(
        "max_iter",
        "Epochs",
        "The maximum number of passes over the training examples.",
        default,
        by_ratio(1, 2000, whole=True),
    )
