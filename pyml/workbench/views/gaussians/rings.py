"""The distributions on the main picture, and their shares of the place under the pointer."""

import numpy as np

from pyml._core.types import Floats, Indices
from pyml._core.wording import listed
from pyml.workbench.common.wording import number, percent
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.results.picture_types import Key, Layer
from pyml.workbench.results.plot_plane import Plane
from pyml.workbench.views.gaussians import (
    covariance_type,
    groups_of,
    has_class_gaussians,
    has_gaussians,
    is_mixture,
)
from pyml.workbench.views.shared.ellipses import ellipses
from pyml.workbench.views.shared.registry import Overlay, Probe, overlay, probe

_MOST_NAMED = 3
_FORMS = {
    "full": "Each has its own covariance, so the boundaries curve.",
    "tied": "All share one covariance, so the boundaries are straight.",
    "diag": "A diagonal covariance has no correlations between features.",
    "spherical": "A spherical covariance has the same variance in every direction.",
}


def placed_ellipses(
    scene: Scene, plane: Plane, means: Floats, covariances: Floats, tones: Indices
) -> tuple[list[Layer], str]:
    """Return what `ellipses` does, unless the distributions have no place on this picture."""
    # Components have lost what the columns held beside them, so they name no one place among columns.
    is_reduced = plane.mode != "pca" and scene.plan.settings.optional_count("prep.pca")
    return ([], "") if is_reduced else ellipses(plane, means, covariances, tones)


@overlay(has_gaussians)
def rings(scene: Scene, plane: Plane) -> Overlay:
    _, means, covariances = scene.model._gaussians()
    layers, words = placed_ellipses(scene, plane, means, covariances, groups_of(scene)[0])
    is_start = scene.moment is not None and scene.moment.kind == "start"
    return Overlay(
        over=layers,
        legend=[Key("Mean" if is_mixture(scene) else "Class mean", "muted", "centre")] if layers else [],
        caption=f"{words}. {_FORMS[covariance_type(scene)]}" if layers else "",
        tones=np.full(len(scene.prepared.X), -1) if is_start else None,
    )


@probe(is_mixture)
def responsibilities_here(scene: Scene, plane: Plane, x: float, y: float) -> Probe:
    [shares] = scene.model.predict_proba(plane.inputs_at(np.array([x]), np.array([y])))
    largest = np.argsort(-shares, kind="stable")[:_MOST_NAMED]
    parts = [f"cluster {index + 1} has {percent(shares[index], places=1)}" for index in largest]
    return Probe(f"Of the responsibility for this point, {listed(parts)}.")


@probe(has_class_gaussians)
def distances_here(scene: Scene, plane: Plane, x: float, y: float) -> Probe:
    model, X = scene.model, plane.inputs_at(np.array([x]), np.array([y]))
    [distances], names = model._distances(X), groups_of(scene)[1]
    likeliest = np.argsort(-model.predict_log_proba(X)[0], kind="stable")[:_MOST_NAMED]
    parts = [f"{names[c]} {number(distances[c])} (prior {number(model.priors_[c], 2)})" for c in likeliest]
    return Probe(f"Mahalanobis distance from each mean, in standard deviations: {listed(parts)}.")
