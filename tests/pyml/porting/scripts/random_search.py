"""Search hyperparameters at random."""

from scipy.stats import loguniform, randint
from sklearn.datasets import load_iris
from sklearn.ensemble import GradientBoostingClassifier
from sklearn.model_selection import RandomizedSearchCV

X, y = load_iris(return_X_y=True)
distributions = {
    "n_estimators": randint(5, 15),
    "learning_rate": loguniform(0.05, 0.5),
    "max_depth": [1, 2, 3],
}
search = RandomizedSearchCV(
    GradientBoostingClassifier(random_state=0, verbose=0),
    param_distributions=distributions,
    n_iter=4,
    cv=3,
    scoring="accuracy",
    random_state=42,
    n_jobs=1,
)
search.fit(X, y)
print(sorted(search.best_params_), len(search.cv_results_["params"]))
print(f"Best score: {search.best_score_:.2f}")
