"""The lines of a script that add a target scale, a calibration, a threshold or intervals to `model`."""

from typing import Any

from pyml.workbench.calls.exports.source import Call, Code, Source, quoted
from pyml.workbench.common.wording import threshold_text
from pyml.workbench.fitting.plan import Plan
from pyml.workbench.fitting.target_scale import on_target_scale
from pyml.workbench.results.cross_validation import folds_of
from pyml.workbench.results.fitted_state import Scene

_MODEL = Code("model")


def wrap_model(source: Source, scene: Scene) -> None:
    plan, post = scene.plan, scene.post

    def wrap(comment: str, name: str, **arguments: Any) -> None:
        source.section(comment)
        source.assign("model", Call(source.imported(name), (_MODEL,), arguments))

    if (kind := scene.prepared.scale.kind) != "none":
        scaled = "the logarithm of the target" if kind == "log" else "the standardised target"
        source.section(f"Fit to {scaled}, and predict in the data's units.")
        source.assign("model", on_target_scale(plan, _MODEL))
    if post.calibration or post.intervals:
        _folds(source, plan)
    if post.calibration:
        comment = "Learn from cross-validated scores which probability each score stands for."
        options = {"method": post.calibration.method, "cv": Code("folds"), "ensemble": False}
        wrap(comment, "calibration.CalibratedClassifierCV", **options)
    if cut := post.threshold:
        comment, costs = (
            "Predict the positive class where its probability reaches the threshold.",
            plan.goal.costs,
        )
        if plan.goal.threshold == "best":
            comment += (
                "\n# This one was the cheapest on cross-validated predictions of the training rows,"
                f"\n# where a miss costs {threshold_text(costs.miss)} and a false alarm "
                f"{threshold_text(costs.false_alarm)}."
            )
        label = scene.data.classes.tolist()[cut.positive]
        wrap(comment, "model_selection.FixedThresholdClassifier", threshold=cut.value, pos_label=label)
    if post.intervals:
        comment = "The cross-validated errors set the width of the intervals."
        wrap(
            comment, "model_selection.ConformalRegressor", coverage=post.intervals.coverage, cv=Code("folds")
        )


def print_coverage(source: Source, scene: Scene) -> None:
    if scene.post.intervals and len(scene.prepared.split.test):
        source.add(
            "lower, upper = model.predict_interval(X.take(test)).T",
            'print("test coverage:", ((lower <= y[test]) & (y[test] <= upper)).mean())',
        )


def _folds(source: Source, plan: Plan) -> None:
    folds, method = folds_of(plan), plan.settings.text("split.by")
    column = f"table[{quoted(plan.settings.text('split.column'))}][train]"
    source.section("Folds of the training rows, cut as the test rows were.")
    if method == "time":
        source.add(f'order = np.argsort({column}, kind="stable")', needs="numpy")
        source.assign("spans", [(len(fold.train), len(fold.train) + len(fold.test)) for fold in folds])
        source.add("folds = [(order[:start], order[start:end]) for start, end in spans]")
    elif method == "group":
        splitter = source.imported("model_selection.GroupKFold")
        source.add(f"folds = list({splitter}({len(folds)}).split(train, groups={column}))")
    else:
        splitter = source.imported(f"model_selection.{'Stratified' * (plan.task == 'classification')}KFold")
        source.add(f"folds = {splitter}({len(folds)}, shuffle=True, random_state={plan.seed})")
