"""Fit a line to points, with the target as a column."""

import numpy as np
from sklearn.linear_model import LinearRegression
from sklearn.metrics import mean_absolute_error, mean_squared_error, r2_score

rng = np.random.RandomState(0)
X = 2 * rng.rand(100, 1)
y = 4 + 3 * X + rng.randn(100, 1)
model = LinearRegression().fit(X, y)
print("Intercept:", model.intercept_[0], "Slope:", model.coef_[0][0])
prediction = model.predict(X)
print("MSE by hand:", ((y - prediction) ** 2).mean())
print("MSE:", mean_squared_error(y, prediction), "MAE:", mean_absolute_error(y, prediction))
print("R2:", r2_score(y, prediction), model.score(X, y))
print(model.predict([[0], [2]]))
