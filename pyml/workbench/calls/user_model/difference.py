"""Say how the result of a user's code differs from the library's, for the same rows and settings."""

import numpy as np

from pyml._core.steps import Work
from pyml._core.types import Array
from pyml._core.wording import counted
from pyml.base import predicting
from pyml.metrics import adjusted_rand_score, pairwise_distances
from pyml.workbench.catalog import roles
from pyml.workbench.common.wording import number
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.results.scores import scores_of

# Two correct fits differ by rounding and by when they stop: less than this share of the values' spread.
_SAME = 1e-4


def difference(own: Scene, library: Scene) -> Work[str]:
    """Compare the two finished models row by row, and then by their headline scores."""
    results = (yield from _results(own)), (yield from _results(library))
    sentence = _by_row(own.role, *results)
    if not _are_equal(own.role, *results):
        sentence += _left_out_of_trees(library) if _splits_raw_columns(library) else ""
        sentence += _innocent_cause(library)
    if own.offers("cluster_centers_") and library.offers("cluster_centers_"):
        sentence += _by_centre(own.model.cluster_centers_, library.model.cluster_centers_)
    ours, theirs = (yield from scores_of(own)), (yield from scores_of(library))
    for mine, other in ((mine, other) for mine in ours for other in theirs if mine.metric == other.metric):
        pair = (mine.train, other.train) if mine.test is None else (mine.test, other.test)
        if pair[0] is not None and pair[1] is not None:
            label = mine.label if mine.test is None else f"{mine.label} on the test rows"
            return f"{sentence} {label}: {number(pair[0], 4)} here, {number(pair[1], 4)} in the library."
    return sentence


def _results(scene: Scene) -> Work[Array]:
    """Return what a model says of each row, in a form that is the same for all correct fits."""
    model = scene.model
    result: Array
    if scene.role is roles.CLUSTERER:
        result = model.labels_
    elif scene.role is roles.OUTLIER_DETECTOR:
        result = model.negative_outlier_factor_ < model.offset_
    elif scene.role is roles.PROJECTOR:
        result = model.inverse_transform((yield from predicting(model, scene.prepared.X, "transform")))
    else:
        result = (yield from scene.answers("train")).predicted
        if len(scene.prepared.split.test):
            result = np.concatenate([result, (yield from scene.answers("test")).predicted])
    return result


def _splits_raw_columns(library: Scene) -> bool:
    plan = library.plan
    return plan.keeps_missing or (plan.keeps_raw_columns and plan.entry.takes_raw_columns)


def _left_out_of_trees(library: Scene) -> str:
    """Name what the library's trees do with this data, and the textbook's leave out to stay short."""
    causes = ""
    if "missing" in library.data.holds or np.isnan(library.prepared.X).any():
        causes += " The textbook's trees send missing values right; the library's learn a side at each split."
    if getattr(library.model, "categorical_features", None):
        causes += " The textbook's trees cut a category's codes as numbers; the library's group its levels."
    return causes


def _innocent_cause(library: Scene) -> str:
    """Say why code without a mistake can differ from this model, so that nobody searches for one in vain."""
    given = library.model.get_params(deep=False)
    if "n_init" in given:
        return " Correct code can differ too: another random start can end in another local optimum."
    draws_rows = given.get("bootstrap") or given.get("subsample", 1) < 1 or given.get("batch_size")
    # Boosting a regressor by weights draws the rows of each member.
    resamples = library.role is roles.REGRESSOR and library.offers("estimator_weights_")
    if draws_rows or resamples or "hidden_layer_sizes" in given:
        return " Correct code can differ too, if it draws other random numbers than the library."
    if "cv" in given:
        return " Correct code can differ too, because the library uses other folds."
    if library.offers("coef_") and "learning_rate" in given:
        return " Correct code can differ too: the library keeps its best epoch, and stops by another rule."
    if library.offers("coef_") and {"tol", "max_iter"} <= given.keys():
        return " Correct code can differ a little, because the library stops by another rule."
    return ""


def _are_equal(role: roles.Role, own: Array, library: Array) -> bool:
    if role is roles.CLUSTERER:  # Two fits can number the same clusters differently.
        return adjusted_rand_score(library, own) > 1 - 1e-12
    if role not in (roles.REGRESSOR, roles.PROJECTOR):
        return np.array_equal(own, library)
    is_near = np.abs(own - library).max() <= _SAME * np.std(library)
    return bool(is_near) or np.allclose(own, library, rtol=1e-9, atol=1e-12)


def _by_centre(own: Array, library: Array) -> str:
    """Two fits can number their centres differently, so each is compared with the nearest."""
    largest = float(pairwise_distances(own, library).min(axis=1).max())
    is_same = largest <= _SAME * float(np.abs(library).max())
    return "" if is_same else f" Its centroids are up to {number(largest)} away from the library's."


def _by_row(role: roles.Role, own: Array, library: Array) -> str:
    rows = counted(len(own), "row")
    if role is roles.CLUSTERER:
        if _are_equal(role, own, library):
            return "It finds the same clusters as the library."
        agreement = adjusted_rand_score(library, own)
        return f"Its clusters differ from the library's: the adjusted Rand index is {number(agreement)}."
    if role in (roles.REGRESSOR, roles.PROJECTOR):
        what = "predictions" if role is roles.REGRESSOR else "reconstructions"
        if _are_equal(role, own, library):
            return f"Its {what} equal the library's on all {rows}."
        largest = float(np.abs(own - library).max())
        return f"Its {what} differ from the library's by up to {number(largest)}."
    count = int((own != library).sum())
    if count:
        return f"It disagrees with the library on {count:,} of {rows}."
    return f"It agrees with the library on all {rows}."
