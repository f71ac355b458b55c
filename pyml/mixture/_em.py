"""The two steps of expectation-maximisation (EM) for a mixture of Gaussians."""

from typing import NamedTuple

import numpy as np

from pyml._core.steps import Step, Work, as_part
from pyml._core.types import Floats
from pyml._math.gaussian import log_density, mean_and_covariance, precision_factor
from pyml._math.linalg import centred_columns, squared_lengths

COVARIANCE_TYPES = ("full", "tied", "diag", "spherical")
# A component that no row chooses gets this much of every row, so that it still has a mean.
_LEAST_RESPONSIBILITY = 1e-100


class Components(NamedTuple):
    """`covariances` and their precision `factors` are shaped by the `kind`, as in `GaussianMixture`."""

    kind: str
    weights: Floats
    means: Floats
    covariances: Floats
    factors: Floats

    def each(self, values: Floats) -> Floats:
        """Give each component its own matrix (k, columns, columns) or diagonal (k, columns) of `values`."""
        if self.kind == "tied":
            return np.broadcast_to(values, (len(self.means), *values.shape))
        return np.broadcast_to(values[:, None], self.means.shape) if self.kind == "spherical" else values


def parameter_count(kind: str, k: int, width: int) -> int:
    """Count the free numbers: the weights sum to 1, and a covariance matrix is symmetric."""
    triangle = width * (width + 1) // 2
    spreads = {"full": k * triangle, "tied": triangle, "diag": k * width, "spherical": k}[kind]
    return k - 1 + k * width + spreads


def expectation(X: Floats, components: Components) -> Work[tuple[Floats, Floats]]:
    """Return the responsibilities P(component | x) (k, rows), and each row's ln p(x)."""
    joint = np.empty((len(components.means), len(X)))
    for index, factor in enumerate(components.each(components.factors)):
        joint[index] = log_density(X, components.means[index], factor)
        yield Step((index + 1) / len(joint))
    with np.errstate(divide="ignore"):
        joint += np.log(components.weights)[:, None]
    peaks = joint.max(axis=0)
    shares = np.exp(joint - peaks)
    totals = shares.sum(axis=0)
    return shares / totals, peaks + np.log(totals)


def maximisation(X: Floats, responsibilities: Floats, kind: str, reg_covar: float) -> Work[Components]:
    """Fit each component to all rows, each weighted by the component's responsibility for it."""
    is_empty = responsibilities.max(axis=1, keepdims=True) < _LEAST_RESPONSIBILITY
    responsibilities = np.where(is_empty, _LEAST_RESPONSIBILITY, responsibilities)
    weights = responsibilities.sum(axis=1) / responsibilities.sum()
    moments = mean_and_covariance if kind in ("full", "tied") else _mean_and_variances
    fitted = []
    for index, own in enumerate(responsibilities):
        fitted.append((yield from as_part(moments(X, own), index, len(weights))))
    means, covariances = map(np.array, zip(*fitted, strict=True))
    if kind == "tied":
        covariances = np.einsum("k,kij->ij", weights, covariances)
    elif kind == "spherical":
        covariances = covariances.mean(axis=1)
    covariances += reg_covar * (np.eye(X.shape[1]) if kind in ("full", "tied") else 1)
    try:
        return Components(kind, weights, means, covariances, precision_factors(covariances, kind))
    except np.linalg.LinAlgError:
        raise ValueError(
            "A component has no variance in some direction, so its density is infinite. "
            "Raise reg_covar, or lower n_components, or scale the columns."
        ) from None


def precision_factors(covariances: Floats, kind: str) -> Floats:
    if kind == "full":
        return np.array([precision_factor(covariance) for covariance in covariances])
    if kind == "tied":
        return precision_factor(covariances)
    if covariances.min() <= 0:
        raise np.linalg.LinAlgError
    return covariances**-0.5


def _mean_and_variances(X: Floats, weights: Floats) -> Work[tuple[Floats, Floats]]:
    columns, mean = centred_columns(X, weights=weights, centre=True)
    yield Step(1.0)
    return mean, squared_lengths(columns) / weights.sum()
