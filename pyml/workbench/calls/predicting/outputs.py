"""What a model says of new rows, as named columns."""

from typing import Any

from pyml._core.steps import Work, within
from pyml._core.types import Array
from pyml.base import estimator_type, predicting
from pyml.table import Table
from pyml.workbench.common.errors import noting_warnings

PREDICTION = "prediction"
PROBABILITY = "probability_"
CLUSTER = "cluster"
OUTLIER_FACTOR = "outlier_factor"


def takes_new_rows(model: Any) -> bool:
    return hasattr(model, "predict") or hasattr(model, "transform")


def outputs_for(model: Any, table: Table) -> Work[dict[str, Array]]:
    """Return the prediction with its probabilities or outlier factor, or else the transformed columns."""
    # An encoder warns of unseen categories, which `notes_on_rows` words better.
    return noting_warnings(_answering(model, table), [])


def _answering(model: Any, table: Table) -> Work[dict[str, Array]]:
    if not hasattr(model, "predict"):
        columns = yield from predicting(model, table, "transform")
        return dict(zip(map(str, model.get_feature_names_out()), columns.T, strict=True))
    outputs = {PREDICTION: (yield from within(predicting(model, table), 0, 0.5))}
    if hasattr(model, "predict_proba"):
        shares = yield from within(predicting(model, table, "predict_proba"), 0.5, 1)
        outputs |= {f"{PROBABILITY}{label}": own for label, own in zip(model.classes_, shares.T, strict=True)}
    elif hasattr(model, "score_samples"):
        outputs[OUTLIER_FACTOR] = -(yield from within(predicting(model, table, "score_samples"), 0.5, 1))
    elif estimator_type(model) == "clusterer":
        # Python numbers clusters from 0, and the pictures from 1.
        outputs[CLUSTER] = outputs[PREDICTION] + 1
    return outputs
