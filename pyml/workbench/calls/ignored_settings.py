"""Settings that have no effect. None of them stops a fit, so each gets a notice instead of an error."""

from collections.abc import Collection, Iterator, Mapping
from difflib import get_close_matches

from pyml._core.steps import Work
from pyml.workbench.catalog import MODELS
from pyml.workbench.catalog.data import (
    BINS,
    CATEGORIES,
    DATA_KEYS,
    DEGREE,
    FOLDS,
    GENERATOR_CONTROLS,
    MISSING,
    SCALE,
    SHARED_CONTROLS,
    TEXT,
    WORDS,
)
from pyml.workbench.catalog.page import CLASS_KEYS, COLUMN_KEYS, PAGE_KEYS, PARTS, TABS
from pyml.workbench.common.errors import Cure, Notice
from pyml.workbench.common.link_settings import SHOWING
from pyml.workbench.common.wording import shortened
from pyml.workbench.fitting.goal import CALIBRATE, FALSE_ALARM, INTERVAL, MISS, THRESHOLD
from pyml.workbench.fitting.plan import Plan
from pyml.workbench.fitting.target_scale import TARGET_SCALE
from pyml.workbench.results.fitted_state import Scene, finished_scene
from pyml.workbench.results.metrics import METRICS
from pyml.workbench.results.segment_names import SEGMENT_NAMES
from pyml.workbench.views.shared.feature_names import column_names
from pyml.workbench.views.shared.registry import every_kind, offers

_KIND = "ignored_setting"
_MOST_LETTERS = 40
_MOST_NOTICES = 5
# Each of these keys chooses a part of the model for one side picture.
_PICTURE_OF = {
    "view.component": "loadings",
    "view.layer": "units",
    "view.weight_x": "contours",
    "view.weight_y": "contours",
}


def ignored_in_link(settings: Mapping[str, str]) -> Work[list[Notice]]:
    """Return a notice for each key or value that arranges the page and that the page does not know."""
    scene = yield from finished_scene(settings)
    notices = list(_unknown_parts(settings.get("hide", "")))
    for key, text in settings.items():
        if key.partition(".")[0] not in SHOWING:
            continue
        if key not in PAGE_KEYS:
            notices.append(_notice(f"There is no setting {_named(key, PAGE_KEYS)}", key))
        elif text and (known := _values_of(key, text, scene)) is not None and text not in known:
            notices.append(_notice(f"{key} cannot be {_named(text, known)}", key))
    return notices[:_MOST_NOTICES]


def ignored_in_command(plan: Plan, *, cross_validates: bool = False) -> list[Notice]:
    """Return a notice for each setting that cannot change the model or its scores.

    The page keeps some of these on purpose, as it does gamma while the kernel is linear.
    """
    reasons = {key: _why_unused(key, plan) for key in plan.settings.given}
    if cross_validates:
        reasons.pop(FOLDS.key, None)
    return [Notice(_KIND, f"{key} has no effect: {reason}.") for key, reason in reasons.items() if reason]


def _why_unused(key: str, plan: Plan) -> str:
    shared = {control.key: control for control in SHARED_CONTROLS}
    not_for_task = f"it does not apply to {plan.task} models"
    if key in (THRESHOLD, FALSE_ALARM, MISS, CALIBRATE, INTERVAL) and plan.task == "unsupervised":
        return not_for_task
    if key in (FALSE_ALARM, MISS) and plan.goal.threshold is None:
        return f"the model keeps its own threshold. For the cheapest one, set {THRESHOLD}=best"
    if key == TARGET_SCALE and plan.task != "regression":
        return not_for_task
    if key == FOLDS.key and (plan.goal.learns_decisions or plan.goal.coverage):
        return ""
    if key == SEGMENT_NAMES:
        return "" if plan.task == "unsupervised" else not_for_task
    if key == "view.threshold":
        return f"it changes only what the web page shows. For the predictions, set {THRESHOLD}"
    if key.partition(".")[0] in SHOWING or key == FOLDS.key:
        return "it changes only what the web page shows, and not the model, its scores or its predictions"
    if key in ("data.points", *(control.key for control in GENERATOR_CONTROLS)):
        return "it is for generated or drawn data, and not for a file"
    if key in shared and plan.task not in shared[key].tasks:
        return not_for_task
    if key in (TEXT.key, WORDS.key) and "text" not in plan.features.kinds.values():
        return "the model gets no text column"
    if key == WORDS.key and plan.embeds_text:
        return "sentence vectors have no vocabulary to limit"
    if key in (SCALE.key, DEGREE.key, "prep.pca") and plan.entry.bins_numbers:
        return f"{plan.entry.name} cuts each number into ranges"
    if key == CATEGORIES.key and not any(choice.entry.plain_class for choice in plan.model.with_members()):
        return "only naive Bayes has that choice"
    if key == MISSING.key and MISSING not in plan.entry.controls:
        return "only trees and forests have that choice"
    if key == BINS.key and not plan.entry.bins_numbers:
        return f"{plan.entry.name} takes numbers as they are"
    for choice in plan.model.with_members():
        left_out = choice.entry.estimator_class(plan.task)._defaults().keys() - choice.arguments.keys()
        for control in choice.entry.controls:
            if key == choice.prefix + control.key and control.key in left_out:
                needs = [f"{other} is {' or '.join(values)}" for other, values in control.when.items()]
                is_other_task = plan.task not in control.tasks
                return not_for_task if is_other_task else f"it applies only if {' and '.join(needs)}"
    return ""


def _unknown_parts(hide: str) -> Iterator[Notice]:
    names = [name.strip() for name in hide.split(",") if name.strip()]
    known = [*PARTS, *TABS, *_control_keys(), *DATA_KEYS, *PAGE_KEYS]
    for name in dict.fromkeys(names):
        if not _is_among(name, known):
            others = ",".join(other for other in names if other != name)
            yield _notice(f"The link hides an unknown name, {_named(name, known)}", "hide", others or None)


def _values_of(key: str, text: str, scene: Scene) -> Collection[str] | None:
    """Return what a key may be, or None if it is free or is checked where it is used.

    A value that suits another model is accepted, because the page keeps it for when that model returns.
    """
    if key in CLASS_KEYS:
        return scene.data.class_names if scene.data.task == "classification" else []
    if key in COLUMN_KEYS:
        return scene.data.whole.columns
    if key in _PICTURE_OF:
        return _parts_of_model(key, scene) if offers(scene, ["side"], _PICTURE_OF[key]) else None
    if key == "view.cell":
        codes = [str(code) for code in range(len(scene.data.class_names))]
        cell = text.split(",")
        return [text] if len(cell) == 2 and set(cell) <= set(codes) else []
    if key == "view.picture":
        return [text] if offers(scene, ["side"], text) else every_kind("side")
    if key in ("tune.x", "tune.y"):
        return [text] if _is_among(text, _control_keys()) else _control_keys()
    fixed: dict[str, Collection[str]] = {
        "view.tab": TABS,
        "view.explore": ("columns", "pairs"),
        **dict.fromkeys(("embed", "present"), ("1", "true", "0", "false")),
        "compare.metric": METRICS,
        "tune.metric": METRICS,
    }
    return fixed.get(key)


def _parts_of_model(key: str, scene: Scene) -> list[str]:
    """Name the model's components, hidden layers or weights."""
    if key == "view.component":
        return [str(number) for number in range(1, scene.model.n_components_ + 1)]
    if key == "view.layer":
        return [str(number) for number in range(1, len(scene.model.coefs_))]
    return column_names(scene)


def _control_keys() -> list[str]:
    of_models = (control for entry in MODELS.values() for control in entry.controls)
    return [control.key for control in (*of_models, *GENERATOR_CONTROLS, *SHARED_CONTROLS)]


def _is_among(key: str, known: Collection[str]) -> bool:
    """A member's setting, such as `members.0.max_depth`, is known if its slot and its own name are."""
    slot, *rest = key.split(".")
    return key in known or (len(rest) == 2 and slot in known and rest[0].isdecimal() and rest[1] in known)


def _named(text: str, known: Collection[str]) -> str:
    short = shortened(text, _MOST_LETTERS)
    close = get_close_matches(short, known, n=1)
    return f"{short!r}, so the page ignores it." + (f" Did you mean {close[0]!r}?" if close else "")


def _notice(message: str, key: str, mended: str | None = None) -> Notice:
    return Notice(_KIND, message, cures=(Cure("Remove it", {key: mended}),))
