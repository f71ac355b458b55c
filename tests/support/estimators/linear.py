"""Linear models and neural networks."""

from pyml.linear_model import (
    ElasticNet,
    GradientDescentClassifier,
    GradientDescentRegressor,
    Lasso,
)
from pyml.neural_network import MLPClassifier, MLPRegressor

UNSCALED = {
    "check_class_weight_classifiers": (
        "Its columns have a spread of 20, at which no constant step suits both the weights and the intercept."
    )
}

ESTIMATORS = [
    (Lasso(alpha=0.01), {}),
    (ElasticNet(alpha=0.01), {}),
    (GradientDescentRegressor(max_iter=100), {}),
    (GradientDescentClassifier(max_iter=100), UNSCALED),
    (GradientDescentClassifier("hinge", max_iter=100), UNSCALED),
    (MLPClassifier(8, learning_rate_init=0.05, max_iter=30), {}),
    (MLPRegressor(8, learning_rate_init=0.05, max_iter=30), {}),
]
