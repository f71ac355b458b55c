"""Self-training: the labels that it guesses round by round, against the model of the given labels alone."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from pyml._core.steps import Work, as_part
from pyml._core.types import Indices, Mask
from pyml._core.wording import counted
from pyml.base import clone, fitting
from pyml.workbench.common.wording import percent, threshold_text
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.results.picture_types import Contours, Gallery, Key, Layer, Panel, Plot, Points, Surface
from pyml.workbench.results.plot_plane import Plane
from pyml.workbench.views.ensembles import labels_itself
from pyml.workbench.views.ensembles.errors import Curve, by_step_plot
from pyml.workbench.views.ensembles.judging import accuracy_of, held_out_trial, merit_of
from pyml.workbench.views.main_picture.plot import small_picture
from pyml.workbench.views.main_picture.surface import class_surface
from pyml.workbench.views.shared.registry import Overlay, narrator, overlay, view

_GIVEN_SIZE, _GUESSED_SIZE = 1.5, 0.8
_ENDINGS = {
    "all_labeled": "Every example has a label",
    "no_change": "No further prediction is confident enough",
    "max_iter": "The limit of rounds is reached",
}


@overlay(labels_itself)
def pseudo_labels(scene: Scene, plane: Plane) -> Work[Overlay]:
    rounds, first = scene.model.labeled_iter_, (yield from _labelled_only(scene))
    surface = yield from scene.remember(
        "labelled-only surface",
        lambda: class_surface(scene, plane, first, scene.data.codes_of(first.classes_)),
        by_step=False,
        by_plane=True,
    )
    is_round = scene.moment is not None and scene.moment.kind == "round"
    marked: list[tuple[Key, Mask]] = [
        (Key("New pseudo-label", "accent", "ring"), (rounds == scene.model.n_iter_) & is_round),
        (Key("Wrong pseudo-label", "ink", "cross"), _wrong_guesses(scene, scene.model)),
    ]
    under, over = _boundary(surface), list[Layer]()
    keys = [Key("Boundary from real labels", "ink", "line")] if under else []
    for key, mask in marked:
        if len(rows := scene.prepared.rows[scene.shown_fitted[mask[scene.shown_fitted]]]):
            x, y = plane.project(rows)
            over.append(Points(x, y, key.tone, "ring" if key.mark == "ring" else "cross", sizes=0.7))
            keys.append(key)
    return Overlay(
        under=under,
        over=over,
        legend=keys,
        caption="Large points have a real label. Small coloured ones have a pseudo-label, which the model "
        "predicted.",
        sizes=np.where(rounds == 0, _GIVEN_SIZE, _GUESSED_SIZE),
        tones=_tones(scene, scene.model),
    )


@view("labelled_only", "Before and after", labels_itself, rank=10)
def before_and_after(scene: Scene) -> Work[Gallery]:
    plane, trial = (yield from scene.plane()), (yield from held_out_trial(scene))
    rounds, first = scene.model.labeled_iter_, (yield from _labelled_only(scene))
    before = Overlay(sizes=np.where(rounds == 0, _GIVEN_SIZE, _GUESSED_SIZE))
    after = replace(before, tones=_tones(scene, scene.model))
    panels = []
    for title, model, points in (
        (f"{counted(int((rounds == 0).sum()), 'real label')} only", first, before),
        (f"With {counted(int((rounds > 0).sum()), 'pseudo-label')}", scene.model, after),
    ):
        merit = yield from merit_of(scene, model, trial)
        plot = yield from small_picture(scene, plane, model, overlay=points)
        panels.append(Panel(f"{title}: {merit}", plot))
    return Gallery(
        summary=f"{'; '.join(panel.title for panel in panels)}.",
        caption=f"Both are scored on {trial.name}. Pseudo-labels help where classes form separate clusters; "
        "elsewhere an early mistake can spread.",
        panels=panels,
    )


@view("accuracy_by_round", "Rounds", labels_itself, rank=20)
def accuracy_by_round(scene: Scene) -> Work[Plot]:
    trial, finished = (yield from held_out_trial(scene)), scene.experiment.model
    n_rounds = int(finished.labeled_iter_.max())

    def scoring() -> Work[list[float]]:
        accuracies = []
        for done in range(n_rounds + 1):
            moment = yield from as_part(scene.experiment.moment(done + 1), done, n_rounds + 1)
            accuracies.append((yield from accuracy_of(moment.model if moment else finished, trial)))
        return accuracies

    accuracies = np.array((yield from scene.remember("accuracy by round", scoring, by_step=False)))
    curves = [
        Curve("Self-trained", accuracies, trial.part),
        Curve("Real labels only", np.full(n_rounds + 1, accuracies[0]), "muted", dashed=True),
    ]
    caption = (
        f"The labelling model's accuracy on {trial.name} after each round. Pseudo-labels do not always help."
    )
    now = int(scene.model.labeled_iter_.max())
    return by_step_plot(curves, "Rounds", "Accuracy", caption, now, first=0, from_zero=False)


@narrator("start", labels_itself)
def start(scene: Scene, facts: Mapping[str, Any]) -> str:
    return (
        f"The model first learns from the {counted(facts['n_labelled'], 'labelled example')} alone. That "
        f"leaves {counted(facts['n_unlabelled'], 'example')} without a label."
    )


@narrator("round", labels_itself)
def labelling_round(scene: Scene, facts: Mapping[str, Any]) -> str:
    added, bar = len(facts["rows"]), facts["threshold"]
    least = threshold_text(facts["least_confidence"], [] if bar is None else [bar])
    chosen = (
        "that it is most confident about" if bar is None else f"with a confidence above {threshold_text(bar)}"
    )
    return (
        f"Round {facts['round']} labels the {counted(added, 'example')} {chosen} (the lowest is {least}), "
        f"and refits on {facts['n_labelled'] - added:,} + {added:,} = {facts['n_labelled']:,} examples. "
        "Still unlabelled: "
        f"{facts['n_unlabelled']:,}.{_check(scene, scene.model.labeled_iter_ == facts['round'])}"
    )


@narrator("final", labels_itself)
def ending(scene: Scene, facts: Mapping[str, Any]) -> str:
    guessed = scene.model.labeled_iter_ > 0
    n_pseudo = int(guessed.sum())
    return (
        f"{_ENDINGS[facts['reason']]}, so it stops with "
        f"{counted(facts['n_labelled'] - n_pseudo, 'real label')} + {counted(n_pseudo, 'pseudo-label')} = "
        f"{counted(facts['n_labelled'], 'label')}"
        f"{', from which the final model learns' if facts['stronger'] else ''}.{_check(scene, guessed)}"
    )


def _labelled_only(scene: Scene) -> Work[Any]:
    """Return the model that self-training starts from, without repeating its rounds."""
    model = scene.experiment.model
    given = model.labeled_iter_ == 0
    X, y = scene.prepared.X[given], model.transduction_[given].astype(model.classes_.dtype)
    return scene.remember("labelled only", lambda: fitting(clone(model.estimator), X, y), by_step=False)


def _boundary(surface: Surface) -> list[Layer]:
    """Outline each class's ground. A mean over blocks of 3 × 3 cells smooths the steps of the grid."""
    tones = np.pad(np.asarray(surface.tones), 1, mode="edge")
    blocks = np.lib.stride_tricks.sliding_window_view(tones, (3, 3))[::2, ::2]
    # The last class's outline is already made of the others'.
    shares = ((blocks == tone).mean(axis=(2, 3)) for tone in np.unique(tones)[:-1])
    return [Contours(len(share), share, [0.5], line_width=1.25) for share in shares]


def _tones(scene: Scene, model: Any) -> Indices:
    """Return each fitted row's class, given or guessed, or -1."""
    tones, labelled = np.full(len(model.labeled_iter_), -1, dtype=np.intp), model.labeled_iter_ >= 0
    tones[labelled] = scene.data.codes_of(model.transduction_[labelled])
    return tones


def _wrong_guesses(scene: Scene, model: Any) -> Mask:
    """Only a row whose label was hidden, and not missing, can be checked."""
    truth = scene.data.codes[scene.prepared.rows]
    wrong: Mask = (model.labeled_iter_ > 0) & (truth >= 0) & (_tones(scene, model) != truth)
    return wrong


def _check(scene: Scene, guessed: Mask) -> str:
    known = int((guessed & (scene.data.codes[scene.prepared.rows] >= 0)).sum())
    right = known - int((guessed & _wrong_guesses(scene, scene.model)).sum())
    checked = counted(known, "pseudo-label")
    return f" The hidden labels confirm {right:,} of {checked} ({percent(right / known)})." if known else ""
