"""The cost curve and the lift chart. A threshold is chosen from them, so they read no test row."""

import numpy as np

from pyml._core.steps import Work
from pyml._core.wording import counted
from pyml.workbench.catalog.controls import Slider, by_ratio
from pyml.workbench.common.errors import Cure
from pyml.workbench.common.wording import number, percent, threshold_text
from pyml.workbench.fitting.cost_curve import THRESHOLDS, CostCurve, cost_curve
from pyml.workbench.fitting.folds import cross_predicting
from pyml.workbench.fitting.goal import FALSE_ALARM, MISS, MOST_COST, THRESHOLD
from pyml.workbench.results.cross_validation import folds_in_words, folds_of
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.results.picture_types import Axis, Key, Layer, Line, Plot, Points, Rule
from pyml.workbench.views.diagnose.cut import TRIAL_THRESHOLD, USE_THRESHOLD, ranks_rows
from pyml.workbench.views.diagnose.held_out import informs_decisions
from pyml.workbench.views.shared.registry import view

_COST_CONTROLS = tuple(
    Slider(key, label, effect, "1", by_ratio(1, 1000, whole=True), limits=(0, MOST_COST))
    for key, label, effect in (
        (MISS, "Cost of a miss", "The more a missed positive example costs, the lower the best threshold."),
        (FALSE_ALARM, "Cost of a false alarm", "The more a wrong flag costs, the higher the best threshold."),
    )
)
_TOP_SHARE = 0.1
# The lift of a handful of rows is mostly chance.
_FEWEST_FOR_LIFT = 20


def _decides(scene: Scene) -> bool:
    has_two = ranks_rows(scene) and len(scene.data.classes) == len(scene.model.classes_) == 2
    return has_two and scene.gives_probabilities and informs_decisions(scene)


@view("cost_curve", "Cost curve", _decides, place="diagnose", rank=23, costly=True)
def costs_by_threshold(scene: Scene) -> Work[Plot]:
    curve, positive, origin = yield from _cross_validated(scene)
    goal, name = scene.plan.goal, scene.data.class_names[positive]
    n_rows, best = len(curve.positives) + len(curve.negatives), curve.cheapest(goal.costs)

    def per_row(thresholds: float) -> float:
        return float(goal.costs.total(*curve.mistakes(thresholds))) / n_rows

    costs = goal.costs.total(*curve.mistakes(THRESHOLDS)) / n_rows
    now = scene.post.threshold.value if scene.post.threshold else 0.5
    other = f", against {number(per_row(now))} at {threshold_text(now)}" if now != best else ""
    follows = " It is in use, and follows the costs." if goal.threshold == "best" else ""
    use = Cure(USE_THRESHOLD, {THRESHOLD: "best", TRIAL_THRESHOLD: None})
    return Plot(
        summary=f"The cost of the mistakes at each threshold. The cheapest is {threshold_text(best)}.",
        caption=f"The cheapest threshold is {threshold_text(best)}: it costs {number(per_row(best))} per "
        f"example{other}.{follows} {origin}",
        legend=[Key("Cheapest", "ink"), Key("In use", "muted", "dash")],
        controls=_COST_CONTROLS,
        actions=[] if goal.threshold == "best" else [use],
        x=Axis(f"Threshold on the probability of {name}", (-0.02, 1.02)),
        y=Axis("Mean cost of an example", (0, 1.05 * float(costs.max()) or 1)),
        layers=[
            Rule("x", now),
            Line(THRESHOLDS, costs, positive),
            Points([best], [per_row(best)], sizes=1.7),
        ],
    )


@view("lift", "Lift chart", _decides, place="diagnose", rank=24, costly=True)
def lift(scene: Scene) -> Work[Plot]:
    curve, positive, origin = yield from _cross_validated(scene)
    name, n_positives = scene.data.class_names[positive], max(len(curve.positives), 1)
    n_rows = len(curve.positives) + len(curve.negatives)
    false_alarms, misses = curve.mistakes(np.unique(np.concatenate([curve.positives, curve.negatives]))[::-1])
    hits = len(curve.positives) - misses
    # Rows of equal probability come in no order, so a part of them holds that part of their positives.
    taken, found = np.append(0, hits + false_alarms) / n_rows, np.append(0, hits) / n_positives
    shares = np.linspace(np.clip(_FEWEST_FOR_LIFT / n_rows, 0.01, _TOP_SHARE), 1, 100)
    lifts, top = np.interp(shares, taken, found) / shares, float(np.interp(_TOP_SHARE, taken, found))
    layers: list[Layer] = [Rule("y", 1), Line(100 * shares, lifts, positive)]
    legend, at_threshold, highest = [Key("Choosing at random", "muted", "dash")], "", float(lifts.max())
    if cut := scene.post.threshold:
        false_alarm_count, miss_count = map(int, curve.mistakes(cut.value))
        hit_count = len(curve.positives) - miss_count
        if flagged := hit_count + false_alarm_count:
            share, recall = flagged / n_rows, hit_count / n_positives
            layers.append(Points([100 * share], [recall / share], sizes=1.7))
            legend.append(Key("Threshold in use", "ink"))
            at_threshold = f" The threshold flags {percent(share)} of the examples, "
            at_threshold += f"and finds {percent(recall)}."
            highest = max(highest, recall / share)
    told = (
        f"The {percent(_TOP_SHARE)} of examples with the highest probability hold {percent(top)} of the "
        f"{counted(len(curve.positives), 'example')} of {name!r}: a lift of {number(top / _TOP_SHARE, 2)}."
    )
    return Plot(
        summary=told,
        caption=f"{told}{at_threshold} {origin}",
        legend=legend,
        x=Axis("Examples chosen, the most probable first (%)", (0, 102)),
        y=Axis("Lift (times as many as at random)", (0, 1.08 * max(highest, 1))),
        layers=layers,
    )


def _cross_validated(scene: Scene) -> Work[tuple[CostCurve, int, str]]:
    """Return the curve, the positive class, and a sentence on where the probabilities come from."""
    plan, folds = scene.plan, folds_of(scene.plan)
    answers = scene.post.applied_to((yield from cross_predicting(plan, folds)))
    positive = int(plan.goal.positive or 0)
    return cost_curve(answers, positive), positive, f"From {folds_in_words(plan, folds)}."
