"""k-means: k centres that make the sum of squared distances from the rows to their nearest centre small."""

from functools import partial
from typing import Any, Self

import numpy as np

from pyml._core.check_inputs import as_matrix, as_weights
from pyml._core.check_params import check_choice, check_count, check_number, random_generator
from pyml._core.sklearn_compat import warn
from pyml._core.steps import Step, Steps, Work, as_part, within
from pyml._core.types import Array, Data, Floats, Indices, Seed
from pyml._math.linalg import row_blocks
from pyml._math.ties import first_smallest
from pyml.base import ClusterMixin, TransformerMixin, WeightedFitMixin
from pyml.cluster._centres import (
    check_cluster_count,
    cluster_errors,
    kmeans_plus_plus,
    nearest_centres,
    squared_errors,
)
from pyml.cluster._fast.incremental_lloyd import lloyd_run
from pyml.cluster._fast.lazy_facts import StepFacts
from pyml.cluster._lloyd import Lloyd
from pyml.exceptions import ConvergenceWarning
from pyml.metrics._euclidean import SquaredDistances


class KMeans(WeightedFitMixin, ClusterMixin, TransformerMixin):
    """Group rows around k centres, to lower the sum of squared errors SSE = Σ w·‖x − nearest centre‖².

    Lloyd's algorithm assigns each row to its nearest centre, moves each centre to the mean of its rows, and
    repeats. SSE never rises, but the end depends on the start. A cluster that falls empty takes the row
    that is farthest from its centre.

    Settings:
    - `n_clusters`: k, at most the number of rows.
    - `init`: "k-means++" picks rows that are spread out, "random" picks any k rows, and an array
      (k, columns) gives the starting centres.
    - `n_init`: how many starts to try, keeping the lowest SSE. "auto" is 10 for "random" and otherwise 1.
    - `max_iter`: the most updates in one run. Reaching it before the centres settle gives a warning.
    - `tol`: stop once the centres' squared moves sum to at most `tol` times the mean variance of the
      columns. 0 runs until no row changes cluster.
    - `random_state`: seeds the starts.

    Fitted: `cluster_centers_` (k, columns), `labels_`, `inertia_` (the SSE), `n_iter_`, and
    `initial_centers_` (the start of the run that was kept).

    Ties go to the first centre, and to the first of equally good starts. Unlike in scikit-learn, `tol` stops
    a run only if the move is also under 1% of the variance inside the clusters, so that far-apart groups do
    not end it early.
    """

    cluster_centers_: Floats
    initial_centers_: Floats
    inertia_: float
    n_iter_: int

    def __init__(
        self,
        n_clusters: int = 8,
        *,
        init: Data = "k-means++",
        n_init: int | str = "auto",
        max_iter: int = 300,
        tol: float = 1e-4,
        random_state: Seed = None,
    ) -> None:
        self.n_clusters = n_clusters
        self.init = init
        self.n_init = n_init
        self.max_iter = max_iter
        self.tol = tol
        self.random_state = random_state

    def _fit_steps(self, X: Data, y: Data, sample_weight: Data = None) -> Steps:
        """Narrate the run that is kept. Of several starts, the best is found first and then run again.

        - "start": `centers`, and `n_starts`. Its snapshot labels each row by the nearest of the centres.
        - "assign": `moved` (how many rows changed cluster; at first, all) and `moved_rows` (which).
        - "update": `previous_centers`, `shifts` (how far each centre moved) and `refilled` (the clusters
          that were empty, and took the farthest row).

        The last two also give `iteration`, `centers`, `sizes`, `sse` and `cluster_sse` as they stand after
        the step. An "update" snapshot keeps the `labels_` from which the means were taken.
        """
        check_count("max_iter", self.max_iter)
        X = self._learn_input(X)
        weights = as_weights(sample_weight, len(X))
        counted = slice(None) if weights.all() else weights > 0
        check_cluster_count(self.n_clusters, len(weights[counted]))
        squares_to = SquaredDistances(X[counted], will_pick=True)
        tolerance, n_starts = self._tolerance(squares_to.rows), self._number_of_starts()
        begun = 0.1 if n_starts == 1 else n_starts / (n_starts + 1)
        start = yield from within(self._best_start(squares_to, weights[counted], tolerance), 0, begun)

        run, previous = lloyd_run(squares_to, weights[counted], start), start
        model_at = partial(self._model_at, X, weights, start)
        facts = {"centers": start, "n_starts": n_starts}
        yield Step(begun, "start", facts, partial(model_at, start, run.labels[:0], 0))
        for kind in run.stages(self.max_iter, tolerance):
            progress = begun + (1 - begun) * self._progress(run)
            if kind is None:
                yield Step(progress)
                continue
            snapshot = partial(model_at, run.centres, run.labels, run.iteration)
            yield Step(progress, kind, StepFacts(run, kind, previous), snapshot)
            previous = run.centres
        vars(self).update(vars(model_at(run.centres, run.labels, run.iteration)))
        self._warn_if_unsettled(run)

    def _best_start(self, squares_to: SquaredDistances, weights: Floats, tolerance: float) -> Work[Floats]:
        generator, n_starts = random_generator(self.random_state), self._number_of_starts()
        if n_starts == 1:
            return (yield from self._start(squares_to, weights, generator))
        starts, errors = [], np.empty(n_starts)
        for index in range(n_starts):
            choosing = within(self._start(squares_to, weights, generator), 0, 0)
            starts.append((yield from as_part(choosing, index, n_starts)))
            run = lloyd_run(squares_to, weights, starts[-1])
            for _ in run.stages(self.max_iter, tolerance):
                yield Step((index + self._progress(run)) / n_starts)
            errors[index] = run.sse()
        return starts[first_smallest(errors)]

    def _progress(self, run: Lloyd) -> float:
        return run.iteration / min(self.max_iter, run.iteration + 20)

    def _model_at(
        self, X: Floats, weights: Floats, start: Floats, centres: Floats, labels: Indices, iteration: int
    ) -> Self:
        """Return the model with these centres. Unless every row has a label, each takes the nearest."""
        model = self._copy_with()
        model.initial_centers_, model.cluster_centers_, model.n_iter_ = start, centres, iteration
        model.labels_ = labels if len(labels) == len(X) else _nearest(X, centres)
        model.inertia_ = float(cluster_errors(X, weights, model.labels_, centres).sum())
        return model

    def _start(
        self, squares_to: SquaredDistances, weights: Floats, generator: np.random.Generator
    ) -> Work[Floats]:
        X, k = squares_to.rows, self.n_clusters
        if not isinstance(self.init, str):
            start = as_matrix(self.init, "init").copy()
            if start.shape != (k, X.shape[1]):
                raise ValueError(
                    f"init has shape {start.shape}, but must hold {k} centres of {X.shape[1]} columns each."
                )
            return start
        if check_choice("init", self.init, ("k-means++", "random")) == "random":
            return X[generator.choice(len(X), k, replace=False, p=weights / weights.sum())]
        return (yield from kmeans_plus_plus(squares_to, weights, k, generator))

    def predict(self, X: Data) -> Indices:
        """Return the nearest centre of each row."""
        return _nearest(self._check_input(X), self.cluster_centers_)

    def transform(self, X: Data) -> Floats:
        """Return the distance from each row to each centre, of shape (rows, k)."""
        return np.sqrt(SquaredDistances(self._check_input(X))(self.cluster_centers_).T, order="C")

    def score(self, X: Data, y: Data = None, sample_weight: Data = None) -> float:
        """Return minus the SSE of these rows, so that higher is better."""
        X = self._check_input(X)
        errors = squared_errors(X, self.cluster_centers_, _nearest(X, self.cluster_centers_))
        return -float(errors @ as_weights(sample_weight, len(X)))

    def get_feature_names_out(self, input_features: Any = None) -> Array:
        """Name the columns of `transform`: kmeans0, kmeans1, …"""
        self._input_names(input_features)
        return np.array([f"kmeans{i}" for i in range(len(self.cluster_centers_))], dtype=object)

    def _tolerance(self, X: Floats) -> float:
        if check_number("tol", self.tol, at_least=0) == 0:
            return 0.0
        mean = np.einsum("ij->j", X)[None] / len(X)
        return self.tol * float(squared_errors(X, mean, np.zeros(len(X), np.intp)).sum()) / X.size

    def _number_of_starts(self) -> int:
        if isinstance(self.n_init, str) and self.n_init == "auto":
            return 10 if isinstance(self.init, str) and self.init == "random" else 1
        wanted = check_count("n_init, unless 'auto',", self.n_init)
        # Given centres lead to the same end every time.
        return wanted if isinstance(self.init, str) else 1

    def _warn_if_unsettled(self, run: Lloyd) -> None:
        if not run.converged:
            message = f"k-means was still moving after max_iter={self.max_iter} updates. Raise max_iter."
            warn(message, ConvergenceWarning)
        elif (found := np.count_nonzero(np.bincount(run.labels))) < self.n_clusters:
            warn(
                f"X has only {found} distinct point(s), fewer than n_clusters={self.n_clusters}, so some "
                "clusters are empty. Lower n_clusters.",
                ConvergenceWarning,
            )


def _nearest(X: Floats, centres: Floats) -> Indices:
    blocks = row_blocks(len(X), len(centres))
    return np.concatenate([nearest_centres(SquaredDistances(X[rows])(centres)) for rows in blocks])
