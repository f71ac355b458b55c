"""Estimators that scripts use, and the workspace does not; and those that accept a column as y."""

from pyml.linear_model import LassoCV, LinearRegression, Ridge, RidgeCV
from pyml.model_selection import RandomizedSearchCV
from pyml.neighbors import KNeighborsRegressor
from pyml.preprocessing import Normalizer, RobustScaler

TAKES_A_COLUMN = {"check_supervised_y_2d": "A column-shaped y brings no warning, as in scikit-learn's own."}

ESTIMATORS = [
    (LinearRegression(), TAKES_A_COLUMN),
    (KNeighborsRegressor(), TAKES_A_COLUMN),
    (RidgeCV(), {}),
    (LassoCV(alphas=4, cv=2, tol=1e-10), {}),
    (RandomizedSearchCV(Ridge(), {"alpha": [0.1, 0.5, 1.0]}, n_iter=2, cv=2), {}),
    (RobustScaler(), {}),
    (Normalizer(), {}),
]
