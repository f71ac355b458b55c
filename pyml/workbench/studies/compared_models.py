"""The runs of a comparison: the model on screen, pinned runs, and models chosen at their defaults.

`compare.models` lists ids, or is `suitable` for all that suit the data on screen. `compare.runs` is a JSON
list, in which each pinned run holds its model, that model's settings and its preparation. The rows and
their split are always those on screen.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from pyml._core.steps import Work
from pyml.workbench.catalog import AUTO, MODELS
from pyml.workbench.catalog.controls import Choice
from pyml.workbench.catalog.data import SHARED_CONTROLS
from pyml.workbench.common.errors import Cure, Refusal
from pyml.workbench.common.link_settings import is_about_model
from pyml.workbench.common.wording import shortened
from pyml.workbench.fitting.experiment import unfitted_pipeline
from pyml.workbench.fitting.plain_words import in_plain_words
from pyml.workbench.fitting.plan import Plan, planning, with_model
from pyml.workbench.fitting.split import split_rows
from pyml.workbench.results.picture_types import Changes
from pyml.workbench.studies.study import fitting_settings

MOST_PINNED = 20
_LABELLED = "data.labelled"


@dataclass(frozen=True)
class Contender:
    """`own` are its settings apart from the rows', and `settings` all that its fit needs.

    `removal` takes it out of the comparison. One that cannot run has a `fault`, and perhaps `cures`.
    """

    own: Mapping[str, str]
    settings: Mapping[str, str]
    key: str
    removal: Changes
    is_current: bool = False
    fault: str = ""
    cures: Sequence[Cure] = ()

    @property
    def name(self) -> str:
        return MODELS[self.own["model"]].name if self.own["model"] in MODELS else self.own["model"]

    @property
    def detail(self) -> str:
        return described(self.own)


def described(own: Mapping[str, str]) -> str:
    """List a run's settings by the labels of their controls. One that has no control keeps its key."""
    entry = MODELS.get(own["model"])
    controls = {control.key: control for control in (*SHARED_CONTROLS, *(entry.controls if entry else ()))}

    def worded(key: str, text: str) -> str:
        control = controls.get(key)
        value = dict(control.options).get(text, text) if isinstance(control, Choice) else text
        return f"{control.label if control else key} = {shortened(value, 30)}"

    return ", ".join(worded(key, text) for key, text in own.items() if key != "model")


def contenders_of(plan: Plan) -> Work[list[Contender]]:
    """Return the current run, and then the others. Runs that come to the same fit are listed once."""
    given, pinned, chosen = fitting_settings(plan), pinned_runs(plan), chosen_models(plan)
    found = [replace((yield from _contender(plan, _own(given), {})), is_current=True)]
    runs = [(run, _pinning([each for each in pinned if each != run])) for run in pinned]
    for model in chosen:
        runs.append((_own(with_model(given, model)), choosing([each for each in chosen if each != model])))
    for own, removal in runs:
        if not _does_other_task(own["model"], plan):
            found.append((yield from _contender(plan, own, removal)))
    distinct: dict[str, Contender] = {}
    for contender in found:
        first = distinct.get(contender.key, contender)
        distinct[contender.key] = replace(first, removal={**first.removal, **contender.removal})
    return list(distinct.values())


def for_other_tasks(plan: Plan) -> list[str]:
    """Name the chosen and pinned models that wait for data of their own task."""
    models = dict.fromkeys([*(run["model"] for run in pinned_runs(plan)), *chosen_models(plan)])
    return [MODELS[model].name for model in models if _does_other_task(model, plan)]


def chosen_models(plan: Plan) -> list[str]:
    if plan.settings.text("compare.models") in ("suitable", AUTO):
        return suitable_models(plan)
    chosen = list(dict.fromkeys(filter(None, plan.settings.text("compare.models").split(","))))
    if len(chosen) > len(MODELS):
        raise Refusal(
            f"compare.models lists more than the {len(MODELS)} models.", Cure("Clear it", choosing([]))
        )
    return chosen


def pinned_runs(plan: Plan) -> list[dict[str, str]]:
    runs = plan.settings.structure("compare.runs") or []
    if not (isinstance(runs, list) and len(runs) <= MOST_PINNED and all(map(_is_run, runs))):
        raise Refusal(
            f'compare.runs must list up to {MOST_PINNED} runs, such as [{{"model":"svm","C":"10"}}]. '
            "The link may be cut short.",
            Cure("Clear the pinned runs", _pinning([])),
        )
    return [_own(run) for run in runs]


def suitable_models(plan: Plan) -> list[str]:
    """Return every model for the task, but self-training only where it has unlabelled rows to use."""
    has_unlabelled = len(split_rows(plan).unlabelled) > 0
    able = [entry for entry in MODELS.values() if plan.task in entry.classes]
    return [entry.id for entry in able if has_unlabelled or not entry.takes_unlabelled]


def choosing(models: Sequence[str]) -> Changes:
    return {"compare.models": ",".join(models) or None}


def keeping(plan: Plan, current: Contender) -> Changes:
    """Return the changes that pin the current run: none, if it is listed already or the list is full."""
    pinned = pinned_runs(plan)
    return {} if current.removal or len(pinned) >= MOST_PINNED else _pinning([*pinned, current.own])


def taking(plan: Plan, contender: Contender, current: Contender) -> Changes:
    """Return the changes that put a run in the workspace, and pin the one that it replaces."""
    dropped = dict.fromkeys([*current.own, "view.picture", "tune.x", "tune.y"])
    labelled = {key: text for key, text in contender.settings.items() if key == _LABELLED}
    return {**dropped, **contender.own, **labelled, **({} if current.fault else keeping(plan, current))}


def _contender(plan: Plan, own: Mapping[str, str], removal: Changes) -> Work[Contender]:
    settings = {key: text for key, text in fitting_settings(plan).items() if not _is_own(key)} | dict(own)
    try:
        other = yield from planning(settings)
        # Self-training hides labels by default, which would give it other rows and folds than the rest.
        if other.settings.text(_LABELLED) != plan.settings.text(_LABELLED):
            other = yield from planning(settings | {_LABELLED: plan.settings.text(_LABELLED)})
        unfitted_pipeline(other)
    except ValueError as error:
        offered = error.details["cures"] if isinstance(error, Refusal) else []
        cures = [Cure(**cure) for cure in _about_rows(offered)]
        fault = str((yield from in_plain_words(error, settings)))
        return Contender(own, settings, json.dumps(own), removal, fault=fault, cures=cures)
    return Contender(own, fitting_settings(other), other.key, removal)


def _does_other_task(model: str, plan: Plan) -> bool:
    return model in MODELS and plan.task not in MODELS[model].classes


def _about_rows(cures: Any) -> list[Any]:
    """Keep the cures that change the rows, such as a sample. Others would change the wrong model."""
    return [cure for cure in cures if not any(map(_is_own, cure["changes"]))]


def _is_own(key: str) -> bool:
    return key.startswith("prep.") or is_about_model(key)


def _own(settings: Mapping[str, str]) -> dict[str, str]:
    return {key: settings[key] for key in sorted(settings) if _is_own(key)}


def _is_run(run: object) -> bool:
    return isinstance(run, dict) and "model" in run and all(isinstance(text, str) for text in run.values())


def _pinning(runs: Sequence[Mapping[str, str]]) -> Changes:
    return {"compare.runs": json.dumps(runs, separators=(",", ":")) if runs else None}
