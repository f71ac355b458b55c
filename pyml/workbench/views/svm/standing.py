"""How each training row stands to the margin of the machine that it is worst off in."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from pyml._core.steps import Step, Work
from pyml._core.types import Array, Floats, Indices
from pyml._math.linalg import row_blocks
from pyml.workbench.results.fitted_state import Scene


@dataclass(frozen=True)
class Standing:
    """For some `positions` in `prepared.X`: the class (as a tone), y·f(x) and α."""

    positions: Indices
    tones: Indices
    margins: Floats
    alphas: Floats


def trained_leads(model: Any, X: Array) -> Floats:
    """Return the model's leads (rows, classes, classes), with ∞ for machines whose turn has not come."""
    leads: Floats = model._leads(X)
    first, second = (side[model.n_iter_ == 0] for side in np.triu_indices(len(model.classes_), 1))
    leads[:, first, second] = leads[:, second, first] = np.inf
    return leads


def standing(scene: Scene, *, finished: bool = False) -> Work[Standing]:
    """Return the standing of the shown rows at the timeline's step, or in the `finished` model."""
    model = scene.experiment.model if finished else scene.model
    name = ("standing", model is scene.experiment.model)
    return scene.remember(name, lambda: _measuring(scene, model), by_step=not name[1])


def _measuring(scene: Scene, model: Any) -> Work[Standing]:
    positions, X, n_classes = scene.shown_fitted, scene.prepared.X, len(model.classes_)
    tones = scene.data.codes[scene.prepared.rows[positions]]
    own = np.searchsorted(scene.data.codes_of(model.classes_), tones)
    leads = np.empty((len(positions), n_classes))
    for block in row_blocks(len(positions), n_classes**2 + len(model.support_)):
        every = trained_leads(model, X[positions[block]])
        leads[block] = every[np.arange(len(every)), own[block]]
        yield Step(block.stop / len(positions))
    margins, rivals = leads.min(axis=1), leads.argmin(axis=1)
    alphas = np.zeros((n_classes - 1, len(X)))
    alphas[:, model.support_] = np.abs(model.dual_coef_)
    met = np.isfinite(margins)
    # A row has a coefficient against each class but its own.
    against = (rivals - (rivals > own))[met]
    return Standing(positions[met], tones[met], margins[met], alphas[against, positions[met]])
