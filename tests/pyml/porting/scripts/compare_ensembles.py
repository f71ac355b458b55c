"""Compare single models with ensembles of them."""

from sklearn.datasets import make_moons
from sklearn.ensemble import AdaBoostClassifier, BaggingClassifier, StackingClassifier, VotingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_validate
from sklearn.naive_bayes import GaussianNB
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

X, y = make_moons(n_samples=240, noise=0.25, random_state=42)
members = [
    ("lr", LogisticRegression(solver="lbfgs", random_state=42)),
    ("nb", GaussianNB()),
    ("svc", SVC(gamma="scale", probability=True, random_state=42)),
]
models = [
    *members,
    ("voting", VotingClassifier(estimators=members, voting="soft", n_jobs=None)),
    (
        "stacking",
        StackingClassifier(estimators=members[:2], final_estimator=LogisticRegression(), cv=3, verbose=0),
    ),
    (
        "bagging",
        BaggingClassifier(
            DecisionTreeClassifier(), n_estimators=20, max_samples=0.8, n_jobs=1, random_state=42
        ),
    ),
    (
        "boosting",
        AdaBoostClassifier(estimator=DecisionTreeClassifier(max_depth=1), n_estimators=20, random_state=42),
    ),
]
folds = StratifiedKFold(n_splits=3, shuffle=True, random_state=1)
for name, model in models:
    scores = cross_validate(model, X, y, cv=folds, scoring=["accuracy", "f1_macro"])
    print(f"{name}: {scores['test_accuracy'].mean():.3f} {scores['test_f1_macro'].mean():.3f}")
