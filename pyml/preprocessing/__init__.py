"""Turn raw columns into the numbers that models learn from."""

from pyml.preprocessing._bins import KBinsDiscretizer
from pyml.preprocessing._dates import DateEncoder
from pyml.preprocessing._function import FunctionTransformer
from pyml.preprocessing._level_averaging import LevelAveragingPipeline
from pyml.preprocessing._one_hot import OneHotEncoder
from pyml.preprocessing._ordinal import OrdinalEncoder
from pyml.preprocessing._polynomial import PolynomialFeatures
from pyml.preprocessing._scaling import MinMaxScaler, StandardScaler

__all__ = [
    "DateEncoder",
    "FunctionTransformer",
    "KBinsDiscretizer",
    "LevelAveragingPipeline",
    "MinMaxScaler",
    "OneHotEncoder",
    "OrdinalEncoder",
    "PolynomialFeatures",
    "StandardScaler",
]
