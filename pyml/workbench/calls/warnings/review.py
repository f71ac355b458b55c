"""Every warning about a result. The page asks after the fit, so that the picture never waits for these."""

from collections.abc import Mapping

from pyml._core.steps import Work, within
from pyml.workbench.calls.warnings.baseline import no_better_than_baseline
from pyml.workbench.calls.warnings.duplicates import duplicates
from pyml.workbench.calls.warnings.identifiers import id_columns
from pyml.workbench.calls.warnings.leak import leaks
from pyml.workbench.calls.warnings.overfit import overfit
from pyml.workbench.calls.warnings.sizes import imbalance, small_test_set
from pyml.workbench.calls.warnings.uncertainty import extrapolation, uncertainty
from pyml.workbench.calls.warnings.weak_clusters import weak_clusters
from pyml.workbench.common.cache import Cache
from pyml.workbench.common.errors import Notice, noting_warnings
from pyml.workbench.results.fitted_state import Scene, finished_scene

_about_data: Cache[list[Notice]] = Cache(16)


def review(settings: Mapping[str, str]) -> Work[list[Notice]]:
    scene = yield from within(finished_scene(settings), 0, 0.1)
    return (yield from within(warnings_on(scene), 0.1, 1))


def warnings_on(scene: Scene) -> Work[list[Notice]]:
    """Return the warnings, the gravest first. A solver's own are in `scene.experiment.warnings`."""
    # What the trial fits warn of is not about the user's model.
    return scene.remember("warnings", lambda: noting_warnings(_reviewing(scene), []))


def _reviewing(scene: Scene) -> Work[list[Notice]]:
    plan, data, split = scene.plan, scene.data, scene.prepared.split
    if plan.task == "unsupervised":
        return [*(yield from weak_clusters(scene)), *id_columns(plan)]
    split_key = plan.settings.fingerprint(only=["data", "split", "seed"])
    leaking = _about_data.get(data.key, lambda: leaks(plan))
    repeating = _about_data.get((data.key, split_key), lambda: duplicates(plan, split))
    return [
        *scene.post.unmet,
        *(yield from within(extrapolation(scene), 0, 0)),
        *(yield from within(leaking, 0, 0.4)),
        *(yield from within(repeating, 0.4, 0.5)),
        *(yield from within(no_better_than_baseline(scene), 0.5, 0.55)),
        *(yield from within(overfit(scene), 0.55, 1)),
        *(yield from within(uncertainty(scene), 1, 1)),
        *imbalance(plan),
        *small_test_set(plan, split),
        *id_columns(plan),
    ]
