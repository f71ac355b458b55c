"""All that a view may look at: the experiment, the model at the chosen step, and its answers."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, TypeVar

import numpy as np

from pyml._core.steps import Work, within
from pyml._core.types import Array, Data, Floats, Indices
from pyml.base import predicting
from pyml.workbench.catalog.roles import NOISE, Role, role_of
from pyml.workbench.common.cache import Cache
from pyml.workbench.data.dataset import Dataset
from pyml.workbench.fitting.experiment import Experiment, Prepared, experiment_for
from pyml.workbench.fitting.plan import Plan, planning
from pyml.workbench.fitting.timeline import Moment
from pyml.workbench.results.choose_axes import AxesMenu, plane_for, plane_key
from pyml.workbench.results.plot_plane import Plane

Value = TypeVar("Value")
MOST_POINTS = 2000

_results: Cache[Any] = Cache(48)


@dataclass(frozen=True)
class Answers:
    """What the model says of some `rows`. Classes are positions in `data.classes`.

    A classifier's `scores` (rows, classes) are probabilities, or else decision values. They have a column
    for every class of the data, also one that the model has never seen.
    """

    rows: Indices
    actual: Array
    predicted: Array
    scores: Floats | None = None


@dataclass(frozen=True)
class Scene:
    """`model` is the model at the chosen step of the timeline; `experiment.model` is the finished one."""

    plan: Plan
    experiment: Experiment
    moment: Moment | None

    @property
    def model(self) -> Any:
        return self.moment.model if self.moment else self.experiment.model

    @property
    def data(self) -> Dataset:
        return self.plan.data

    @property
    def prepared(self) -> Prepared:
        return self.experiment.prepared

    @property
    def role(self) -> Role:
        return role_of(self.experiment.model)

    @property
    def is_rewound(self) -> bool:
        """Whether the timeline stands before its last step."""
        return self.model is not self.experiment.model

    @property
    def noise_name(self) -> str:
        """What to call the rows in no cluster. Until the fit ends, some may still join one."""
        return "No cluster yet" if self.is_rewound else "Noise"

    def offers(self, *attributes: str) -> bool:
        """Tell whether the finished model has all of these, which a view may then use."""
        return all(hasattr(self.experiment.model, name) for name in attributes)

    @cached_property
    def shown_rows(self) -> Indices:
        """The rows that a scatter draws, in order: all of them, or a fixed random choice."""
        return shown_rows(len(self.data.table))

    @cached_property
    def shown_fitted(self) -> Indices:
        """The positions in `prepared.X` of those shown rows that the model was fitted on."""
        return np.flatnonzero(np.isin(self.prepared.rows, self.shown_rows))

    @cached_property
    def shown_clustered(self) -> Indices:
        """Those of `shown_fitted` that a clusterer has put in a cluster."""
        return self.shown_fitted[np.flatnonzero(self.model.labels_[self.shown_fitted] != NOISE)]

    def plane(self) -> Work[Plane]:
        return (yield from self.plane_and_menu())[0]

    def plane_and_menu(self) -> Work[tuple[Plane, AxesMenu]]:
        return plane_for(self.experiment, self.plan.settings, self.shown_rows)

    def remember(
        self,
        name: Hashable,
        compute: Callable[[], Work[Value]],
        *,
        by_step: bool = True,
        by_plane: bool = False,
    ) -> Work[Value]:
        """Keep a costly result for as long as the model (and, if asked, its step and the axes) stays."""
        step = self.moment.number if by_step and self.moment else None
        plane = plane_key(self.experiment, self.plan.settings) if by_plane else None
        return _results.get((name, self.plan.key, step, plane), compute)

    def answers(self, part: Literal["train", "test"]) -> Work[Answers]:
        """Return a supervised model's predictions for its labelled training rows, or for the test rows."""
        return self.remember(part, lambda: self._answering(part))

    def held_out_answers(self) -> Work[tuple[Answers, Literal["train", "test"]]]:
        """Return the answers for the test rows, or for the training rows if none are held out."""
        part: Literal["train", "test"] = "test" if len(self.prepared.split.test) else "train"
        return (yield from self.answers(part)), part

    def _answering(self, part: Literal["train", "test"]) -> Work[Answers]:
        rows = getattr(self.prepared.split, part)
        model = self.model
        X: Data = self.prepared.X[: len(rows)]
        if part == "test" and len(rows):
            # A test row may have a category that training lacks, for which only the pipeline has a rule.
            model, X = self.experiment.pipeline_with(model), self.plan.features.take(rows)
        if self.plan.task == "regression":
            return Answers(rows, self.data.y[rows], (yield from predicting(model, X)))
        predicted, scores = yield from classifying(model, X, self.data)
        return Answers(rows, self.data.codes[rows], predicted, scores)


def scene_for(given: Mapping[str, str]) -> Work[Scene]:
    """Fit what the settings describe, unless it is cached, and rewind it to `view.step`."""
    plan = yield from within(planning(given), 0, 0.05)
    experiment = yield from within(experiment_for(plan), 0.05, 1)
    step = plan.settings.optional_count("view.step")
    moment = experiment.last if step is None else (yield from experiment.moment(step))
    return Scene(plan, experiment, moment)


def finished_scene(given: Mapping[str, str]) -> Work[Scene]:
    """Return the scene at the end of its timeline: the model that is judged, used and exported."""
    return scene_for({key: text for key, text in given.items() if key != "view.step"})


def shown_rows(n_rows: int) -> Indices:
    if n_rows <= MOST_POINTS:
        return np.arange(n_rows)
    return np.sort(np.random.default_rng(0).permutation(n_rows)[:MOST_POINTS])


def classifying(model: Any, X: Data, data: Dataset) -> Work[tuple[Indices, Floats | None]]:
    """Return each row's predicted class, as a position in `data.classes`, and its scores if there are any."""
    known = data.codes_of(model.classes_)
    if hasattr(model, "predict_proba"):
        own, lowest = (yield from predicting(model, X, "predict_proba")), 0.0
        predicted = known[own.argmax(axis=1)]
    else:
        predicted = data.codes_of((yield from predicting(model, X)))
        if not hasattr(model, "decision_function"):
            return predicted, None
        own = yield from predicting(model, X, "decision_function")
        own = np.column_stack([-own, own]) if own.ndim == 1 else own
        lowest = float(own.min()) - 1
    scores = np.full((len(X), len(data.classes)), lowest)
    scores[:, known] = own
    return predicted, scores
