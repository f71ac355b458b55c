"""Keep data frames through the preprocessing."""

import numpy as np
import pandas as pd
from sklearn.compose import make_column_transformer
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder, OrdinalEncoder, RobustScaler

df = pd.DataFrame(
    {
        "size": ["small", "large", "medium", "small"],
        "city": ["Oslo", "Lima", "Oslo", "Pune"],
        "income": [30.0, 52.0, 41.0, 900.0],
        "visits": [0, 10, 3, 120],
        "rooms": [1, 4, 2, 3],
        "note": list("abcd"),
    },
    index=[11, 12, 13, 14],
)
prepare = make_column_transformer(
    (OrdinalEncoder(categories=[["small", "medium", "large"]]), ["size"]),
    (OneHotEncoder(sparse_output=False, drop="first"), ["city"]),
    (RobustScaler(), ["income"]),
    (FunctionTransformer(np.log1p), ["visits"]),
    remainder="passthrough",
    verbose_feature_names_out=False,
).set_output(transform="pandas")
result = prepare.fit_transform(df)
print(result.round(3).to_string())
print(result.dtypes.to_string())
