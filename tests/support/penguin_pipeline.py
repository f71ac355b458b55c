"""A pipeline over a table with categories and missing values, for estimators that wrap a whole model."""

from pyml.compose import make_column_transformer
from pyml.datasets import load_table
from pyml.impute import SimpleImputer
from pyml.pipeline import make_pipeline
from pyml.preprocessing import OneHotEncoder, StandardScaler

PENGUINS = load_table("penguins")


def on_table(model):
    columns = make_column_transformer(
        (OneHotEncoder(handle_unknown="ignore"), ["island"]),
        (make_pipeline(SimpleImputer(), StandardScaler()), PENGUINS.columns[2:4]),
    )
    return make_pipeline(columns, model)
