"""See overfitting in validation and learning curves."""

import numpy as np
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import KFold, cross_val_predict, learning_curve, validation_curve
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures

rng = np.random.RandomState(42)
X = 6 * rng.rand(80, 1) - 3
y = 0.5 * X**2 + X + 2 + rng.randn(80, 1)
model = make_pipeline(PolynomialFeatures(degree=2, include_bias=False), LinearRegression(n_jobs=-1))
train, valid = validation_curve(
    model,
    X,
    y,
    param_name="polynomialfeatures__degree",
    param_range=[1, 2, 6],
    cv=5,
    scoring="neg_mean_squared_error",
)
print(-train.mean(axis=1).round(3), -valid.mean(axis=1).round(3))
sizes, train, valid = learning_curve(
    model, X, y, train_sizes=np.linspace(0.2, 1.0, 4), cv=5, scoring="neg_root_mean_squared_error", verbose=0
)
print(sizes, -valid.mean(axis=1).round(3))
predicted = cross_val_predict(model, X, y, cv=KFold(n_splits=4))
print(predicted.shape, f"{np.mean((y - predicted) ** 2):.3f}")
