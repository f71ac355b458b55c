"""Choose between an L1 and an L2 penalty."""

import numpy as np
from sklearn.datasets import make_classification
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, RepeatedStratifiedKFold

X, y = make_classification(n_samples=300, n_features=10, n_informative=4, n_redundant=2, random_state=1)
grid = {"penalty": ["l1", "l2"], "C": [0.03, 0.3, 3]}
cv = RepeatedStratifiedKFold(n_splits=3, n_repeats=2, random_state=1)
search = GridSearchCV(
    LogisticRegression(solver="saga", max_iter=5000), grid, cv=cv, scoring="roc_auc", verbose=0
)
result = search.fit(X, y)
print(f"Best: {result.best_score_:.3f} using {result.best_params_}")
for mean, params in zip(result.cv_results_["mean_test_score"], result.cv_results_["params"], strict=True):
    print(f"{mean:.3f} with {params}")
sparse = LogisticRegression(penalty="l1", solver="liblinear", C=0.05).fit(X, y)
print("Features kept:", np.sum(sparse.coef_ != 0))
