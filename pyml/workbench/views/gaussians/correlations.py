"""The correlations that each fitted covariance holds."""

import numpy as np

from pyml._core.types import Floats, Indices
from pyml._math.gaussian import as_correlations
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.results.picture_types import Grid
from pyml.workbench.views.gaussians import covariance_type, groups_of, has_gaussians, is_mixture, two_places
from pyml.workbench.views.shared.bars import omitted
from pyml.workbench.views.shared.feature_names import column_names
from pyml.workbench.views.shared.registry import view

_MOST_PAIRS = 12
_MOST_GROUPS = 6


def _has_correlations(scene: Scene) -> bool:
    return (
        has_gaussians(scene) and covariance_type(scene) in ("full", "tied") and scene.prepared.X.shape[1] > 1
    )


@view("correlations", "Correlations", _has_correlations, rank=45)
def correlations(scene: Scene) -> Grid:
    weights, _, covariances = scene.model._gaussians()
    group, is_tied = "cluster" if is_mixture(scene) else "class", covariance_type(scene) == "tied"
    shown = [0] if is_tied else np.sort(np.argsort(-weights, kind="stable")[:_MOST_GROUPS]).tolist()
    matrices = np.array([as_correlations(covariances[index])[0] for index in shown])
    first, second = _strongest_pairs(matrices)
    names, groups = column_names(scene), groups_of(scene)[1]
    return Grid(
        summary=f"The correlations between features within each {group}.",
        caption=f"The correlation of two features within a {group}, as the model has it. It tilts the rings."
        + omitted(len(first), len(names) * (len(names) - 1) // 2, "strongest")
        + ("" if is_tied else omitted(len(shown), len(groups), "largest groups")),
        header=["Features", *([f"Every {group}"] if is_tied else [groups[index] for index in shown])],
        rows=[
            [f"{names[i]}, {names[j]}", *map(two_places, matrices[:, i, j])]
            for i, j in zip(first, second, strict=True)
        ],
    )


def _strongest_pairs(matrices: Floats) -> tuple[Indices, Indices]:
    first, second = np.triu_indices(matrices.shape[1], 1)
    strengths = np.abs(matrices).max(axis=0)[first, second].round(9)
    strongest = np.argsort(-strengths, kind="stable")[:_MOST_PAIRS]
    return first[strongest], second[strongest]
