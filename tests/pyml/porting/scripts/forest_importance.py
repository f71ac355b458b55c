"""Rank features by a random forest."""

import pandas as pd
from sklearn.datasets import load_iris
from sklearn.ensemble import RandomForestClassifier
from sklearn.inspection import permutation_importance
from sklearn.model_selection import train_test_split

X, y = load_iris(return_X_y=True, as_frame=True)
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.3, random_state=42)
forest = RandomForestClassifier(n_estimators=50, oob_score=True, n_jobs=-1, verbose=0, random_state=42)
forest.fit(X_train, y_train)
print(f"Test {forest.score(X_test, y_test):.2f}, out of bag {forest.oob_score_:.2f}")
importances = pd.Series(forest.feature_importances_, index=X.columns).sort_values(ascending=False)
print("Most important:", sorted(importances.index[:2]))
result = permutation_importance(forest, X_test, y_test, n_repeats=3, random_state=0)
print(result.importances.shape, X.columns[result.importances_mean.argmax()].split()[0])
print(pd.DataFrame({"actual": y_test, "predicted": forest.predict(X_test)}).head().index.tolist())
