"""Bayes' rule, filled in for the place under the pointer."""

import math

import numpy as np

from pyml._core.wording import counted
from pyml.workbench.common.wording import number
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.results.plot_plane import Plane
from pyml.workbench.views.bayes import has_bell_curves
from pyml.workbench.views.bayes.curves import log_factors
from pyml.workbench.views.shared.feature_names import column_names
from pyml.workbench.views.shared.registry import Probe, probe

_MOST_FACTORS = 4
_MOST_CLASSES = 3
# Beyond e to this power, a product is not a floating-point number.
_LARGEST_POWER = 700


@probe(has_bell_curves)
def product_here(scene: Scene, plane: Plane, x: float, y: float) -> Probe:
    model, X = scene.model, plane.inputs_at(np.array([x]), np.array([y]))
    logs, joint = log_factors(model, X), model.predict_joint_log_proba(X)[0]
    names, tones = column_names(scene), scene.data.codes_of(model.classes_)
    shown = list(range(len(names)))
    if len(names) > _MOST_FACTORS:
        shown = [names.index(name) for name in plane.columns if name in names]
    labels = ["prior", *(f"p({names[column]})" for column in shown)]
    if rest := len(names) - len(shown):
        labels.append(f"p({counted(rest, 'other feature' if shown else 'feature')})")
    lines = []
    for code in np.argsort(-joint, kind="stable")[:_MOST_CLASSES]:
        factors = [*logs[code, shown], *([np.delete(logs[code], shown).sum()] if rest else [])]
        product = " × ".join([number(model.class_prior_[code]), *map(_from_log, factors)])
        lines.append(f"{scene.data.class_names[tones[code]]}: {product} = {_from_log(joint[code])}")
    total = _from_log(np.logaddexp.reduce(joint))
    return Probe(f"By {' × '.join(labels)}, {'; '.join(lines)}. Divide by the sum over classes, {total}.")


def _from_log(log: float) -> str:
    is_plain = abs(log) < _LARGEST_POWER or log == -math.inf
    return number(math.exp(log)) if is_plain else f"exp({number(log, 4)})"
