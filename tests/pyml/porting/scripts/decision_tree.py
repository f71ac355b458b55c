"""Grow a small tree on a data frame, and print its rules."""

from sklearn.datasets import load_wine
from sklearn.model_selection import cross_val_score
from sklearn.tree import DecisionTreeClassifier, export_text

wine = load_wine(as_frame=True)
print(wine.frame.shape, wine.frame["target"].value_counts().to_dict())
X, y = wine.data, wine.target
tree = DecisionTreeClassifier(criterion="entropy", splitter="best", max_depth=2, random_state=0).fit(X, y)
print(export_text(tree, feature_names=list(X.columns)))
print("Depth:", tree.get_depth(), "Leaves:", tree.get_n_leaves(), "Nodes:", tree.tree_.node_count)
for name, importance in zip(tree.feature_names_in_, tree.feature_importances_, strict=True):
    print(f"{name}: {importance:.3f}")
print(f"{cross_val_score(tree, X, y, cv=5).mean():.2f}")
