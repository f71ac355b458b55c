"""Models that are made of other models."""

from dataclasses import replace

from pyml.workbench.catalog.common import CLASS_WEIGHT, LEAF_SIZE, depth
from pyml.workbench.catalog.controls import (
    CLASSIFICATION,
    REGRESSION,
    Choice,
    Members,
    Slider,
    by_ratio,
    evenly,
    options,
)
from pyml.workbench.catalog.data import MISSING
from pyml.workbench.catalog.entry import Entry, both


def _count(label: str, effect: str, default: str) -> Slider:
    return Slider("n_estimators", label, effect, default, by_ratio(1, 500, whole=True))


def _rate(default: str) -> Slider:
    effect = "Smaller steps need more rounds, and overfit more slowly."
    return Slider("learning_rate", "Learning rate", effect, default, by_ratio(0.01, 2))


def _unlike_members(effect: str) -> tuple[Members, Members]:
    members = Members("members", "Members", effect, "tree,knn,naive_bayes", "estimators", 2, 5)
    return replace(members, tasks=CLASSIFICATION), replace(
        members, default="tree,knn,linear", tasks=REGRESSION
    )


_ROUNDS = _count("Rounds", "Each round fits a tree to the residuals; too many fit the noise.", "50")
_META = Members(
    "meta", "Meta-model", "Learns how to combine the members' predictions.", "logistic", "final_estimator"
)

ENTRIES = (
    Entry(
        "forest",
        "Random forest",
        "Averages many deep trees, each grown on a bootstrap sample, with random features at each split.",
        both("ensemble.RandomForest"),
        (
            _count("Trees", "More trees lower the variance; they do not cause overfitting.", "50"),
            depth("none"),
            LEAF_SIZE,
            *(
                Choice(
                    "max_features",
                    "Features per split",
                    "Fewer features to choose from make the trees differ more.",
                    default,
                    (("sqrt", "√p"), ("0.5", "Half"), ("none", "All")),
                    tasks=tasks,
                )
                for default, tasks in (("sqrt", CLASSIFICATION), ("none", REGRESSION))
            ),
            CLASS_WEIGHT,
            MISSING,
        ),
    ),
    Entry(
        "bagging",
        "Bagging",
        "Averages copies of one model, each fitted to a bootstrap sample.",
        both("ensemble.Bagging"),
        (
            _count("Members", "More members lower the variance.", "20"),
            Members(
                "members",
                "Base model",
                "Averaging helps most where the model has high variance.",
                "tree",
                "estimator",
            ),
        ),
        fixed={"members.0.max_depth": "none"},
    ),
    Entry(
        "voting",
        "Voting",
        "Different models vote, or average their predictions.",
        both("ensemble.Voting"),
        (
            Choice(
                "voting",
                "Vote",
                "A soft vote averages probabilities, so a confident member has more influence.",
                "soft",
                options(hard="Hard", soft="Soft"),
                tasks=CLASSIFICATION,
            ),
            *_unlike_members("A vote gains when its members make different mistakes."),
        ),
        scale_matters=True,
    ),
    Entry(
        "adaboost",
        "AdaBoost",
        "Adds small trees one by one, and gives more weight to the examples that are still wrong.",
        both("ensemble.AdaBoost"),
        (
            _count("Rounds", "Each round adds a tree that concentrates on the remaining mistakes.", "50"),
            _rate("1"),
            replace(depth("1", "members.0.max_depth"), tasks=CLASSIFICATION),
            replace(depth("3", "members.0.max_depth"), tasks=REGRESSION),
        ),
        fixed={"members": "tree"},
    ),
    Entry(
        "gradient_boosting",
        "Gradient boosting",
        "Adds small trees one by one, each fitted to the residuals of those before it.",
        both("ensemble.GradientBoosting"),
        (
            _ROUNDS,
            _rate("0.1"),
            depth("3"),
            Slider(
                "subsample",
                "Subsample",
                "Each tree is fitted to this share of the training set.",
                "1",
                evenly(0.1, 1, 0.1),
            ),
            Choice(
                "n_iter_no_change",
                "Early stopping",
                "Stops after ten rounds that do not lower the loss on a validation set.",
                "none",
                (("none", "Off"), ("10", "On")),
            ),
        ),
    ),
    Entry(
        "hist_boosting",
        "Histogram boosting",
        "Gradient boosting on binned features. It is fast on many examples, and takes categories and "
        "missing values as they are.",
        both("ensemble.HistGradientBoosting"),
        (
            replace(_ROUNDS, key="max_iter", default="100"),
            _rate("0.1"),
            Slider(
                "max_leaf_nodes",
                "Maximum leaves",
                "Trees with more leaves fit finer detail in each round.",
                "31",
                tuple(sorted((*by_ratio(2, 100, whole=True), "31"), key=int)),
            ),
            replace(LEAF_SIZE, default="20"),
            Slider(
                "max_features",
                "Features per split",
                "Each split chooses from this share of the features, so the trees differ more.",
                "1",
                evenly(0.1, 1, 0.1),
            ),
            Choice(
                "early_stopping",
                "Early stopping",
                "Stops after ten rounds that do not lower the loss on a validation set.",
                "auto",
                options(auto="Above 10,000 examples", true="On", false="Off"),
            ),
            CLASS_WEIGHT,
        ),
        takes_raw_columns=True,
    ),
    Entry(
        "stacking",
        "Stacking",
        "A meta-model learns from the members' predictions on examples that they did not see.",
        both("ensemble.Stacking"),
        (
            *_unlike_members("The first layer, which sees the features."),
            Members(
                "layer2", "Second layer", "Learns from the first, at about twice the cost.", "", "layer", 0, 3
            ),
            replace(_META, tasks=CLASSIFICATION),
            replace(_META, default="ridge", tasks=REGRESSION),
        ),
        scale_matters=True,
    ),
    Entry(
        "self_training",
        "Self-training",
        "Labels the unlabelled examples that it is confident about, then learns from them too.",
        {"classification": "semi_supervised.SelfTrainingClassifier"},
        (
            Slider(
                "threshold",
                "Confidence needed",
                "A lower threshold labels more examples in each round, and makes more mistakes.",
                "0.75",
                (*evenly(0.5, 0.95, 0.05), "0.99"),
            ),
            Slider(
                "max_iter",
                "Rounds",
                "The maximum number of times that it labels and refits.",
                "10",
                evenly(1, 30),
            ),
            Members("members", "Labelling model", "Predicts the missing labels.", "knn", "estimator"),
            Members(
                "meta", "Final model", "A stronger model, fitted to all the labels.", "", "final_estimator", 0
            ),
        ),
        practice={"data.labelled": "0.1"},
        scale_matters=True,
        takes_unlabelled=True,
    ),
)
