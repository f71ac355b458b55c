"""The last part of an exported script, which prints the scores of the workspace."""

from pyml.workbench.calls.exports.source import Source
from pyml.workbench.catalog.roles import NOISE
from pyml.workbench.results.fitted_state import MOST_POINTS, Scene
from pyml.workbench.results.metrics import OF_POSITIVE_CLASS, OF_SCORES
from pyml.workbench.results.scores import Score

# A function of `metrics`, and its arguments.
_SUPERVISED = {
    "accuracy": ("accuracy_score", "actual, predicted"),
    "f1": ("f1_score", 'actual, predicted, average="macro"'),
    "recall": ("recall_score", "actual == positive, predicted == positive"),
    "precision": ("precision_score", "actual == positive, predicted == positive"),
    "positive_f1": ("f1_score", "actual == positive, predicted == positive"),
    "auc": ("roc_auc_score", "actual == {label}, by_class[{label}]"),
    "average_precision": ("average_precision_score", "actual == {label}, by_class[{label}]"),
    "log_loss": ("log_loss", "actual, np.column_stack([by_class[c] for c in classes]), labels=classes"),
    "r2": ("r2_score", "actual, predicted"),
    "rmse": ("root_mean_squared_error", "actual, predicted"),
    "mae": ("mean_absolute_error", "actual, predicted"),
}
# An expression, and the function of `metrics` that it calls.
_UNSUPERVISED = {
    "explained_variance": ("fitted.explained_variance_ratio_.sum()", None),
    "reconstruction_error": (
        "((points - fitted.inverse_transform(fitted.transform(points))) ** 2).mean()",
        None,
    ),
    "outliers": ("(fitted.negative_outlier_factor_ < fitted.offset_).sum()", None),
    "largest_factor": ("-fitted.negative_outlier_factor_.min()", None),
    "clusters": ("fitted.labels_.max() + 1", None),
    "noise": ("(~clustered).sum()", None),
    "bic": ("fitted.bic(points)", None),
    "sse": ("sum_of_squared_errors(points{rows}, fitted.labels_{rows})", "sum_of_squared_errors"),
    "silhouette": ("silhouette_score(points{rows}, fitted.labels_{rows})", "silhouette_score"),
    "adjusted_rand": ("adjusted_rand_score(y[rows], {groups}[rows])", "adjusted_rand_score"),
}


def print_scores(source: Source, scene: Scene, scores: list[Score]) -> None:
    source.section("The scores.")
    (_score_unsupervised if scene.plan.task == "unsupervised" else _score_supervised)(source, scene, scores)


def _score_supervised(source: Source, scene: Scene, scores: list[Score]) -> None:
    positive, metrics = scene.plan.goal.positive, {score.metric for score in scores}
    if positive is not None and metrics & {*OF_POSITIVE_CLASS, *OF_SCORES}:
        source.assign("positive", scene.data.classes[positive])
    if "log_loss" in metrics:
        source.add("classes = np.unique(y[rows])", needs="numpy")
    for part in ("train", "test"):
        shown = [score.metric for score in scores if getattr(score, part) is not None]
        if shown:
            source.add(f"actual, predicted = y[{part}], model.predict(X.take({part}))")
        if set(shown) & set(OF_SCORES):
            _scores_by_class(source, scene, part)
        for metric in shown:
            function, arguments = _SUPERVISED[metric]
            call = f"{source.imported(f'metrics.{function}')}({arguments})"
            if positive is None and "{label}" in call:
                each = call.format(label="c")
                source.add(f"areas = [{each} for c in np.unique(actual)]", needs="numpy")
                call = "np.mean(areas)"
            source.add(f'print("{part} {metric}:", {call.format(label="positive")})')


def _scores_by_class(source: Source, scene: Scene, part: str) -> None:
    method = "predict_proba" if scene.gives_probabilities else "decision_function"
    known = scene.model.classes_
    source.add(f"scores = model.{method}(X.take({part}))")
    if method == "decision_function" and len(known) == 2:
        source.add("scores = np.column_stack([-scores, scores])", needs="numpy")
    source.add("by_class = dict(zip(model.classes_, scores.T))")
    if len(known) < len(scene.data.classes):
        source.add(
            "for label in set(y[rows]) - set(by_class):  # a class that training lacks ranks no row first",
            "    by_class[label] = np.zeros(len(scores))",
        )


def _score_unsupervised(source: Source, scene: Scene, scores: list[Score]) -> None:
    source.add("points, fitted = model[:-1].transform(X), model[-1]")
    has_noise = any(score.metric == "noise" for score in scores)
    if has_noise:
        source.add(f"clustered = fitted.labels_ != {NOISE}  # the other rows are noise")
    for score in (score for score in scores if score.train is not None):
        label, (expression, function) = score.metric, _UNSUPERVISED[score.metric]
        rows, groups = "[clustered]" if has_noise else "", "fitted.labels_"
        if label == "sse" and scene.offers("inertia_"):
            expression, function = "fitted.inertia_", None
        if function:
            source.imported(f"metrics.{function}")
        if label == "silhouette" and len(scene.data.table) > MOST_POINTS:
            drawing = f"np.random.default_rng(0).permutation(len(points))[:{MOST_POINTS}]"
            source.add(
                f"some = np.sort({drawing})", *["some = some[clustered[some]]"] * has_noise, needs="numpy"
            )
            label, rows = f"{label} of {MOST_POINTS:,} rows", "[some]"
        if label == "adjusted_rand" and has_noise:
            apart = "np.where(clustered, fitted.labels_, -1 - np.arange(len(points)))"
            source.add(f"groups = {apart}  # each row of noise is alone", needs="numpy")
            groups = "groups"
        expression = expression.format(rows=rows, groups=groups)
        source.add(f'print("{label}:", {expression})')
