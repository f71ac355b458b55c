"""Prepare numbers and categories with missing values in one pipeline."""

import numpy as np
import pandas as pd
from sklearn.compose import ColumnTransformer, make_column_selector
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

rng = np.random.RandomState(0)
df = pd.DataFrame(
    {
        "age": rng.normal(35, 12, 200),
        "fare": rng.exponential(30, 200),
        "sex": rng.choice(["male", "female"], 200),
        "port": rng.choice(["S", "C", "Q"], 200),
    }
)
df["survived"] = ((df["sex"] == "female") * 2 + df["fare"] / 40 + rng.randn(200) > 1.7).astype(int)
df.loc[::9, "age"] = np.nan
df.loc[::31, "port"] = np.nan
X, y = df.drop("survived", axis=1), df["survived"]
numeric = Pipeline(steps=[("imputer", SimpleImputer(strategy="median")), ("scaler", StandardScaler())])
categorical = Pipeline(
    steps=[
        ("imputer", SimpleImputer(missing_values=np.nan, strategy="most_frequent")),
        ("onehot", OneHotEncoder(handle_unknown="ignore")),
    ]
)
preprocessor = ColumnTransformer(
    transformers=[
        ("num", numeric, make_column_selector(dtype_include=np.number)),
        ("cat", categorical, make_column_selector(dtype_exclude=np.number)),
    ],
    n_jobs=None,
)
clf = Pipeline(steps=[("preprocessor", preprocessor), ("classifier", LogisticRegression(random_state=0))])
print(cross_val_score(clf, X, y, cv=5).round(3))
clf.fit(X, y)
for name, weight in zip(clf[:-1].get_feature_names_out(), clf[-1].coef_[0], strict=True):
    print(f"{name} {weight:.2f}")
