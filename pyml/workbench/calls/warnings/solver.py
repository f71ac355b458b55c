"""What the library warned of while it fitted the model, with the workspace's names and buttons."""

import re

from pyml.workbench.common.errors import Notice
from pyml.workbench.data.column_roles import leaving_out
from pyml.workbench.fitting.plain_words import Wording
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.views.shared.feature_names import column_name

_MOST_BUTTONS = 3
# A model gets an array, so it numbers the columns.
_NUMBERED = re.compile(r"(?<![\w'])x(\d+)\b")


def solver_notices(scene: Scene) -> list[Notice]:
    notices = {}
    for warning in scene.experiment.warnings:
        message, cures = Wording(scene.plan).of(warning)
        names = [_feature_name(scene, int(number)) for number in _NUMBERED.findall(message)]
        columns = [name for name in names if name in scene.plan.features.kinds]
        cures += [
            leaving_out(scene.plan.settings, [name], f"Leave out {name}") for name in columns[:_MOST_BUTTONS]
        ]
        message = _NUMBERED.sub(lambda found: _feature_name(scene, int(found[1])), message)
        notices[message] = Notice("solver", message, tuple(columns), tuple(cures))
    return list(notices.values())


def _feature_name(scene: Scene, index: int) -> str:
    # The later layers of a stack see predictions, and a warning does not say from which layer it comes.
    has_later_layers = scene.offers("estimators", "final_estimator") and any(
        key.partition(".")[0] in ("meta", "layer2") for key in scene.plan.settings.given
    )
    return f"input {index + 1}" if has_later_layers else column_name(scene, index)
