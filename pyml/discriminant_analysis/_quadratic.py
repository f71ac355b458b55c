"""Quadratic discriminant analysis (QDA): each class has its own mean and its own covariance."""

import numpy as np

from pyml._core.check_params import check_choice, check_number
from pyml._core.steps import Step, Steps, as_part
from pyml._core.types import Data, Floats
from pyml._math.gaussian import as_correlations, log_density, precision_factor
from pyml.discriminant_analysis._base import DiscriminantAnalysis


class QuadraticDiscriminantAnalysis(DiscriminantAnalysis):
    """Scores class k by −½·(x − μₖ)ᵀΣₖ⁻¹(x − μₖ) − ½·ln det Σₖ + ln P(k), so its boundaries are curved.

    - `reg_param`: r in (1 − r)·Σₖ + r·I. Above zero, it copes with constant and collinear columns, and with
      classes of fewer rows than columns. Scale the columns first, since I has no units.
    - `shrinkage`: moves Σₖ towards the sphere of the same mean variance by this share, before `reg_param`.
      "auto" takes Ledoit and Wolf's share, on standardised columns.
    - `priors`: P(class), in the order of `classes_`. None takes the classes' shares of the rows.
    - `tol`: a class is refused if its standardised columns spread less than this in some direction.
    - `solver` and `store_covariance` have no effect.

    Fitted: `priors_`, `means_` (classes, columns), and for each class its `covariance_` (dividing by the
    rows), that matrix's eigenvalues `scalings_`, largest first, and its eigenvectors `rotations_`. Unlike in
    scikit-learn, `tol` does not depend on the units, and both solvers take `reg_param` and `shrinkage`.
    """

    def __init__(
        self,
        *,
        solver: str = "svd",
        shrinkage: float | str | None = None,
        priors: Data = None,
        reg_param: float = 0.0,
        store_covariance: bool = False,
        tol: float = 1e-4,
    ) -> None:
        self.solver, self.shrinkage, self.priors = solver, shrinkage, priors
        self.reg_param, self.store_covariance, self.tol = reg_param, store_covariance, tol

    def _fit_steps(self, X: Data, y: Data) -> Steps:
        check_choice("solver", self.solver, ("svd", "eigen"))
        share = check_number("reg_param", self.reg_param, at_least=0, at_most=1)
        X, codes = self._learn_rows(X, y)
        n_classes, width = len(self.classes_), X.shape[1]
        self.means_ = np.empty((n_classes, width))
        self.covariance_: list[Floats] = []
        self._factors_: list[Floats] = []
        for code, label in enumerate(self.classes_.tolist()):
            rows = X[codes == code]
            self.means_[code], covariance = yield from as_part(self._class_moments(rows), code, n_classes)
            self.covariance_.append((1 - share) * covariance + share * np.eye(width))
            self._factors_.append(self._factor(self.covariance_[-1], label, len(rows)))
            yield Step((code + 1) / n_classes)

    @property
    def scalings_(self) -> list[Floats]:
        """Each class's variances along its principal axes, largest first."""
        return [np.linalg.eigvalsh(covariance)[::-1].astype(np.float64) for covariance in self.covariance_]

    @property
    def rotations_(self) -> list[Floats]:
        """Each class's principal axes, as columns."""
        return [np.linalg.eigh(covariance)[1][:, ::-1] for covariance in self.covariance_]

    def _factor(self, covariance: Floats, label: object, n_rows: int) -> Floats:
        width = len(covariance)
        try:
            # Cholesky's method succeeds exactly where all eigenvalues are positive.
            np.linalg.cholesky(as_correlations(covariance)[0] - self.tol**2 * np.eye(width))
            return precision_factor(covariance)
        except np.linalg.LinAlgError:
            cause = (
                f"it has {n_rows} sample(s) for {width} feature(s)"
                if n_rows <= width
                else "within it, a feature is constant or is a sum of other features"
            )
            raise np.linalg.LinAlgError(
                f"The covariance of class {str(label)!r} is not full rank: {cause}. "
                f"Raise reg_param{', or scale the columns' if self.reg_param else ''}."
            ) from None

    def _class_scores(self, X: Data) -> Floats:
        X = self._check_input(X)
        logs = [log_density(X, *gaussian) for gaussian in zip(self.means_, self._factors_, strict=True)]
        scores: Floats = np.column_stack(logs) + self._log_priors() + X.shape[1] * np.log(2 * np.pi) / 2
        return scores

    def _distances(self, X: Floats) -> Floats:
        """Return the Mahalanobis distance from each row to each class's mean, (rows, classes)."""
        whitened = ((X - mean) @ factor for mean, factor in zip(self.means_, self._factors_, strict=True))
        return np.column_stack([np.linalg.norm(offsets, axis=1) for offsets in whitened])

    def _gaussians(self) -> tuple[Floats, Floats, Floats]:
        """Return the priors (k,), the means (k, columns) and the covariances (k, columns, columns)."""
        return self.priors_, self.means_, np.array(self.covariance_)
