"""Where EM starts: from responsibilities that are drawn, or from parameters that the user gives."""

import numpy as np

from pyml._core.steps import Step, Work, as_part
from pyml._core.types import Data, Floats
from pyml.cluster._centres import kmeans_plus_plus, nearest_centres
from pyml.cluster._fast.incremental_lloyd import lloyd_run
from pyml.metrics._euclidean import SquaredDistances
from pyml.mixture._em import Components, precision_factors

STARTS = ("kmeans", "k-means++", "random", "random_from_data")
# A start need not be exact.
_KMEANS_UPDATES = 50


def first_responsibilities(X: Floats, k: int, how: str, generator: np.random.Generator) -> Work[Floats]:
    """Return responsibilities (k, rows). Except at "random", each row belongs wholly to one component."""
    if how == "random":
        drawn = generator.random((k, len(X)))
        drawn /= drawn.sum(axis=0)
        return drawn
    squares_to, weights = SquaredDistances(X), np.ones(len(X))
    if how == "random_from_data":
        centres = X[generator.choice(len(X), k, replace=False)]
    else:
        centres = yield from as_part(kmeans_plus_plus(squares_to, weights, k, generator), 0, 2)
    if how == "kmeans":
        lloyd = lloyd_run(squares_to, weights, centres)
        for _ in lloyd.stages(_KMEANS_UPDATES, 0.0):
            yield Step(0.5)
        centres = lloyd.centres
    shares: Floats = (nearest_centres(squares_to(centres)) == np.arange(k)[:, None]).astype(np.float64)
    return shares


def with_given_parts(start: Components, weights: Data, means: Data, precisions: Data) -> Components:
    """Replace each part of a start that is given."""
    if weights is not None:
        weights = _shaped_like(start.weights, weights, "weights_init")
        if weights.min() < 0 or not np.isclose(weights.sum(), 1):
            raise ValueError(
                f"weights_init must hold probabilities that sum to 1, but is {weights.tolist()}."
            )
        start = start._replace(weights=weights / weights.sum())
    if means is not None:
        start = start._replace(means=_shaped_like(start.means, means, "means_init"))
    if precisions is not None:
        precisions = _shaped_like(start.covariances, precisions, "precisions_init")
        try:
            covariances = _inverted(precisions, start.kind)
            return start._replace(covariances=covariances, factors=precision_factors(covariances, start.kind))
        except np.linalg.LinAlgError:
            raise ValueError("precisions_init must be symmetric and positive definite.") from None
    return start


def _inverted(precisions: Floats, kind: str) -> Floats:
    if kind in ("full", "tied") and np.allclose(precisions, precisions.swapaxes(-1, -2)):
        return np.linalg.inv(precisions).astype(np.float64)
    if kind in ("diag", "spherical") and precisions.min() > 0:
        return 1 / precisions
    raise np.linalg.LinAlgError


def _shaped_like(usual: Floats, given: Data, name: str) -> Floats:
    refusal = ValueError(f"{name} must be an array of finite numbers with the shape {usual.shape}.")
    try:
        values = np.array(given, dtype=np.float64)
    except (TypeError, ValueError):
        raise refusal from None
    if values.shape != usual.shape or not np.isfinite(values).all():
        raise refusal
    return values
