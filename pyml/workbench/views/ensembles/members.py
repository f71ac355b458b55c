"""An ensemble's members: each as a small picture, as a thin curve, and as a voice under the pointer."""

from functools import partial
from typing import Any

import numpy as np

from pyml._core.steps import Step, Work, as_part
from pyml._core.wording import counted
from pyml.workbench.common.wording import number
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.results.picture_types import Gallery, Key, Layer, Line, Panel
from pyml.workbench.results.plot_plane import Plane
from pyml.workbench.views.ensembles import is_committee, resamples, reweighs, stacks
from pyml.workbench.views.ensembles.judging import Trial, held_out_trial, merit_of
from pyml.workbench.views.ensembles.kinds import (
    copy_at,
    named_members,
)
from pyml.workbench.views.main_picture.plot import small_picture
from pyml.workbench.views.main_picture.surface import along_curve
from pyml.workbench.views.shared.registry import Overlay, Probe, overlay, probe, view

_MOST_PANELS = 9
_MOST_CURVES = 12


@view("members", "Members", lambda scene: resamples(scene) or reweighs(scene), rank=10)
def copies(scene: Scene) -> Work[Gallery]:
    model, plane, trial = scene.model, (yield from scene.plane()), (yield from held_out_trial(scene))
    count, panels = len(model.estimators_), list[Panel]()
    shown = range(count)[-_MOST_PANELS:]
    for index in shown:
        drawing = partial(_copy_panel, scene, plane, index, trial)
        work = scene.remember(("member", index), drawing, by_step=False, by_plane=True)
        panels.append((yield from as_part(work, len(panels), len(shown))))
    which = f"The last {len(shown)} of {count} members. " if len(shown) < count else ""
    if reweighs(scene):
        lesson = (
            "Each is weak, and concentrates on the mistakes of those before it. Its weight in the vote is α."
        )
    else:
        lesson = (
            f"Each learned from its own random sample, and is scored on {trial.name}. "
            "The model averages them."
        )
    return Gallery(
        summary=f"{counted(len(shown), 'member')}, each alone.", caption=which + lesson, panels=panels
    )


@view("members", "Members", is_committee, rank=10)
def committee(scene: Scene) -> Work[Gallery]:
    plane, trial = (yield from scene.plane()), (yield from held_out_trial(scene))
    members, panels = named_members(scene.model), list[Panel]()
    whole = "Stacked" if stacks(scene) else "Together"
    for title, member in [*members, (whole, scene.model)]:
        work = _scored_panel(scene, plane, title, member, trial)
        panels.append((yield from as_part(work, len(panels), len(members) + 1)))
    return Gallery(
        summary=f"{'; '.join(panel.title for panel in panels)}.",
        caption=f"Each member alone, and then all of them combined, scored on {trial.name}.",
        panels=panels,
    )


@overlay(resamples)
def copy_curves(scene: Scene, plane: Plane) -> Work[Overlay]:
    if plane.mode != "curve":
        return Overlay()
    count, lines = len(scene.model.estimators_), list[Layer]()
    for index in range(count)[-_MOST_CURVES:]:
        x, y = yield from along_curve(plane, scene.prepared.scale.around(copy_at(scene.model, index)))
        lines.append(Line(x, y, "muted", width=1, opacity=0.5))
    label = "Members" if len(lines) == count else f"Last {len(lines)} members"
    return Overlay(under=lines, legend=[Key(label, "muted", "line")])


@overlay(is_committee)
def committee_curves(scene: Scene, plane: Plane) -> Work[Overlay]:
    lines, keys = list[Layer](), list[Key]()
    if plane.mode == "curve":
        # Tone 0 is the blue of the training rows.
        for tone, (title, member) in enumerate(named_members(scene.model), start=1):
            x, y = yield from along_curve(plane, scene.prepared.scale.around(member))
            lines.append(Line(x, y, tone, width=1.5))
            keys.append(Key(title, tone, "line"))
    return Overlay(under=lines, legend=keys)


@probe(is_committee)
def committee_answers(scene: Scene, plane: Plane, x: float, y: float) -> Probe:
    X = plane.inputs_at(np.array([x]), np.array([y]))
    say, restored = number if scene.plan.task == "regression" else str, scene.prepared.scale.restored
    answers = [
        f"{title}: {say(restored(member.predict(X)[0]))}" for title, member in named_members(scene.model)
    ]
    return Probe(f"{'; '.join(answers)}.")


@probe(lambda scene: resamples(scene) or reweighs(scene))
def copy_answers(scene: Scene, plane: Plane, x: float, y: float) -> Work[Probe]:
    answers = []
    for answer in scene.model._answers(plane.inputs_at(np.array([x]), np.array([y]))):
        answers.append(answer[0])
        yield Step(len(answers) / len(scene.model.estimators_))
    if scene.plan.task == "regression":
        low, high = scene.prepared.scale.restored(np.array([np.min(answers), np.max(answers)]))
        return Probe(f"Members range from {number(low)} to {number(high)}.")
    votes = np.sum(answers, axis=0)
    leaders = [index for index in np.argsort(-votes, kind="stable")[:3] if votes[index]]
    return Probe(
        f"Members: {', '.join(f'{votes[one]:.0f} for {scene.model.classes_[one]}' for one in leaders)}."
    )


def _copy_panel(scene: Scene, plane: Plane, index: int, trial: Trial) -> Work[Panel]:
    member = copy_at(scene.model, index)
    if not reweighs(scene):
        return (yield from _scored_panel(scene, plane, f"#{index + 1}", member, trial))
    is_perfect = scene.model.estimator_errors_[index] == 0
    say = "no mistake" if is_perfect else f"α = {number(scene.model.estimator_weights_[index] / 2)}"
    return Panel(
        f"#{index + 1}: {say}", (yield from small_picture(scene, plane, scene.prepared.scale.around(member)))
    )


def _scored_panel(scene: Scene, plane: Plane, title: str, model: Any, trial: Trial) -> Work[Panel]:
    model = scene.prepared.scale.around(model)
    merit = yield from merit_of(scene, model, trial)
    return Panel(f"{title}: {merit}", (yield from small_picture(scene, plane, model)))
