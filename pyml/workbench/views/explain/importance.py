"""How far the held-out score falls when each of the original columns is shuffled."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from pyml._core.meta_estimators import by_class
from pyml._core.steps import Work
from pyml._core.types import Array, Data, Floats, Indices
from pyml.metrics._scorers import Scorer
from pyml.workbench.common.errors import Refusal
from pyml.workbench.common.wording import number
from pyml.workbench.fitting.plan import Plan
from pyml.workbench.results.fitted_state import Answers, Scene, shown_rows
from pyml.workbench.results.metrics import LOWER_IS_BETTER, OF_SCORES, in_a_sentence, measure, signed
from pyml.workbench.results.picture_types import Boxes, Plot, Rule, Segments, axis_for, category_axis
from pyml.workbench.results.scores import scores_of
from pyml.workbench.views.diagnose.held_out import held_out_rows, is_supervised
from pyml.workbench.views.explain.dependence import COLUMN
from pyml.workbench.views.shared.registry import view

REPEATS = 5
_MOST_BARS = 20


@dataclass(frozen=True)
class Importances:
    """How much worse the `metric` gets for each column, the largest first, on `n_rows` held-out rows."""

    metric: str
    columns: list[str]
    means: Floats
    deviations: Floats
    n_rows: int


@view(
    "permutation_importance", "Permutation importance", is_supervised, place="explain", rank=10, costly=True
)
def permutation_importance(scene: Scene) -> Work[Plot]:
    found = yield from importances_of(scene)
    names, means, deviations = (
        found.columns[:_MOST_BARS],
        found.means[:_MOST_BARS],
        found.deviations[:_MOST_BARS],
    )
    places, score = np.arange(len(names)), in_a_sentence(found.metric)
    verb, change = ("raises", "Rise") if found.metric in LOWER_IS_BETTER else ("lowers", "Fall")
    is_sample = found.n_rows < len(_held_out(scene))
    judged = held_out_rows(scene, found.n_rows) + (" drawn at random" if is_sample else "")
    left = len(found.columns) - len(names)
    tips = [f"{name}: {number(mean)}. Show its effect" for name, mean in zip(names, means, strict=True)]
    picks = [{COLUMN: name} for name in names]
    return Plot(
        summary=f"Shuffling {names[0]} {verb} {score} most, by {number(means[0])}.",
        caption=f"Each feature is shuffled {REPEATS} times among {judged}; lines are ± one standard "
        "deviation. If two features hold the same information, the model can use the other, and both look "
        "unimportant." + (f" {left:,} less important ones are not shown." if left else ""),
        x=axis_for(f"{change} in {score} when shuffled", [0], means - deviations, means + deviations),
        y=category_axis("", names, downward=True),
        layers=[
            Boxes(
                np.zeros(len(names)), places - 0.33, means, places + 0.33, opacity=0.8, tips=tips, picks=picks
            ),
            Segments(means - deviations, places, means + deviations, places, width=1.25),
            Rule("x", 0, dashed=False),
        ],
    )


def importances_of(scene: Scene) -> Work[Importances]:
    return scene.remember("permutation", lambda: _shuffling(scene), by_step=False)


def _shuffling(scene: Scene) -> Work[Importances]:
    from pyml.inspection._permutation import permuting

    held_out, plan = _held_out(scene), scene.plan
    if len(held_out) < 2:
        raise Refusal("One example cannot be shuffled. Add examples, or hold out more.", prompt=True)
    rows = held_out[shown_rows(len(held_out))]
    metric = (yield from scores_of(scene))[0].metric
    methods = ("predict_proba", "decision_function") if metric in OF_SCORES else ("predict",)
    scorer = _MainScorer(measure, methods, options={"plan": plan, "rows": rows, "metric": metric})
    X, y = plan.features.take(rows), scene.data.y[rows]
    falls = yield from permuting(scene.final_model, X, y, scorer, REPEATS, random_state=plan.seed)
    if np.isnan(falls.importances_mean).any():
        raise Refusal(
            f"These examples give no {in_a_sentence(metric)}. Add examples, or hold out more.", prompt=True
        )
    order = np.argsort(-falls.importances_mean, kind="stable")
    columns = [plan.features.columns[index] for index in order]
    return Importances(
        metric, columns, falls.importances_mean[order], falls.importances_std[order], len(rows)
    )


def _held_out(scene: Scene) -> Indices:
    split = scene.prepared.split
    return split.test if len(split.test) else split.train


class _MainScorer(Scorer):
    """Scores a model's answers for some `rows` as the table of scores does."""

    def judge(self, model: Any, method: str, answer: Array, y: Data, **weights: Data) -> float:
        plan: Plan = self.options["plan"]
        rows, metric, data = self.options["rows"], self.options["metric"], plan.data
        if plan.task == "regression":
            answers = Answers(rows, data.y[rows], answer)
        elif method == "predict":
            answers = Answers(rows, data.codes[rows], data.codes_of(answer))
        else:
            scores = by_class(answer, method, model.classes_, data.classes)
            answers = Answers(
                rows, data.codes[rows], scores.argmax(axis=1), scores, method == "predict_proba"
            )
        return signed(measure(answers, plan).get(metric, math.nan), metric)
