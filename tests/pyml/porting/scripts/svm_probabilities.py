"""Tune a support vector machine in a pipeline, and ask for probabilities."""

from sklearn import svm
from sklearn.datasets import load_wine
from sklearn.model_selection import GridSearchCV, train_test_split
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler

X, y = load_wine(return_X_y=True)
X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=1, stratify=y)
pipe = Pipeline(
    [("scaler", StandardScaler()), ("svc", svm.SVC(probability=True, random_state=42))], verbose=False
)
grid = GridSearchCV(pipe, {"svc__C": [0.1, 1], "svc__gamma": [0.1, 0.01]}, cv=3, refit=True)
grid.fit(X_train, y_train)
print(grid.best_params_, f"{grid.best_score_:.3f}", f"{grid.score(X_test, y_test):.3f}")
print("Support vectors:", grid.best_estimator_.named_steps["svc"].n_support_)
for row in grid.predict_proba(X_test[:3]):
    print(" ".join(f"{p:.2f}" for p in row))
