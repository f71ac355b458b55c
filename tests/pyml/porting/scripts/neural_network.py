"""Train a small neural network, and keep it in a pickle."""

import pickle

from sklearn.datasets import load_breast_cancer
from sklearn.metrics import cohen_kappa_score, f1_score
from sklearn.model_selection import train_test_split
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import MinMaxScaler

X, y = load_breast_cancer(return_X_y=True)
X_train, X_test, y_train, y_test = train_test_split(
    MinMaxScaler().fit_transform(X), y, stratify=y, random_state=1
)
mlp = MLPClassifier(
    hidden_layer_sizes=(16, 8),
    activation="relu",
    solver="adam",
    alpha=1e-4,
    learning_rate="constant",
    learning_rate_init=0.01,
    max_iter=300,
    tol=1e-3,
    verbose=False,
    random_state=1,
)
mlp.fit(X_train, y_train)
print([weights.shape for weights in mlp.coefs_], mlp.n_layers_, mlp.loss_curve_[-1] < mlp.loss_curve_[0])
predicted = pickle.loads(pickle.dumps(mlp)).predict(X_test)
print(f"F1 {f1_score(y_test, predicted):.2f}, kappa {cohen_kappa_score(y_test, predicted):.2f}")
