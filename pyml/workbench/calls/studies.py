"""The calls by which the page spreads a study over its workers: plan it, run each trial, conclude."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from pyml._core.steps import Work, within
from pyml.workbench.common.cache import Cache
from pyml.workbench.common.errors import noting_warnings
from pyml.workbench.fitting.plan import planning
from pyml.workbench.results.class_tones import in_class_tones
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.results.picture_types import Key, Layer, Plot
from pyml.workbench.results.plot_plane import Plane
from pyml.workbench.studies.compare import Comparison, comparison
from pyml.workbench.studies.learning_curve import learning_study
from pyml.workbench.studies.search.leaderboard import Leaderboard, leaderboard
from pyml.workbench.studies.search.rounds import Design, designing
from pyml.workbench.studies.study import Outcome, Study, Trial, Verdict, passing_scene, trying
from pyml.workbench.studies.tune import Tuning, sweep
from pyml.workbench.views.main_picture.plot import main_kind, small_picture
from pyml.workbench.views.main_picture.slice_note import agreement_note
from pyml.workbench.views.shared.registry import Overlay, offers

StudyName: TypeAlias = Literal["compare", "tune", "learning_curve"]
Conclusion: TypeAlias = Comparison | Tuning | Plot | None

_MOST_KEYS = 12

_studies: Cache[Study] = Cache(2)
_designs: Cache[Design] = Cache(1)


@dataclass(frozen=True)
class Agenda:
    """On data that `is_large`, the page asks before it starts."""

    batches: Sequence[Sequence[Trial]]
    thumbnails: Sequence[Mapping[str, str]]
    is_large: bool


def plan_study(name: StudyName, settings: Mapping[str, str]) -> Work[Agenda]:
    study = yield from _study_for(name, settings)
    return Agenda(study.batches, study.thumbnails, study.plan.data.is_large)


def run_trial(
    settings: Mapping[str, str], fold: int, share: float, with_train: bool, validation_share: float = 1
) -> Work[Outcome]:
    return trying(settings, fold, share, with_train, validation_share)


def conclude_study(
    name: StudyName, settings: Mapping[str, str], outcomes: Sequence[Sequence[Outcome | None]]
) -> Work[Conclusion]:
    """Sum up the outcomes so far, which are laid out as the batches are."""
    study = yield from _study_for(name, settings)
    conclusion: Conclusion = study.conclude([Verdict(batch) for batch in outcomes])
    return conclusion


def search_models(
    settings: Mapping[str, str], outcomes: Sequence[Sequence[Outcome | None]]
) -> Work[Leaderboard]:
    """Advance the search for the best model. Once a round's outcomes are in, it adds the next round."""
    design = yield from _designs.get(json.dumps(settings, sort_keys=True), lambda: designing(settings))
    return leaderboard(design, [Verdict(batch) for batch in outcomes])


def thumbnail(settings: Mapping[str, str]) -> Work[Plot]:
    """Return a small main picture of the model, fitted on all the training rows."""
    scene = yield from within(passing_scene((yield from within(planning(settings), 0, 0))), 0, 0.8)
    plane = yield from within(scene.plane(), 0.8, 0.85)
    plot = yield from within(noting_warnings(_drawing_small(scene, plane), []), 0.85, 1)
    names = scene.data.class_names if scene.plan.task == "classification" else []
    keys = [Key(name, tone) for tone, name in enumerate(names)] if len(names) <= _MOST_KEYS else []
    note = yield from noting_warnings(agreement_note(scene, plane, plot.layers), [])
    return in_class_tones(scene.data, replace(plot, legend=keys, caption=note))


def _drawing_small(scene: Scene, plane: Plane) -> Work[Plot]:
    """A model that has neither a surface nor clusters would look like the bare rows without its overlay."""
    marks: list[Layer] = []
    if main_kind(scene, plane) == "scatter":
        for offer in offers(scene, ["overlay"]):
            marks += (yield from offer.result(scene, plane)).under
    return (yield from small_picture(scene, plane, scene.predictor, overlay=Overlay(under=marks)))


def _study_for(name: StudyName, settings: Mapping[str, str]) -> Work[Study]:
    def planning_study() -> Work[Study]:
        plan = yield from planning(settings)
        if name == "compare":
            return (yield from comparison(plan))
        return {"tune": sweep, "learning_curve": learning_study}[name](plan)

    return _studies.get((name, json.dumps(settings, sort_keys=True)), planning_study)
