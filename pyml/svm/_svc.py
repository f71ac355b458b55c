"""The support vector classifier: the boundary with the widest margin, in the space of a kernel."""

from collections.abc import Mapping
from functools import partial
from typing import Any, Self

import numpy as np

from pyml._core.check_inputs import as_weights, weigh_classes
from pyml._core.check_params import check_choice, check_count, check_flag, check_number
from pyml._core.meta_estimators import offered_if
from pyml._core.sklearn_compat import warn
from pyml._core.steps import Step, Steps, Work, within
from pyml._core.types import Data, Floats, Indices
from pyml._math.linalg import row_blocks, row_products
from pyml.base import ClassifierMixin, WeightedFitMixin
from pyml.exceptions import ConvergenceWarning
from pyml.metrics._euclidean import middle_of
from pyml.metrics._kernels import Kernel, KernelChoice, is_symmetric, kernel_to
from pyml.svm._fast.kernel_cache import cached_gram
from pyml.svm._gram import Gram, check_square, given_gram
from pyml.svm._one_vs_one import Machine, class_pairs, shared_support, tally, weighted_sums
from pyml.svm._smo import DualSolver


class SVC(WeightedFitMixin, ClassifierMixin):
    """Separate classes by the widest margin: minimise ½‖w‖² + C·Σξ, where ξ = max(0, 1 − y·f(x)).

    The dual is solved by sequential minimal optimisation, which gives f(x) = Σ αᵢyᵢK(xᵢ, x) + b. Only the
    support vectors, the rows on or inside the margin, have α > 0. With more than two classes, there is a
    machine for each pair, and they vote.

    Settings:
    - `C`: the price of slack, times each row's weight. `np.inf` is the hard margin, an error if none exists.
    - `kernel`: "linear" a·b, "poly" (γ·a·b + coef0)^degree, "rbf" exp(−γ‖a − b‖²), "sigmoid"
      tanh(γ·a·b + coef0), a function of two tables of rows, or "precomputed" (X holds each row's kernel with
      each training row).
    - `gamma`: γ. "scale" is 1 / (columns · the variance of X), and "auto" is 1 / columns.
    - `degree`, `coef0`: as in the formulas above.
    - `tol`: stop once the optimality conditions are violated by at most this.
    - `cache_size`: the most megabytes of kernel values to keep while fitting.
    - `class_weight`: None, "balanced" or a dict by label. It multiplies C.
    - `max_iter`: the most updates for one machine. −1 is 100 for each row, and at least 50,000.
    - `decision_function_shape`: with more than two classes, "ovr" gives a score for each class and "ovo"
      the decision of each machine.
    - `break_ties`: give a tied vote to the class with the larger summed decisions, not to the first.
    - `probability`: offer `predict_proba`, by Platt scaling on five folds, which takes five more fits. The
      folds are not random. `predict` still follows the votes, so it may name a less probable class.

    Fitted: `classes_`, `support_` (row numbers, by class), `support_vectors_`, `n_support_` (by class),
    `dual_coef_` (yα; classes − 1, support vectors), `intercept_` and `n_iter_` (by machine), `gamma_`, and
    for the linear kernel `coef_` (w; machines, columns). With two classes y = +1 is the second; with more it
    is the first of each pair. With `probability`, `probA_` and `probB_` are each machine's sigmoid.

    Unlike in scikit-learn, the number of updates is always capped, with a warning if the cap is reached, and
    `support_vectors_` is filled for every kernel.
    """

    support_: Indices
    support_vectors_: Floats
    n_support_: Indices
    dual_coef_: Floats
    intercept_: Floats
    coef_: Floats
    n_iter_: Indices

    # The default for a subclass whose own constructor stores only the arguments of an earlier release.
    probability: bool = False

    def __init__(
        self,
        *,
        C: float = 1.0,
        kernel: KernelChoice = "rbf",
        degree: int = 3,
        gamma: float | str = "scale",
        coef0: float = 0.0,
        tol: float = 1e-3,
        cache_size: float = 200,
        class_weight: str | Mapping[Any, float] | None = None,
        max_iter: int = -1,
        decision_function_shape: str = "ovr",
        break_ties: bool = False,
        probability: bool = False,
    ) -> None:
        self.C = C
        self.kernel = kernel
        self.degree = degree
        self.gamma = gamma
        self.coef0 = coef0
        self.tol = tol
        self.cache_size = cache_size
        self.class_weight = class_weight
        self.max_iter = max_iter
        self.decision_function_shape = decision_function_shape
        self.break_ties = break_ties
        self.probability = probability

    def _fit_steps(self, X: Data, y: Data, sample_weight: Data = None) -> Steps:
        """Narrate each update of each machine.

        - "pair": the α of two rows move by `step` = `violation` / `curvature`, or less if `clipped` by a
          bound. The violation is rᵢ − rⱼ, with r = y − ΣαyK, and the curvature is Kᵢᵢ + Kⱼⱼ − 2Kᵢⱼ.
        - "joint": now and then in a long run, the rows with 0 < α < C are solved for together. Its
          `violation` is the largest of any pair before the step.

        Both give `rows` (training rows), their `alphas_before` and `alphas_after`, the dual `objective`
        after the step, `iteration`, and `classes` (the labels of the machine's pair).
        """
        self._check_settings()
        X = self._learn_input(X)
        codes = self._learn_classes(y, len(X), needs_two=True)
        weights = weigh_classes(self.class_weight, self.classes_, codes, as_weights(sample_weight, len(X)))
        if self.kernel == "precomputed" and not is_symmetric(check_square(X)):
            raise ValueError("With kernel='precomputed', X must be symmetric: K(a, b) = K(b, a).")
        self.gamma_: float = self._gamma_for(X)
        machines: list[Machine] = []
        for pair in class_pairs(len(self.classes_)):
            work = self._fit_machine(X, codes, weights, pair, machines)
            machines.append((yield from within(work, 0, 0.2) if self.probability else work))
        vars(self).update(vars(self._model_of(X, codes, machines)))
        if self.probability:
            from pyml.svm._probability import fitting_sigmoids

            self.probA_, self.probB_ = yield from within(fitting_sigmoids(self, X, codes, weights), 0.2, 1)
        yield Step(1.0)

    def _fit_machine(
        self, X: Floats, codes: Indices, weights: Floats, pair: tuple[int, int], earlier: list[Machine]
    ) -> Work[Machine]:
        rows = np.flatnonzero(((codes == pair[0]) | (codes == pair[1])) & (weights > 0))
        signs = np.where(codes[rows] == pair[0], 1.0, -1.0)
        if abs(signs.sum()) == len(rows):  # A class whose rows all have weight zero loses everywhere.
            return Machine(rows[:0], signs[:0], float(np.sign(signs.sum())))
        solver = DualSolver(self._gram(X, rows), signs, self.C * weights[rows])

        def machine() -> Machine:
            used = solver.betas != 0
            return Machine(rows[used], solver.betas[used], solver.intercept(), solver.iteration)

        def snapshot() -> "SVC":
            return self._model_of(X, codes, [*earlier, machine()])._copy_with(probability=False)

        max_iter = max(50_000, 100 * len(rows)) if self.max_iter == -1 else self.max_iter
        labels, n_machines = tuple(self.classes_[list(pair)].tolist()), len(class_pairs(len(self.classes_)))
        for kind, facts in solver.updates(self.tol, max_iter):
            progress = (len(earlier) + solver.iteration / (solver.iteration + len(rows) / 2)) / n_machines
            if kind is None:
                yield Step(progress)
                continue
            facts["rows"] = tuple(map(rows.item, facts["rows"]))
            facts.update(objective=solver.objective, iteration=solver.iteration, classes=labels)
            yield Step(progress, kind, facts, snapshot)
        if solver.violation > self.tol or solver.is_lost_in_rounding():
            warn(
                f"SVC stopped short of the optimum after {solver.iteration:,} of {max_iter:,} updates. "
                "Scale the columns, for example with StandardScaler; or lower C, or raise max_iter.",
                ConvergenceWarning,
            )
        return machine()

    def _model_of(self, X: Floats, codes: Indices, machines: list[Machine]) -> Self:
        """Return the model that these machines make. Those not yet trained decide 0 everywhere."""
        n_classes, model = len(self.classes_), self._copy_with()
        untrained = Machine(np.empty(0, np.intp), np.empty(0))
        machines = machines + [untrained] * (len(class_pairs(n_classes)) - len(machines))
        model.support_, coefficients = shared_support(machines, codes, n_classes)
        model.support_vectors_ = X[model.support_]
        model.n_support_ = np.bincount(codes[model.support_], minlength=n_classes)
        model.dual_coef_ = self._orientation() * coefficients
        model.intercept_ = self._orientation() * np.array([machine.intercept for machine in machines])
        model.n_iter_ = np.array([machine.n_iter for machine in machines], np.intp)
        if self.kernel == "linear":
            origin = middle_of(X)
            model.coef_ = weighted_sums(
                (model.support_vectors_ - origin).T, model.dual_coef_, model.n_support_
            ).T
            model.intercept_ -= model.coef_ @ origin
        return model

    def _gram(self, X: Floats, rows: Indices) -> Gram:
        if self.kernel == "precomputed":
            return given_gram(X, rows)
        # As Σαy = 0, moving the origin changes only a linear machine's b, and it keeps a·b from cancelling.
        points = X[rows] - middle_of(X) if self.kernel == "linear" else X[rows]
        return cached_gram(self._kernel_to(points), self.cache_size)

    def _kernel_to(self, rows: Floats) -> Kernel:
        return kernel_to(rows, self.kernel, self.degree, self.gamma_, self.coef0)

    def decision_function(self, X: Data) -> Floats:
        """Return f(x): of shape (rows,) for two classes, and positive for the second.

        With more, "ovo" gives (rows, machines), and "ovr" gives (rows, classes): each class's votes, plus
        its summed decisions squeezed into ±⅓.
        """
        decisions = self._decisions(X)
        if len(self.classes_) == 2:
            return decisions[:, 0]
        return decisions if self.decision_function_shape == "ovo" else self._votes(decisions, refined=True)

    @offered_if(lambda svc, _: svc.probability, "Set probability=True before you fit it.")
    def predict_proba(self, X: Data) -> Floats:
        """Return the probability of each class, (rows, classes). It needs `probability=True`."""
        from pyml.svm._probability import class_probabilities

        decisions = self._orientation() * self._decisions(X)
        if not hasattr(self, "probA_"):
            raise ValueError("This SVC was fitted with probability=False. Fit it again.")
        return class_probabilities(decisions, self.probA_, self.probB_, len(self.classes_))

    @offered_if(lambda svc, _: svc.probability, "Set probability=True before you fit it.")
    def predict_log_proba(self, X: Data) -> Floats:
        """Return the logarithm of `predict_proba`."""
        return np.log(np.maximum(self.predict_proba(X), np.finfo(np.float64).tiny))

    def _class_scores(self, X: Data) -> Floats:
        return self._votes(self._decisions(X), refined=self.break_ties)

    def _votes(self, decisions: Floats, *, refined: bool) -> Floats:
        votes, confidence = tally(self._orientation() * decisions, len(self.classes_))
        return votes + confidence / (3 * (np.abs(confidence) + 1)) if refined else votes

    def _decisions(self, X: Data) -> Floats:
        """Return f(x) of each machine, of shape (rows, machines)."""
        X = self._check_input(X)
        if self.kernel == "linear":
            return row_products(X, self.coef_) + self.intercept_
        decisions = np.tile(self.intercept_, (len(X), 1))
        if len(self.support_):
            given = self.kernel == "precomputed"
            kernel = (
                partial(np.take, indices=self.support_, axis=1)
                if given
                else self._kernel_to(self.support_vectors_)
            )
            for block in row_blocks(len(X), len(self.support_)):
                decisions[block] += weighted_sums(kernel(X[block]), self.dual_coef_, self.n_support_)
        return decisions

    def _leads(self, X: Data) -> Floats:
        """Return f(x) in favour of each class over each other (rows, classes, classes); ∞ over itself."""
        decisions, n_classes = self._orientation() * self._decisions(X), len(self.classes_)
        first, second = np.triu_indices(n_classes, 1)
        leads = np.full((len(decisions), n_classes, n_classes), np.inf)
        leads[:, first, second], leads[:, second, first] = decisions, -decisions
        return leads

    def _orientation(self) -> int:
        """A machine's +1 is the first of its pair, but by custom that of a lone machine is the second."""
        return -1 if len(self.classes_) == 2 else 1

    def _gamma_for(self, X: Floats) -> float:
        if not isinstance(self.gamma, str):
            return check_number("gamma", self.gamma, at_least=0)
        if check_choice("gamma, unless a number,", self.gamma, ("scale", "auto")) == "auto":
            return 1 / int(X.shape[1])
        with np.errstate(over="ignore", invalid="ignore"):
            variance = float((X - X[0, 0]).var())
        if not np.isfinite(variance):
            raise ValueError(
                "X holds values so large that their variance overflows. Scale the columns first."
            )
        return 1 / (int(X.shape[1]) * variance) if variance > 0 else 1.0

    def _check_settings(self) -> None:
        check_number("C", self.C, above=0, allow_infinity=True)
        check_number("tol", self.tol, above=0)
        check_number("cache_size", self.cache_size, above=0)
        if self.max_iter != -1:
            check_count("max_iter, unless -1,", self.max_iter)
        if not callable(self.kernel):
            check_choice("kernel", self.kernel, ("linear", "poly", "rbf", "sigmoid", "precomputed"))
        check_choice("decision_function_shape", self.decision_function_shape, ("ovr", "ovo"))
        check_flag("break_ties", self.break_ties)
        check_flag("probability", self.probability)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.pairwise = self.kernel == "precomputed"
        return tags
