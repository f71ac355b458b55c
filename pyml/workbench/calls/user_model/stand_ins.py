"""A model for each role that offers what scores and pictures need, and gets its numbers from the sandbox."""

from contextlib import suppress
from typing import Any

import numpy as np

from pyml._core.types import Array, Floats, Indices
from pyml.workbench.calls.user_model.questions import Answer, RemoteModel, WrongAnswer
from pyml.workbench.catalog import roles
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.views.gaussians import is_mixture

_SCORING = ("predict_proba", "decision_function")
_COMPONENTS = ("mean_", "components_", "explained_variance_")
# What the sandbox is asked for at each step, besides the step's sentence and line.
_ATTRIBUTES = {
    roles.CLUSTERER: ("labels_", "cluster_centers_"),
    roles.PROJECTOR: (*_COMPONENTS, "explained_variance_ratio_"),
    roles.OUTLIER_DETECTOR: ("negative_outlier_factor_", "offset_"),
}
# Beyond this, a mixture's covariance matrices are too large to send at each step.
_MOST_ELLIPSE_COLUMNS = 100


def state_of(remote: RemoteModel, library: Scene) -> Answer:
    has_ellipses = is_mixture(library) and library.prepared.X.shape[1] <= _MOST_ELLIPSE_COLUMNS
    return remote.state(*_ATTRIBUTES.get(library.role, ()), *(["means_", "covariances_"] * has_ellipses))


def stand_in(remote: RemoteModel, library: Scene, *, to_draw: bool = False) -> Any:
    """Return the user's model, in the role of the library's and for the same rows."""
    build: dict[roles.Role, Any] = {
        roles.CLASSIFIER: _DrawnClassifier if to_draw else _ScoredClassifier,
        roles.REGRESSOR: _Regressor,
        roles.CLUSTERER: _Clusterer,
        roles.PROJECTOR: _Projector,
        roles.OUTLIER_DETECTOR: _OutlierDetector,
    }
    model = build[library.role](remote, state_of(remote, library), library)
    model._estimator_type = library.role.name
    return model


def training_classes(scene: Scene) -> Indices:
    """Return the positions in `data.classes` of the classes that the user's code knows as 0, 1, …."""
    return np.unique(scene.data.codes[scene.prepared.split.train])


class _Classifier:
    def __init__(self, remote: RemoteModel, state: Answer, library: Scene) -> None:
        self.classes_ = library.data.classes[training_classes(library)]
        self._remote = remote
        self._scoring = [name for name in _SCORING if state.lists("methods", name)][:1]

    def predict(self, X: Array) -> Array:
        predicted: Array = self.classes_[self._codes_and_scores(X)[0]]
        return predicted

    def _codes_and_scores(self, X: Array) -> tuple[Indices, Floats]:
        answer, k = self._remote.call(X, "predict", *self._scoring), len(self.classes_)
        codes = answer.labels("predict", len(X), range(k))
        if not self._scoring:
            return codes, (codes[:, None] == np.arange(k)).astype(np.float64)
        [name] = self._scoring
        scores = answer.numbers(name, (len(X), k), *([(len(X),)] if k == 2 else []))
        if scores.ndim == 1:  # It is the score of class 1.
            scores = np.column_stack([1 - scores if name == "predict_proba" else -scores, scores])
        return codes, scores


class _ScoredClassifier(_Classifier):
    """It offers no `predict_proba`, whose largest column would be scored in place of `predict`."""

    def __init__(self, remote: RemoteModel, state: Answer, library: Scene) -> None:
        super().__init__(remote, state, library)
        if self._scoring:
            self.decision_function = lambda X: self._codes_and_scores(X)[1]


class _DrawnClassifier(_Classifier):
    """The picture shows the class with the best score, so the class that `predict` gave is made to lead."""

    def __init__(self, remote: RemoteModel, state: Answer, library: Scene) -> None:
        super().__init__(remote, state, library)
        setattr(self, (self._scoring or _SCORING)[0], self._led_by_predict)

    def _led_by_predict(self, X: Array) -> Floats:
        codes, scores = self._codes_and_scores(X)
        if self._scoring == ["predict_proba"]:
            scores = scores.clip(0, 1)
        best = scores.max(axis=1)
        scores[np.arange(len(X)), codes] = best + 1e-9 * (1 + np.abs(best))
        return scores


class _Regressor:
    def __init__(self, remote: RemoteModel, state: Answer, library: Scene) -> None:
        self.predict = lambda X: remote.call(X, "predict").numbers("predict", (len(X),))


class _Clusterer:
    def __init__(self, remote: RemoteModel, state: Answer, library: Scene) -> None:
        X = library.prepared.X
        count = len(X)
        if "cluster_centers_" in state:
            self.cluster_centers_ = state.numbers("cluster_centers_", (range(1, count + 1), X.shape[1]))
            count = len(self.cluster_centers_)
        allowed = range(roles.NOISE, count)

        def predict(rows: Array) -> Indices:
            return remote.call(rows, "predict").labels("predict", len(rows), allowed)

        if library.offers("predict") or "labels_" not in state:
            self.predict = predict
        self.labels_ = state.labels("labels_", len(X), allowed) if "labels_" in state else predict(X)
        if "cluster_centers_" in state:
            clustered = self.labels_ != roles.NOISE
            self.inertia_ = float(((X - self.cluster_centers_[self.labels_])[clustered] ** 2).sum())
        # A mixture that lacks these, or keeps them in another form, has no ellipses.
        with suppress(WrongAnswer):
            means = state.numbers("means_", (range(1, len(X) + 1), X.shape[1]))
            self.covariances_ = state.numbers("covariances_", (*means.shape, X.shape[1]))
            self.means_ = means
        for name in filter(library.offers, ("n_clusters", "n_components")):
            setattr(self, name, getattr(library.model, name))


class _Projector:
    def __init__(self, remote: RemoteModel, state: Answer, library: Scene) -> None:
        self._remote, self._width = remote, library.prepared.X.shape[1]
        self._counts = range(1, self._width + 1)
        if all(name in state for name in _COMPONENTS):
            self.mean_ = state.numbers("mean_", (self._width,))
            self.components_ = state.numbers("components_", (self._counts, self._width))
            self.n_components_ = len(self.components_)
            self.explained_variance_ = state.numbers("explained_variance_", (self.n_components_,)).clip(0)
        if "explained_variance_ratio_" in state:
            self.explained_variance_ratio_ = state.numbers("explained_variance_ratio_", (self._counts,))

    def transform(self, X: Floats) -> Floats:
        return self._remote.call(X, "transform").numbers("transform", (len(X), self._counts))

    def inverse_transform(self, Z: Floats) -> Floats:
        return self._remote.call(Z, "inverse_transform").numbers("inverse_transform", (len(Z), self._width))


class _OutlierDetector:
    def __init__(self, remote: RemoteModel, state: Answer, library: Scene) -> None:
        self.negative_outlier_factor_ = state.numbers("negative_outlier_factor_", (len(library.prepared.X),))
        self.offset_ = float(state.numbers("offset_", ()))
        self.score_samples = lambda X: remote.call(X, "score_samples").numbers("score_samples", (len(X),))
