"""Classify iris flowers by their nearest neighbours."""

from sklearn import datasets, metrics
from sklearn.model_selection import train_test_split
from sklearn.neighbors import KNeighborsClassifier

iris = datasets.load_iris()
print(iris.feature_names, iris.target_names, iris.data.shape)
X_train, X_test, y_train, y_test = train_test_split(iris.data, iris.target, test_size=0.3, random_state=42)
knn = KNeighborsClassifier(n_neighbors=5, algorithm="auto", metric="minkowski", p=2, n_jobs=-1)
knn.fit(X_train, y_train)
y_pred = knn.predict(X_test)
print("Accuracy:", metrics.accuracy_score(y_test, y_pred))
print("Correct:", metrics.accuracy_score(y_test, y_pred, normalize=False))
print(metrics.confusion_matrix(y_test, y_pred))
print(metrics.classification_report(y_test, y_pred, target_names=iris.target_names))
print("A new flower is", iris.target_names[knn.predict([[5.0, 3.4, 1.5, 0.2]])[0]])
