"""Write a transformer, and select features after it."""

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin, clone
from sklearn.datasets import load_wine
from sklearn.dummy import DummyClassifier
from sklearn.feature_selection import SelectKBest, chi2
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import Pipeline


class Clipper(BaseEstimator, TransformerMixin):
    def __init__(self, percent=1):
        self.percent = percent

    def fit(self, X, y=None):
        self.low_, self.high_ = np.percentile(X, [self.percent, 100 - self.percent], axis=0)
        return self

    def transform(self, X):
        return np.clip(X, self.low_, self.high_)


X, y = load_wine(return_X_y=True)
pipe = Pipeline(
    [("clip", Clipper()), ("select", SelectKBest(score_func=chi2, k=5)), ("model", GaussianNB())], memory=None
)
search = GridSearchCV(pipe, {"clip__percent": [1, 10], "select__k": [3, 8]}, cv=3).fit(X, y)
print(search.best_params_, f"{search.best_score_:.3f}", clone(search.best_estimator_["clip"]))
selector = search.best_estimator_["select"]
print(selector.get_support(indices=True), selector.scores_[:3].round(2), selector.pvalues_[:3].round(4))
print(f"Baseline: {cross_val_score(DummyClassifier(strategy='most_frequent'), X, y).mean():.3f}")
