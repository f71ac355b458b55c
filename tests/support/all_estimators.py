"""An instance of every estimator: as `estimators/` configures it, or else as the catalog names it."""

import importlib
from pathlib import Path

from pyml.feature_extraction.text import CountVectorizer, TfidfVectorizer
from pyml.isotonic import IsotonicRegression
from pyml.preprocessing import DateEncoder
from pyml.workbench.catalog import MODELS

_AREAS = sorted(path.stem for path in (Path(__file__).parent / "estimators").glob("*.py"))
_CONFIGURED = [
    row for area in _AREAS for row in importlib.import_module(f"tests.support.estimators.{area}").ESTIMATORS
]


def with_catalog_models(rows):
    """Add, with its default arguments, each class of the catalog that the rows lack."""
    present = {type(estimator) for estimator, _ in rows}
    classes = dict.fromkeys(
        entry.estimator_class(task) for entry in MODELS.values() for task in entry.classes
    )
    return rows + [(build(), {}) for build in classes if build not in present]


# Rows of (estimator, {scikit-learn check that it cannot pass: the reason}).
ESTIMATORS = with_catalog_models(_CONFIGURED)
# These take texts, dates or one feature, and scikit-learn's checks give several columns of numbers.
UNCHECKABLE = [CountVectorizer(), TfidfVectorizer(), DateEncoder(), IsotonicRegression(out_of_bounds="clip")]
EVERY_ESTIMATOR = [estimator for estimator, _ in ESTIMATORS] + UNCHECKABLE
