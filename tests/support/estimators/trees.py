from pyml.ensemble import (
    AdaBoostClassifier,
    AdaBoostRegressor,
    BaggingClassifier,
    BaggingRegressor,
    GradientBoostingClassifier,
    GradientBoostingRegressor,
    RandomForestClassifier,
    RandomForestRegressor,
)
from pyml.linear_model import Ridge
from pyml.tree import DecisionTreeClassifier

_RESAMPLES = {
    "check_sample_weight_equivalence_on_dense_data": "weights and repeated rows give different random draws"
}
_PURE_LEAVES = {
    "check_class_weight_classifiers": "pure leaves ignore weights; the check needs min_weight_fraction_leaf"
}

ESTIMATORS = [
    (DecisionTreeClassifier(), _PURE_LEAVES),
    (DecisionTreeClassifier(criterion="entropy", max_depth=3), _PURE_LEAVES),
    (BaggingClassifier(n_estimators=5, random_state=0), _RESAMPLES),
    (BaggingRegressor(n_estimators=5, random_state=0), _RESAMPLES),
    (BaggingRegressor(Ridge(), n_estimators=3, random_state=0), _RESAMPLES),
    (RandomForestClassifier(5, random_state=0), _RESAMPLES),
    (RandomForestRegressor(5, random_state=0), _RESAMPLES),
    (AdaBoostClassifier(n_estimators=5), {}),
    (AdaBoostRegressor(n_estimators=5, random_state=0), _RESAMPLES),
    (GradientBoostingClassifier(n_estimators=5), {}),
    (GradientBoostingRegressor(n_estimators=5, learning_rate=0.5), {}),
]
