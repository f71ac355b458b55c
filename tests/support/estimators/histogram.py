from pyml.ensemble import HistGradientBoostingClassifier, HistGradientBoostingRegressor

ESTIMATORS = [
    (HistGradientBoostingClassifier(max_iter=5, learning_rate=0.5, min_samples_leaf=1, max_leaf_nodes=6), {}),
    (HistGradientBoostingRegressor(max_iter=5, learning_rate=0.5, min_samples_leaf=1, max_leaf_nodes=6), {}),
]
