"""What a model says of new rows, as named columns."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from pyml._core.steps import Work, within
from pyml._core.types import Array, Floats, Indices
from pyml.base import fitting, predicting
from pyml.preprocessing import LevelAveragingPipeline
from pyml.table import Table
from pyml.workbench.calls.predicting.saved import texts_to_embed_for
from pyml.workbench.catalog.roles import CLASSIFIER, CLUSTERER, NOISE, OUTLIER_DETECTOR, PROJECTOR, role_of
from pyml.workbench.common.errors import noting_warnings
from pyml.workbench.fitting.answers import threshold_of
from pyml.workbench.fitting.final_model import bare
from pyml.workbench.results.segment_names import cluster_name

PREDICTION = "prediction"
PROBABILITY = "probability_"
RANK = "rank"
LOWER, UPPER = "lower", "upper"
CLUSTER = "cluster"
SEGMENT = "segment"
OUTLIER_FACTOR = "outlier_factor"


def takes_new_rows(model: Any) -> bool:
    return hasattr(model, "transform" if role_of(model) is PROJECTOR else "predict")


def outputs_for(model: Any, table: Table) -> Work[dict[str, Array]]:
    """Return the prediction with its probabilities, interval or outlier factor, or else transformed columns.

    A model with a threshold is there to pick rows out, so it ranks them too.
    """
    # An encoder warns of unseen categories, which `notes_on_unseen` words better.
    return noting_warnings(_answering(model, table), [])


def _ranks_of(probabilities: Floats) -> Indices:
    """Number the rows from 1 for the most probable. Rows that tie keep their order."""
    return np.argsort(np.argsort(-probabilities, kind="stable"), kind="stable") + 1


def cluster_numbers(labels: Array) -> Array:
    """Python numbers clusters from 0, and the pictures from 1."""
    return np.where(labels == NOISE, "noise", (labels + 1).astype(object))


def with_segment(outputs: dict[str, Array], names: Sequence[str]) -> dict[str, Array]:
    """Add each row's cluster by name, if the user has named any. A row with no cluster has None."""
    if CLUSTER not in outputs or not any(names):
        return outputs
    column = [None if label is None else cluster_name(names, label) for label in outputs[PREDICTION].tolist()]
    return outputs | {SEGMENT: np.array(column, dtype=object)}


def _answering(model: Any, table: Table) -> Work[dict[str, Array]]:
    # Predicting cannot pause to encode texts, so they are encoded first.
    for encoder, texts in texts_to_embed_for(model, table):
        yield from within(fitting(encoder, texts), 0, 0)
    role, pipeline = role_of(model), bare(model)
    # A row with an unseen category costs a prediction for each known one, so pauses must come sooner.
    is_slow = (
        isinstance(pipeline, LevelAveragingPipeline)
        and pipeline._unknown(table).any(axis=1).sum() > len(table) / 20
    )
    asking = partial(predicting, model, table, block_rows=128 if is_slow else 2048)
    if role is PROJECTOR:
        columns = yield from asking("transform")
        return dict(zip(map(str, model.get_feature_names_out()), columns.T, strict=True))
    outputs = {PREDICTION: (yield from within(asking(), 0, 0.5))}
    if role is CLASSIFIER and hasattr(model, "predict_proba"):
        shares = yield from within(asking("predict_proba"), 0.5, 1)
        outputs |= {f"{PROBABILITY}{label}": own for label, own in zip(model.classes_, shares.T, strict=True)}
        if cut := threshold_of(model):
            outputs[RANK] = _ranks_of(shares[:, cut[0]])
    elif hasattr(model, "predict_interval"):
        outputs[LOWER], outputs[UPPER] = (yield from within(asking("predict_interval"), 0.5, 1)).T
    elif role is OUTLIER_DETECTOR:
        outputs[OUTLIER_FACTOR] = -(yield from within(asking("score_samples"), 0.5, 1))
    elif role is CLUSTERER:
        outputs[CLUSTER] = cluster_numbers(outputs[PREDICTION])
    return outputs
