"""A Gaussian mixture: k normal distributions, fitted by expectation-maximisation (EM)."""

from functools import partial
from typing import Self

import numpy as np

from pyml._core.check_params import check_choice, check_count, check_number, random_generator
from pyml._core.sklearn_compat import warn
from pyml._core.steps import Step, Steps, Work, as_part, run, within
from pyml._core.types import Data, Floats, Indices, Seed
from pyml._math.ties import TIE
from pyml.base import ClusterMixin
from pyml.exceptions import ConvergenceWarning
from pyml.mixture._em import COVARIANCE_TYPES, Components, expectation, maximisation, parameter_count
from pyml.mixture._starts import STARTS, first_responsibilities, with_given_parts


class GaussianMixture(ClusterMixin):
    """Models the density of the rows as p(x) = Σ weightₖ·N(x; meanₖ, covarianceₖ), by maximum likelihood.

    EM repeats two steps. The E step finds each component's responsibility for each row, P(k | x). The M
    step fits each component to the rows, weighted by those responsibilities. The end depends on the start.

    Settings:
    - `n_components`: k, at most the number of rows. `bic` helps to choose it.
    - `covariance_type`: "full" gives each component a matrix, "tied" one matrix to all, "diag" each a
      variance for each column, and "spherical" each one variance.
    - `tol`, `max_iter`: stop once the mean log-likelihood changes by less than `tol`, or with a warning
      after `max_iter` iterations.
    - `reg_covar`: added to every variance, so that no component shrinks to a point or a line.
    - `init_params`: the first groups come from "kmeans"; or from the nearest of k rows, picked by
      "k-means++" or "random_from_data"; or the first responsibilities are "random".
    - `weights_init`, `means_init`, `precisions_init`: replace those parts of the start.
    - `n_init`: how many starts to try, keeping the highest likelihood. `random_state` seeds them.

    Fitted: `weights_` (k,), `means_` (k, columns), `covariances_`, `precisions_` and `precisions_cholesky_`
    (shaped by the type: (k, columns, columns), (columns, columns), (k, columns) or (k,)), `converged_`,
    `n_iter_`, `lower_bounds_` (the mean log-likelihood at each iteration's E step) and the last of them,
    `lower_bound_`. Unlike scikit-learn's, it is a clusterer, and keeps `labels_`.
    """

    weights_: Floats
    means_: Floats
    covariances_: Floats
    precisions_: Floats
    precisions_cholesky_: Floats
    converged_: bool
    n_iter_: int
    lower_bound_: float
    lower_bounds_: list[float]
    _kind_: str

    def __init__(
        self,
        n_components: int = 1,
        *,
        covariance_type: str = "full",
        tol: float = 1e-3,
        reg_covar: float = 1e-6,
        max_iter: int = 100,
        n_init: int = 1,
        init_params: str = "kmeans",
        weights_init: Data = None,
        means_init: Data = None,
        precisions_init: Data = None,
        random_state: Seed = None,
    ) -> None:
        self.n_components, self.covariance_type = n_components, covariance_type
        self.tol, self.reg_covar, self.max_iter = tol, reg_covar, max_iter
        self.n_init, self.init_params, self.random_state = n_init, init_params, random_state
        self.weights_init, self.means_init, self.precisions_init = weights_init, means_init, precisions_init

    def _fit_steps(self, X: Data, y: Data) -> Steps:
        """Narrate the run that is kept. Of several starts, the best is found first and then run again.

        The steps are "start", then "expectation" and "maximisation" in turn, and a last "expectation". Each
        gives the `iteration`. An "expectation" gives the mean `log_likelihood`, and a "maximisation" the
        `shifts` of the means; its snapshot keeps the `labels_` of the E step before it.
        """
        X = self._learn_input(X)
        self._check_settings(len(X))
        begun = 0.1 if self.n_init == 1 else self.n_init / (self.n_init + 1)
        start = yield from within(self._best_start(X), 0, begun)
        vars(self).update(vars((yield from within(self._iterating(X, start), begun, 1))))
        if self.max_iter and not self.converged_:
            message = f"EM had not converged after max_iter={self.max_iter} iterations. Raise max_iter."
            warn(message, ConvergenceWarning)

    def _iterating(self, X: Floats, components: Components) -> Work[Self]:
        shares, logs = yield from within(expectation(X, components), 0, 0)
        bounds: list[float] = []
        yield Step(0.0, "start", {"iteration": 0}, partial(self._model_at, components, shares, bounds))
        while True:
            done = len(bounds) / (len(bounds) + 20)
            facts = {"iteration": len(bounds) + 1, "log_likelihood": float(logs.mean())}
            yield Step(done, "expectation", facts, partial(self._model_at, components, shares, bounds))
            if len(bounds) == self.max_iter or self._has_converged(bounds):
                return self._model_at(components, shares, bounds)
            bounds.append(float(logs.mean()))
            before = components.means
            components = yield from within(self._maximising(X, shares), done, done)
            moves = {"iteration": len(bounds), "shifts": np.linalg.norm(components.means - before, axis=1)}
            yield Step(done, "maximisation", moves, partial(self._model_at, components, shares, bounds))
            shares, logs = yield from within(expectation(X, components), done, done)

    def _maximising(self, X: Floats, responsibilities: Floats) -> Work[Components]:
        return maximisation(X, responsibilities, self.covariance_type, self.reg_covar)

    def _has_converged(self, bounds: list[float]) -> bool:
        return len(bounds) > 1 and abs(bounds[-1] - bounds[-2]) < self.tol

    def _best_start(self, X: Floats) -> Work[Components]:
        generator = random_generator(self.random_state)
        best = yield from within(self._start(X, generator), 0, 0)
        if self.n_init == 1:
            return best
        highest = (yield from as_part(self._iterating(X, best), 0, self.n_init)).lower_bound_
        for index in range(1, self.n_init):
            start = yield from as_part(within(self._start(X, generator), 0, 0), index, self.n_init)
            reached = (yield from as_part(self._iterating(X, start), index, self.n_init)).lower_bound_
            if reached > highest + TIE * (1 + abs(highest)):
                best, highest = start, reached
        return best

    def _start(self, X: Floats, generator: np.random.Generator) -> Work[Components]:
        shares = yield from first_responsibilities(X, self.n_components, self.init_params, generator)
        start = yield from self._maximising(X, shares)
        return with_given_parts(start, self.weights_init, self.means_init, self.precisions_init)

    def _model_at(self, components: Components, responsibilities: Floats, bounds: list[float]) -> Self:
        factors = components.factors
        is_matrix = components.kind in ("full", "tied")
        return self._copy_with(
            _kind_=components.kind,
            weights_=components.weights,
            means_=components.means,
            covariances_=components.covariances,
            precisions_cholesky_=factors,
            precisions_=factors @ factors.swapaxes(-1, -2) if is_matrix else factors**2,
            labels_=_most_responsible(responsibilities),
            converged_=self._has_converged(bounds),
            n_iter_=len(bounds),
            lower_bounds_=list(bounds),
            lower_bound_=bounds[-1] if bounds else -np.inf,
        )

    def _check_settings(self, n_rows: int) -> None:
        check_choice("covariance_type", self.covariance_type, COVARIANCE_TYPES)
        check_choice("init_params", self.init_params, STARTS)
        check_number("tol", self.tol, at_least=0)
        check_number("reg_covar", self.reg_covar, at_least=0)
        check_count("max_iter", self.max_iter, at_least=0)
        check_count("n_init", self.n_init)
        if check_count("n_components", self.n_components) > n_rows:
            raise ValueError(
                f"n_components is {self.n_components}, but there are only {n_rows} sample(s) to group. "
                "Lower n_components or add rows."
            )

    def predict(self, X: Data) -> Indices:
        """Return the most probable component of each row. A tie goes to the first."""
        return _most_responsible(self._expectation(X)[0])

    def predict_proba(self, X: Data) -> Floats:
        """Return the responsibilities P(component | x), of shape (rows, k)."""
        return np.ascontiguousarray(self._expectation(X)[0].T)

    def score_samples(self, X: Data) -> Floats:
        """Return ln p(x) for each row."""
        return self._expectation(X)[1]

    def score(self, X: Data, y: Data = None) -> float:
        """Return the mean of ln p(x) over the rows."""
        return float(self.score_samples(X).mean())

    def bic(self, X: Data) -> float:
        """Return the Bayesian information criterion, −2·ln L + parameters·ln(rows). Lower is better."""
        logs = self.score_samples(X)
        return float(self._parameter_count() * np.log(len(logs)) - 2 * logs.sum())

    def aic(self, X: Data) -> float:
        """Return Akaike's information criterion, −2·ln L + 2·parameters. Lower is better."""
        return float(-2 * self.score_samples(X).sum() + 2 * self._parameter_count())

    def sample(self, n_samples: int = 1) -> tuple[Floats, Indices]:
        """Draw rows from the mixture. Return them, in order of component, and the component of each."""
        self._check_fitted()
        generator, (weights, means, covariances) = random_generator(self.random_state), self._gaussians()
        labels = np.sort(generator.choice(len(weights), check_count("n_samples", n_samples), p=weights))
        X = generator.standard_normal((n_samples, self.n_features_in_))
        for index, (mean, covariance) in enumerate(zip(means, covariances, strict=True)):
            X[labels == index] = mean + X[labels == index] @ np.linalg.cholesky(covariance).T
        return X, labels.astype(np.intp)

    def _gaussians(self) -> tuple[Floats, Floats, Floats]:
        """Return the weights (k,), the means (k, columns) and the covariances (k, columns, columns)."""
        spreads = self._components().each(self.covariances_)
        matrices = spreads if spreads.ndim == 3 else spreads[:, None] * np.eye(self.n_features_in_)
        return self.weights_, self.means_, matrices

    def _parameter_count(self) -> int:
        return parameter_count(self._kind_, *self.means_.shape)

    def _components(self) -> Components:
        return Components(
            self._kind_, self.weights_, self.means_, self.covariances_, self.precisions_cholesky_
        )

    def _expectation(self, X: Data) -> tuple[Floats, Floats]:
        return run(expectation(self._check_input(X), self._components()))


def _most_responsible(responsibilities: Floats) -> Indices:
    labels: Indices = (responsibilities >= responsibilities.max(axis=0) * (1 - TIE)).argmax(axis=0)
    return labels
