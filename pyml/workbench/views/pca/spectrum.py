"""The leading components, whether or not the model keeps them."""

from typing import Any

from pyml._core.steps import Work, as_part
from pyml.base import clone, fitting
from pyml.workbench.common.cache import Cache
from pyml.workbench.results.fitted_state import Scene

_LEADING = 64

_spectra: Cache[Any] = Cache(2)


def leading_components(scene: Scene) -> Work[Any]:
    """Return the same model, fitted to keep at least its own components and up to 64."""
    model, X = scene.experiment.model, scene.prepared.X
    count = min(_LEADING, *X.shape)
    if model.n_components_ >= count:
        return model
    wider = clone(model).set_params(n_components=count)
    key = scene.prepared.key, repr(wider)
    return (yield from _spectra.get(key, lambda: as_part(fitting(wider, X), 0, 1)))


def variance_word(scene: Scene) -> str:
    """Without centring, what the components divide among them is not a variance."""
    return "variance" if scene.model.center else "spread about 0"
