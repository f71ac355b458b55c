"""All that a view may look at: the experiment, the model at the chosen step, and its answers."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, TypeVar

import numpy as np

from pyml._core.steps import Work, within
from pyml._core.types import Indices
from pyml.workbench.catalog.roles import NOISE, Role, role_of
from pyml.workbench.common.cache import Cache
from pyml.workbench.data.dataset import Dataset
from pyml.workbench.fitting.answers import Answers, answering, classifying
from pyml.workbench.fitting.experiment import Experiment, Prepared, experiment_for
from pyml.workbench.fitting.final_model import PostProcessing, post_processing
from pyml.workbench.fitting.plan import Plan, planning
from pyml.workbench.fitting.timeline import Moment
from pyml.workbench.results.choose_axes import AxesMenu, plane_for, plane_key
from pyml.workbench.results.plot_plane import Plane

__all__ = ["MOST_POINTS", "Answers", "Scene", "classifying", "finished_scene", "scene_for", "shown_rows"]

Value = TypeVar("Value")
MOST_POINTS = 2000

_results: Cache[Any] = Cache(48)


@dataclass(frozen=True)
class Scene:
    """`model` is the model at the chosen step of the timeline; `experiment.model` is the finished one.

    Both are bare: they know of no threshold or calibration, and answer on the scale of `prepared.y`. What
    the user is told comes from `predictor`, `final_model` or `answers`.
    """

    plan: Plan
    experiment: Experiment
    moment: Moment | None
    post: PostProcessing = field(default_factory=PostProcessing)

    @property
    def model(self) -> Any:
        return self.moment.model if self.moment else self.experiment.model

    @cached_property
    def predictor(self) -> Any:
        """The model at the chosen step, with its target scale and post-processing, for prepared rows."""
        return self._finishing(self.model)

    @cached_property
    def final_model(self) -> Any:
        """The model that is used and exported: as `predictor`, but finished, for rows of `plan.features`."""
        return self._finishing(self.experiment.pipeline)

    @property
    def gives_probabilities(self) -> bool:
        return self.offers("predict_proba") or self.post.calibration is not None

    @property
    def fitted_target(self) -> str:
        """The name of what the bare model predicts, such as "ln(price)"."""
        return self.prepared.scale.name_of(self.data.target)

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
        by_goal: bool = True,
    ) -> Work[Value]:
        """Keep a costly result while the model (and, if asked, its step, the axes and the goal) stays."""
        step = self.moment.number if by_step and self.moment else None
        plane = plane_key(self.experiment, self.plan.settings) if by_plane else None
        return _results.get((name, self.plan.key if by_goal else self.plan.fit_key, step, plane), compute)

    def answers(self, part: Literal["train", "test"]) -> Work[Answers]:
        """Return a supervised model's predictions for its labelled training rows, or for the test rows."""
        return self.remember(part, lambda: self._answering(part))

    def held_out_answers(self) -> Work[tuple[Answers, Literal["train", "test"]]]:
        """Return the answers for the test rows, or for the training rows if none are held out."""
        part: Literal["train", "test"] = "test" if len(self.prepared.split.test) else "train"
        return (yield from self.answers(part)), part

    def _answering(self, part: Literal["train", "test"]) -> Work[Answers]:
        rows = getattr(self.prepared.split, part)
        if part == "test" and len(rows):
            # A test row may have a category that training lacks, for which only the pipeline has a rule.
            return answering(self.plan, self._finishing(self.experiment.pipeline_with(self.model)), rows)
        return answering(self.plan, self.predictor, rows, self.prepared.X[: len(rows)])

    def _finishing(self, model: Any) -> Any:
        return self.post.around(self.prepared.scale.around(model))


def scene_for(given: Mapping[str, str]) -> Work[Scene]:
    """Fit what the settings describe, unless it is cached, and rewind it to `view.step`."""
    plan = yield from within(planning(given), 0, 0.05)
    fitted = 0.25 if plan.goal.learns_decisions or plan.goal.coverage else 1
    experiment = yield from within(experiment_for(plan), 0.05, fitted)
    post = yield from within(post_processing(plan, experiment.prepared.split, experiment.model), fitted, 1)
    step = plan.settings.optional_count("view.step")
    moment = experiment.last if step is None else (yield from experiment.moment(step))
    return Scene(plan, experiment, moment, post)


def finished_scene(given: Mapping[str, str]) -> Work[Scene]:
    """Return the scene at the end of its timeline: the model that is judged, used and exported."""
    return scene_for({key: text for key, text in given.items() if key != "view.step"})


def shown_rows(n_rows: int) -> Indices:
    if n_rows <= MOST_POINTS:
        return np.arange(n_rows)
    return np.sort(np.random.default_rng(0).permutation(n_rows)[:MOST_POINTS])
