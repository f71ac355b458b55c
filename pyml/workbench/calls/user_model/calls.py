"""The call that fills the workspace from a user's code, as `run` does from the library's model."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from pyml._core.steps import Work
from pyml._core.wording import listed
from pyml.base import is_estimator
from pyml.workbench.calls.user_model.difference import difference
from pyml.workbench.calls.user_model.marks import marks
from pyml.workbench.calls.user_model.questions import (
    Answer,
    RemoteModel,
    SandboxQuestion,
    Unanswered,
    WrongAnswer,
)
from pyml.workbench.calls.user_model.stand_ins import stand_in, state_of, training_classes
from pyml.workbench.calls.workspace import MainPicture, Run, Timeline, run
from pyml.workbench.common.cache import Cache
from pyml.workbench.common.errors import Cure, Refusal, noting_warnings
from pyml.workbench.fitting.build_model import build_model
from pyml.workbench.fitting.goal import CALIBRATE, INTERVAL, THRESHOLD, Goal, goal_for
from pyml.workbench.results.class_tones import in_class_tones
from pyml.workbench.results.fitted_state import Scene, scene_for
from pyml.workbench.results.scores import scores_of
from pyml.workbench.views.main_picture.plot import main_picture

MAX_ROWS = 20_000
MAX_CELLS = 1_000_000

_library_runs: Cache[Run] = Cache(2)


@dataclass(frozen=True)
class CodeResult:
    """`line` is that of the step's `yield`. `difference` compares the finished model with the library's.

    `unused` names the settings that have no effect on this code.
    """

    run: Run
    line: int | None
    difference: str
    unused: str


@dataclass(frozen=True)
class CodeProgress:
    """One of: the next question for the sandbox, the result, or what is wrong with the code's answers."""

    question: SandboxQuestion | None = None
    result: CodeResult | None = None
    fault: str | None = None


def run_user_model(settings: Mapping[str, str], fit: str, answers: Mapping[str, str]) -> Work[CodeProgress]:
    """`fit` is a name for this one fit of the code, and `answers` holds the sandbox's so far, as JSON."""
    try:
        return CodeProgress(result=(yield from noting_warnings(_result(settings, fit, answers), [])))
    except Unanswered as unanswered:
        return CodeProgress(question=unanswered.question)
    except WrongAnswer as wrong:
        return CodeProgress(fault=str(wrong))


def _result(settings: Mapping[str, str], fit: str, answers: Mapping[str, str]) -> Work[CodeResult]:
    # What follows the fit is learned from folds of the library's model, so both sides go without it.
    left_out = ("view.step", THRESHOLD, CALIBRATE, INTERVAL)
    at_end = {key: text for key, text in settings.items() if key not in left_out}
    shown = yield from _library_runs.get(tuple(sorted(at_end.items())), lambda: run(at_end))
    library = yield from scene_for(at_end)
    _check_size(library)
    fitted = RemoteModel(answers).fit(**_task(library))
    count = fitted.count("steps")
    asked = library.plan.settings.changed(settings)
    step = asked.optional_count("view.step")
    remote = RemoteModel(answers, step if step and step < count else None)

    def scene(remote: RemoteModel, to_draw: bool = False) -> Scene:
        # The id keeps its cached results apart from the library's, and from those of other fits and steps.
        entry = replace(library.plan.entry, id=repr((fit, remote.step, to_draw)), name="Your code")
        plan, model = replace(library.plan, entry=entry), stand_in(remote, library, to_draw=to_draw)
        return Scene(plan, replace(library.experiment, plan=plan, model=model, last=None), None)

    compared = yield from difference(scene(RemoteModel(answers)), library)
    unused = _unused_goal(goal_for(asked, library.data, library.plan.task)) + _ignored(library, fitted)
    state = state_of(remote, library)
    own = replace(
        shown,
        scores=(yield from scores_of(scene(remote))),
        main=shown.main and (yield from _picture(scene(remote, to_draw=True), shown.main)),
        timeline=Timeline(count, remote.step or count, state.text("sentence")) if count else None,
        notices=[],
        views=[],
    )
    return CodeResult(own, state.count("line") or None, compared, " ".join(unused))


def _task(library: Scene) -> dict[str, Any]:
    """Return the arguments of `fit` in sandbox/user_model.py. The page adds the source."""
    plan, prepared, model = library.plan, library.prepared, build_model(library.plan)
    y = prepared.y
    if plan.task == "classification":
        y = np.searchsorted(training_classes(library), plan.data.codes[prepared.rows])
        y[len(prepared.split.train) :] = -1
    # Where the library's default is None, it stands for a value that only the library knows.
    arguments = {
        name: value
        for name, value in _described(model)["arguments"].items()
        if value is not None or name in plan.model.arguments
    }
    return {
        "name": type(model).__name__,
        "arguments": arguments,
        "X": prepared.X,
        "y": None if y is None else y.tolist(),
        "seed": plan.seed,
    }


def _described(value: Any) -> Any:
    """Return an argument in a form that JSON keeps."""
    if is_estimator(value):
        arguments = {name: _described(item) for name, item in value.get_params(deep=False).items()}
        return {"estimator": [type(value).__module__, type(value).__name__], "arguments": arguments}
    if isinstance(value, list | tuple):
        items = [_described(item) for item in value]
        return {"tuple": items} if isinstance(value, tuple) else items
    return value


def _picture(scene: Scene, library: MainPicture) -> Work[MainPicture]:
    plane = yield from scene.plane()
    plot = yield from main_picture(scene, plane)
    added = yield from marks(scene, plane)
    plot = replace(plot, layers=[*plot.layers, *added.over], legend=[*plot.legend, *added.legend])
    return replace(library, plot=in_class_tones(scene.data, plot))


def _unused_goal(goal: Goal) -> list[str]:
    """Name what the goal asks for that a user's code does not get."""
    asked = {
        "the threshold": goal.threshold is not None,
        "calibration": goal.calibrates,
        "intervals": goal.coverage is not None,
    }
    names = [name for name, is_asked in asked.items() if is_asked]
    sentences = [f"Your code and this comparison do not use {' or '.join(names)}."] if names else []
    if goal.metric == "log_loss":
        sentences.append("The log loss is not computed for your code.")
    return sentences


def _ignored(library: Scene, fitted: Answer) -> list[str]:
    """Name the controls on screen that the user's class takes no argument for."""
    plan = library.plan
    names = [
        f"{control.label} ({key})"
        for control in plan.entry.controls_for(plan.task)
        if fitted.lists("ignored", key := getattr(control, "argument", control.key))
        and (key in plan.model.arguments or plan.model.members.get(key))
    ]
    return [f"This code has no argument for {listed(names)}."] if names else []


def _check_size(library: Scene) -> None:
    n_rows, width = len(library.data.table), library.prepared.X.shape[1]
    most = min(MAX_ROWS, MAX_CELLS // max(width, 1))
    if n_rows > most:
        size = min(most, 2000)
        raise Refusal(
            f"Your code can run on {most:,} rows of this data, which has {n_rows:,}.",
            Cure(f"Use a sample of {size:,} rows", {"data.sample": str(size)}),
            prompt=True,
        )
