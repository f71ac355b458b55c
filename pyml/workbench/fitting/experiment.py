"""From a plan to a fitted model: split the rows, prepare the columns, fit."""

from copy import copy
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from pyml._core.meta_estimators import fit_transforming, transforming
from pyml._core.steps import Work, as_part, within
from pyml._core.types import Array, Indices
from pyml._core.wording import counted
from pyml.base import clone, fitting
from pyml.pipeline import Pipeline
from pyml.preprocessing import LevelAveragingPipeline
from pyml.workbench.common.cache import Cache
from pyml.workbench.common.errors import Cure, Refusal, noting_warnings
from pyml.workbench.common.link_settings import ABOUT_DATA
from pyml.workbench.fitting.build_model import build_model
from pyml.workbench.fitting.plan import Plan
from pyml.workbench.fitting.preprocessing import pipeline_of, preparation_steps
from pyml.workbench.fitting.split import Split, split_rows
from pyml.workbench.fitting.target_scale import TargetScale, fitted_scale, on_target_scale
from pyml.workbench.fitting.text_encoding import embedding_ahead
from pyml.workbench.fitting.timeline import Moment, last_moment, moments_in, window_around

_PREPARATION = 0.15


@dataclass(frozen=True)
class Prepared:
    """The fitted preparation, and what it gives the model: X and y, which are the table's `rows`.

    Those are the training rows, followed by the unlabelled ones if the model takes them. A numeric y
    is on the model's `scale`.
    """

    key: str
    split: Split
    steps: Pipeline
    rows: Indices
    X: Array
    y: Array | None
    scale: TargetScale
    warnings: list[str]

    @cached_property
    def names(self) -> list[str]:
        """The name of each column of X."""
        return [str(name) for name in self.steps.get_feature_names_out()]


@dataclass(frozen=True)
class Experiment:
    """`model` takes prepared rows. `last` is the final step of its fit, or None for a closed form.

    Plans that differ only in their goal share one experiment, so take the goal from the scene's plan.
    """

    plan: Plan
    prepared: Prepared
    model: Any
    last: Moment | None
    warnings: list[str]

    @property
    def pipeline(self) -> Pipeline:
        """The preparation and the model as one, which takes the columns of `plan.features`."""
        return self.pipeline_with(self.model)

    def pipeline_with(self, model: Any) -> Pipeline:
        """Return the fitted preparation, followed by a fitted model such as a step of the timeline."""
        pipeline = copy(self._whole)
        pipeline.steps = [*self.prepared.steps.steps, ("model", model)]
        return pipeline

    @cached_property
    def _whole(self) -> Pipeline:
        pipeline = pipeline_of(self.plan, [*self.prepared.steps.steps, ("model", self.model)])
        if isinstance(pipeline, LevelAveragingPipeline):
            pipeline._learn_levels(self.plan.features.take(self.prepared.rows))
        return pipeline

    def inputs(self, rows: Indices) -> Work[Array]:
        """Return some of the table's rows as the model sees them."""
        if not len(rows):
            return self.prepared.X[:0]
        return (yield from transforming(self.prepared.steps, self.plan.features.take(rows)))

    def moment(self, number: int) -> Work[Moment | None]:
        """Return a step of the fit. One past the end gives the last."""
        if self.last is None or number >= self.last.number:
            return self.last
        X, y = self.prepared.X, self.prepared.y
        window = window_around(number, self.model, X.size)

        def rewinding() -> Work[dict[int, Moment]]:
            return noting_warnings(
                moments_in(window, self.model, lambda: fitting(clone(self.model), X, y)), []
            )

        return (yield from _windows.get((self.plan.fit_key, window), rewinding))[number]


# The weights count cells, plus a fixed part that bounds how many small results are kept.
_preparations: Cache[Prepared] = Cache(2_000_000, lambda prepared: prepared.X.size + 250_000)
_experiments: Cache[Experiment] = Cache(400_000, lambda experiment: experiment.prepared.X.size + 30_000)
_windows: Cache[dict[int, Moment]] = Cache(2)


def experiment_for(plan: Plan) -> Work[Experiment]:
    """Return the plan's model, fitted."""
    return _experiments.get(plan.fit_key, lambda: conducting(plan))


def unfitted_model(plan: Plan) -> Any:
    """Return all that is fitted on the rows of a fold. It takes and predicts the target in its own units."""
    return on_target_scale(plan, unfitted_pipeline(plan))


def unfitted_pipeline(plan: Plan) -> Pipeline:
    """Return the preparation and the model as one."""
    check_comfortable(plan)
    return pipeline_of(plan, [*preparation_steps(plan), ("model", _unfitted_estimator(plan))])


def fitted_rows(plan: Plan, split: Split) -> tuple[Indices, Array | None]:
    """Return the rows that the model is given and their targets, with hidden labels marked as missing."""
    if plan.task == "unsupervised":
        return split.train, None
    if not plan.entry.takes_unlabelled:
        return split.train, plan.data.y[split.train]
    rows = np.concatenate([split.train, split.unlabelled])
    y = plan.data.y[rows]
    if y.dtype == object and len(split.unlabelled) and plan.settings.optional_count("prep.select"):
        raise Refusal(
            f"Selecting features needs a label for each example, and {plan.entry.name_in_sentence} also "
            "takes the examples that have none.",
            Cure("Keep all features", {"prep.select": None}),
        )
    y[len(split.train) :] = None if y.dtype == object else -1
    return rows, y


def check_comfortable(plan: Plan) -> None:
    """Ask before a method whose cost grows with n² runs on many rows."""
    n_rows = len(plan.data.table)
    for entry in (choice.entry for choice in plan.model.with_members()):
        size = entry.comfortable_rows
        if size and n_rows > size and "data.sample" not in plan.settings:
            raise Refusal(
                f"{entry.name} compares every row with every other, so {n_rows:,} rows may take minutes "
                "and much memory. A random sample is quicker.",
                Cure(f"Use a sample of {size:,} rows", {"data.sample": str(size)}),
                Cure("Use every row", {"data.sample": "all"}),
                prompt=True,
            )


def conducting(plan: Plan) -> Work[Experiment]:
    """Fit the plan's model afresh, and keep it nowhere."""
    model = _unfitted_estimator(plan)
    check_comfortable(plan)
    entry = plan.entry
    manner = (
        plan.task,
        entry.takes_categories,
        entry.takes_counts,
        entry.takes_unlabelled,
        entry.drops_first_level,
    )
    key = plan.settings.fingerprint(only=set(ABOUT_DATA) - {"goal"}) + repr(
        (*manner, plan.keeps_raw_columns, plan.keeps_missing)
    )
    prepared = yield from within(_preparations.get(key, lambda: _preparing(key, plan)), 0, _PREPARATION)
    _check_components("n_components", model, prepared.X)
    warnings = list(prepared.warnings)
    fit = noting_warnings(last_moment(fitting(model, prepared.X, prepared.y)), warnings)
    model, last = yield from within(fit, _PREPARATION, 1)
    return Experiment(plan, prepared, model, last, warnings)


def _unfitted_estimator(plan: Plan) -> Any:
    model = build_model(plan)
    if plan.entry.takes_unlabelled and not hasattr(model.estimator, "predict_proba"):
        labeller = plan.model.members["estimator"][0].entry
        own = [key for key in plan.settings.given if key.partition(".")[0] in ("members", "meta")]
        raise Refusal(
            f"{labeller.name} gives no probabilities, so it cannot tell which of its guesses to trust. "
            "Choose another labelling model; this one can be the final model.",
            Cure("Make it the final model", dict.fromkeys(own) | {"meta": labeller.id}),
        )
    return model


def _check_components(key: str, step: Any, X: Array) -> None:
    """A slider's stops are the same for all data, so it can ask for more components than there are."""
    count = getattr(step, "n_components", None)
    if hasattr(step, "inverse_transform") and isinstance(count, int) and count > (most := min(X.shape)):
        raise Refusal(
            f"This data has only {counted(most, 'component')}, the smaller of its numbers of rows and "
            f"columns, so PCA cannot keep {count:,}.",
            Cure(f"Keep {most:,}", {key: str(most)}),
            prompt=True,
        )


def _preparing(key: str, plan: Plan) -> Work[Prepared]:
    split = split_rows(plan)
    steps, warnings = preparation_steps(plan), list[str]()
    yield from within(embedding_ahead(plan), 0, 0)
    rows, y = fitted_rows(plan, split)
    scale = fitted_scale(plan, y)
    y = y if y is None else scale.applied(y)
    X: Any = plan.features.take(rows)
    for index, (_, step) in enumerate(steps):
        _check_components("prep.pca", step, X)
        X = yield from as_part(noting_warnings(fit_transforming(step, X, y), warnings), index, len(steps))
    return Prepared(key, split, Pipeline(steps), rows, X, y, scale, warnings)
