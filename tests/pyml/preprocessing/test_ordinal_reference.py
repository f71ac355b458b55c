"""OrdinalEncoder against scikit-learn's."""

import numpy as np
import pytest
from sklearn import preprocessing

from pyml.preprocessing import OrdinalEncoder

SEEN = np.array([*"aabbbcddddee", np.nan], dtype=object)[:, None]
NEW = np.array([*"edcbaz", np.nan], dtype=object)[:, None]


@pytest.mark.parametrize("most", [None, 1, 3, 5, 6])
@pytest.mark.parametrize("missing", [np.nan, -2])
def test_levels_get_the_same_numbers(most, missing):
    arguments = {"handle_unknown": "use_encoded_value", "unknown_value": -1, "max_categories": most}
    ours, theirs = (
        build(**arguments, encoded_missing_value=missing).fit(SEEN).transform(NEW)
        for build in (OrdinalEncoder, preprocessing.OrdinalEncoder)
    )
    np.testing.assert_array_equal(ours, theirs)


def test_an_unknown_level_is_refused_by_default():
    with pytest.raises(ValueError, match=r"unknown categories \['z'\]"):
        OrdinalEncoder().fit(SEEN).transform(NEW)
