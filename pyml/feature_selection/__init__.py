"""Keep the columns that tell the most about the target."""

from typing import TYPE_CHECKING

from pyml.feature_selection._f_tests import f_classif, f_regression
from pyml.feature_selection._k_best import SelectKBest
from pyml.feature_selection._mutual_information import mutual_info_classif, mutual_info_regression

if TYPE_CHECKING:
    from pyml.feature_selection._chi_squared import chi2

__all__ = [
    "SelectKBest",
    "chi2",
    "f_classif",
    "f_regression",
    "mutual_info_classif",
    "mutual_info_regression",
]

# These are imported on first use.
_HOMES = {"chi2": "pyml.feature_selection._chi_squared"}
