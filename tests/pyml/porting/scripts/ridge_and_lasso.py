"""Choose the strength of a penalty by cross-validation."""

import numpy as np
from sklearn.datasets import make_regression
from sklearn.linear_model import ElasticNet, LassoCV, Ridge, RidgeCV
from sklearn.metrics import mean_absolute_percentage_error
from sklearn.model_selection import train_test_split

X, y = make_regression(n_samples=120, n_features=15, n_informative=5, noise=20, bias=500, random_state=0)
X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=0)
ridge = RidgeCV(alphas=np.logspace(-3, 3, 13)).fit(X_train, y_train)
lasso = LassoCV(cv=5, random_state=0, max_iter=10000).fit(X_train, y_train)
print(f"Ridge alpha {ridge.alpha_:.3f}, lasso alpha {lasso.alpha_:.3f}")
print(f"The lasso kept {np.sum(lasso.coef_ != 0)} features", lasso.mse_path_.shape)
for model in (
    ridge,
    lasso,
    Ridge(alpha=1, solver="cholesky", random_state=42),
    ElasticNet(0.1, random_state=0),
):
    model.fit(X_train, y_train)
    error = mean_absolute_percentage_error(y_test, model.predict(X_test))
    print(f"{type(model).__name__}: R2 {model.score(X_test, y_test):.3f}, MAPE {error:.3f}")
