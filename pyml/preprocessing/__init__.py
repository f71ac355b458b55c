"""Turn raw columns into the numbers that models learn from."""

from typing import TYPE_CHECKING

from pyml.preprocessing._bins import KBinsDiscretizer
from pyml.preprocessing._dates import DateEncoder
from pyml.preprocessing._function import FunctionTransformer
from pyml.preprocessing._level_averaging import LevelAveragingPipeline
from pyml.preprocessing._one_hot import OneHotEncoder
from pyml.preprocessing._ordinal import OrdinalEncoder
from pyml.preprocessing._polynomial import PolynomialFeatures
from pyml.preprocessing._scaling import MinMaxScaler, StandardScaler

if TYPE_CHECKING:
    from pyml.preprocessing._labels import LabelEncoder
    from pyml.preprocessing._normalizer import Normalizer
    from pyml.preprocessing._robust import RobustScaler

__all__ = [
    "DateEncoder",
    "FunctionTransformer",
    "KBinsDiscretizer",
    "LabelEncoder",
    "LevelAveragingPipeline",
    "MinMaxScaler",
    "Normalizer",
    "OneHotEncoder",
    "OrdinalEncoder",
    "PolynomialFeatures",
    "RobustScaler",
    "StandardScaler",
]

# These are imported on first use.
_HOMES = {
    "LabelEncoder": "pyml.preprocessing._labels",
    "Normalizer": "pyml.preprocessing._normalizer",
    "RobustScaler": "pyml.preprocessing._robust",
}
