"""Encode labels and categories, and compare scalers."""

import numpy as np
from sklearn import preprocessing

encoder = preprocessing.LabelEncoder()
print(
    encoder.fit_transform(["cat", "dog", "bird", "dog"]), encoder.classes_, encoder.inverse_transform([2, 0])
)
colours = np.array([["red"], ["green"], ["blue"], ["green"]])
print(preprocessing.OneHotEncoder().fit_transform(colours).toarray())
ordinal = preprocessing.OrdinalEncoder().fit(colours)
print(ordinal.transform(colours).ravel(), ordinal.inverse_transform([[0], [2]]).ravel())
X = np.array([[1.0, -1.0, 2.0], [2.0, 0.0, 0.0], [0.0, 1.0, -1.0], [40.0, 2.0, 1.0]])
for scaler in (
    preprocessing.StandardScaler(copy=True),
    preprocessing.MinMaxScaler(),
    preprocessing.RobustScaler(),
    preprocessing.Normalizer(),
):
    print(scaler.fit_transform(X).round(3))
