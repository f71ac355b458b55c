"""Models whose prediction is a weighted sum of the columns."""

from dataclasses import replace

from pyml.workbench.catalog.common import CLASS_WEIGHT, EARLY_STOPPING, passes, penalty
from pyml.workbench.catalog.controls import (
    CLASSIFICATION,
    REGRESSION,
    Choice,
    Slider,
    by_ratio,
    evenly,
    options,
)
from pyml.workbench.catalog.data import DEGREE
from pyml.workbench.catalog.entry import Entry, both

_STEP_SIZE = Slider(
    "learning_rate",
    "Learning rate",
    "A larger rate reaches the minimum sooner; too large a rate makes the loss grow.",
    "0.1",
    by_ratio(0.0001, 10),
)
_DECAY = penalty("0", "Stronger regularisation moves every weight towards zero.", most=10)

ENTRIES = (
    Entry(
        "linear",
        "Linear regression",
        "The line with the least sum of squared errors, found in one step.",
        {"regression": "linear_model.LinearRegression"},
        (DEGREE,),
        drops_first_level=True,
    ),
    Entry(
        "ridge",
        "Ridge",
        "Least squares with an L2 penalty on squared weights, which shrinks them all.",
        {"regression": "linear_model.Ridge"},
        (penalty("1", "Stronger regularisation moves every weight towards zero.", most=100_000), DEGREE),
        scale_matters=True,
    ),
    Entry(
        "lasso",
        "Lasso",
        "Least squares with an L1 penalty on absolute weights, which sets some to zero.",
        {"regression": "linear_model.Lasso"},
        (
            Slider(
                "alpha",
                "Penalty α",
                "Stronger regularisation sets more weights to zero.",
                "0.1",
                by_ratio(0.0001, 100),
            ),
            DEGREE,
        ),
        scale_matters=True,
    ),
    Entry(
        "logistic",
        "Logistic regression",
        "A weighted sum of the features, which the sigmoid turns into a probability.",
        {"classification": "linear_model.LogisticRegression"},
        (
            Slider(
                "C",
                "Inverse penalty C",
                "A larger C means weaker regularisation; ∞ is no penalty.",
                "1",
                (*by_ratio(0.001, 10_000), "inf"),
            ),
            Choice(
                "l1_ratio",
                "Penalty",
                "L2 shrinks every weight; L1 sets some to zero.",
                "0",
                (("0", "L2"), ("1", "L1")),
            ),
            DEGREE,
            CLASS_WEIGHT,
        ),
        scale_matters=True,
        drops_first_level=True,
    ),
    Entry(
        "lda",
        "Linear discriminant analysis",
        "Fits a normal distribution to each class, all with the same covariance.",
        {"classification": "discriminant_analysis.LinearDiscriminantAnalysis"},
        (
            Slider(
                "shrinkage",
                "Shrinkage",
                "Moves the covariance towards a sphere, which helps with few examples; auto estimates how "
                "far.",
                "0",
                ("auto", "0", "0.01", "0.02", "0.05", *evenly(0.1, 1, 0.1)),
            ),
        ),
        scale_matters=True,
        drops_first_level=True,
        fits_covariances=True,
    ),
    Entry(
        "gradient_descent",
        "Gradient descent",
        "A linear model that lowers its loss function by small steps against the gradient.",
        both("linear_model.GradientDescent"),
        (
            replace(_STEP_SIZE, tasks=REGRESSION),
            # Cross-entropy curves more gently than squared error, so it bears a longer step.
            replace(_STEP_SIZE, default="0.2", tasks=CLASSIFICATION),
            passes("2000"),
            Slider(
                "batch_size",
                "Batch size",
                "Smaller batches take more steps, and noisier ones.",
                "none",
                (*by_ratio(1, 500, whole=True), "none"),
            ),
            Choice(
                "loss",
                "Loss",
                "Log loss gives probabilities; hinge loss ignores points beyond the margin.",
                "log_loss",
                options(log_loss="Log", hinge="Hinge"),
                tasks=CLASSIFICATION,
            ),
            replace(_DECAY, tasks=REGRESSION),
            # Without a penalty, classes that a line separates have no best weights to arrive at.
            replace(_DECAY, default="0.02", tasks=CLASSIFICATION),
            EARLY_STOPPING,
            DEGREE,
        ),
        # It stops about where the picture stops changing, so that the timeline has no long idle tail.
        fixed={"tol": "0.003"},
        scale_matters=True,
    ),
)
