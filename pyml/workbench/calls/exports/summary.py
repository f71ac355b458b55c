"""A result in plain sentences, for a reader who did not make the model."""

from collections.abc import Mapping

import numpy as np

from pyml._core.steps import Work
from pyml._core.wording import counted, listed
from pyml.workbench.calls.exports.findings import Findings
from pyml.workbench.calls.in_use import in_use
from pyml.workbench.catalog.roles import CLUSTERER, NOISE, PROJECTOR
from pyml.workbench.common.wording import number, percent
from pyml.workbench.results.fitted_state import Answers, Scene
from pyml.workbench.results.intervals import Interval
from pyml.workbench.results.metrics import OF_SCORES, in_a_sentence
from pyml.workbench.results.scores import Score
from pyml.workbench.views.diagnose.held_out import held_out_rows
from pyml.workbench.views.explain.importance import Importances

_MOST_IMPORTANT = 3
# A column counts if its effect is this many deviations of the shuffles, and this share of the largest effect.
_DEVIATIONS, _SHARE_OF_LARGEST = 2, 0.05
_CLEAR_SILHOUETTE, _WEAK_SILHOUETTE = 0.5, 0.25


def summary_of(findings: Findings, importances: Importances | None) -> Work[dict[str, str]]:
    """Return a paragraph for each heading that applies."""
    scene = findings.scene
    if scene.plan.task == "unsupervised":
        parts = {"What it does": _unsupervised_task(scene), "What it found": _unsupervised_result(findings)}
    else:
        answers, _ = yield from scene.held_out_answers()
        parts = {
            "What it predicts": _supervised_task(scene),
            "How good it is": _against_baseline(scene, findings.scores[0], findings.intervals),
            "In practice": _in_practice(findings, answers),
            "What was added to the model": " ".join(said.message for said in (yield from in_use(scene))),
            "What matters most": _most_important(importances) if importances else "",
        }
    return {heading: text for heading, text in parts.items() if text}


def _inputs(scene: Scene) -> str:
    columns = scene.plan.features.columns
    return f"{counted(len(columns), 'feature')} ({listed(columns)})"


def _supervised_task(scene: Scene) -> str:
    data, split = scene.data, scene.prepared.split
    classes = f" ({listed(data.class_names)})" if scene.plan.task == "classification" else ""
    tested = (
        f"was tested on {counted(len(split.test), 'other example')}"
        if len(split.test)
        else "was not tested on other examples"
    )
    return (
        f"The model predicts {data.target}{classes} from {_inputs(scene)}. "
        f"It learned from {counted(len(split.train), 'example')}, and {tested}."
    )


def _against_baseline(scene: Scene, main: Score, intervals: Mapping[str, Interval]) -> str:
    value, part = (main.train, "training") if main.test is None else (main.test, "test")
    if value is None:
        return ""
    text = f"On the {part} examples, its {in_a_sentence(main.metric)} is {number(value)}"
    if interval := intervals.get(main.metric):
        text += f" (95% interval: {number(interval.low)} to {number(interval.high)})"
    if main.baseline is not None:
        habit = "the mean" if scene.plan.task == "regression" else "the most common class"
        rival = "guessing" if main.metric in OF_SCORES else f"always answering {habit}"
        text += f", against {number(round(main.baseline, 3))} for {rival}"
    return f"{text}. {main.label} is {main.help[0].lower()}{main.help[1:]}"


def _in_practice(findings: Findings, answers: Answers) -> str:
    scene = findings.scene
    rows, positive = held_out_rows(scene, len(answers.rows)), scene.plan.goal.positive
    if scene.plan.task == "regression":
        error = number(float(np.abs(answers.actual - answers.predicted).mean()))
        mean = number(float(answers.actual.mean()))
        typical = f"The mean {scene.data.target} of the {rows} is {mean}."
        return f"{typical} On average, a prediction is wrong by {error}."
    if positive is None:
        right = int((answers.actual == answers.predicted).sum())
        return f"It gives the correct class for {right:,} of the {rows}."
    is_positive, is_called = answers.actual == positive, answers.predicted == positive
    name, hits = f"“{scene.data.class_names[positive]}”", int((is_positive & is_called).sum())
    facts = f"Of the {rows}, {is_positive.sum():,} ({percent(is_positive.mean())}) are {name}."
    if not is_called.any():
        return f"{facts} The model predicts {name} for none of the examples."
    return (
        f"{facts} The model predicts {name} for {counted(int(is_called.sum()), 'example')}, and is right for "
        f"{hits:,} of them ({percent(hits / is_called.sum())}). It misses {is_positive.sum() - hits:,}."
    )


def _most_important(found: Importances) -> str:
    counts = found.means > np.maximum(_DEVIATIONS * found.deviations, _SHARE_OF_LARGEST * abs(found.means[0]))
    names = [name for name, is_clear in zip(found.columns, counts, strict=True) if is_clear][:_MOST_IMPORTANT]
    if not names:
        return "No single feature clearly changes the score."
    order = names[0] + (f", and then on {listed(names[1:])}" if names[1:] else "")
    return f"The model relies most on {order}. This does not show what causes what."


def _unsupervised_task(scene: Scene) -> str:
    rows = counted(len(scene.prepared.X), "example")
    if scene.role is CLUSTERER:
        return f"The model groups {rows} into clusters of similar examples, by {_inputs(scene)}."
    if scene.role is PROJECTOR:
        return f"The model describes each of {rows} by a few components, in place of {_inputs(scene)}."
    return f"The model looks for unusual examples among {rows}, by {_inputs(scene)}."


def _unsupervised_result(findings: Findings) -> str:
    scene, scores = findings.scene, findings.values("train")
    if scene.role is CLUSTERER:
        return " ".join(filter(None, [_cluster_sizes(scene), _separation(scores.get("silhouette"))]))
    if scene.role is PROJECTOR:
        components = counted(len(scene.model.get_feature_names_out()), "component")
        kept = scores.get("explained_variance")
        return "" if kept is None else f"With {components}, it keeps {percent(kept)} of the variance."
    return f"It flags {counted(int(scores['outliers']), 'example')} as unusual."


def _cluster_sizes(scene: Scene) -> str:
    labels = scene.model.labels_
    sizes = sorted(np.unique(labels[labels != NOISE], return_counts=True)[1].tolist(), reverse=True)
    n_noise = int((labels == NOISE).sum())
    noise = f" It leaves {counted(n_noise, 'example')} in no cluster." if n_noise else ""
    if not sizes:
        return "It found no cluster."
    described = listed([f"{size:,}" for size in sizes])
    return f"It found {counted(len(sizes), 'cluster')}, of {described} examples.{noise}"


def _separation(silhouette: float | None) -> str:
    if silhouette is None:
        return ""
    verdict = "are well separated" if silhouette > _CLEAR_SILHOUETTE else "are only weakly separated"
    verdict = verdict if silhouette > _WEAK_SILHOUETTE else "overlap much, and may not be real groups"
    return f"They {verdict}: the silhouette is {number(silhouette, 2)}, where 1 is the best possible."
