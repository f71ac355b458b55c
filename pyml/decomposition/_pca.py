"""Principal component analysis."""

from functools import partial
from typing import Any

import numpy as np

from pyml._core.check_inputs import as_matrix
from pyml._core.check_params import check_count, check_flag, check_number
from pyml._core.steps import Step, Steps, Work, within
from pyml._core.types import Array, Data, Floats
from pyml._math.linalg import (
    centred_columns,
    check_squarable,
    factoring,
    gram_matrix,
    product,
    row_blocks,
    row_products,
    squared_lengths,
)
from pyml.base import TransformerMixin
from pyml.metrics._euclidean import middle_of

# An eigenvalue this far below the largest has lost too many digits to the squaring in XᵀX.
_FAINT = 1e-7


class PCA(TransformerMixin):
    """The perpendicular axes along which the rows vary most, which also rebuild them with least error.

    The axes are the eigenvectors of the scatter matrix XᵀX of the centred columns, and its eigenvalues
    over n − 1 are the variances along them. Columns in large units dominate, so consider scaling first.

    - `n_components`: how many axes to keep; or a share between 0 and 1, to keep the fewest that explain
      more than that share of the variance; or None, for all.
    - `center`: False measures from the origin instead of the mean. scikit-learn has no such setting.
    - `whiten`: True scales each output column to variance 1.

    Fitted: `components_` (components, columns), each with its largest entry positive (the first, in a tie);
    `explained_variance_`, `explained_variance_ratio_` and `singular_values_` (components,); `mean_`
    (columns,); `n_components_`; `n_samples_`; and `noise_variance_`, the mean variance of the axes left out.
    The result is always exact, so there is no `svd_solver` or `random_state`.
    """

    components_: Floats
    explained_variance_: Floats
    explained_variance_ratio_: Floats
    singular_values_: Floats
    n_components_: int
    noise_variance_: float

    def __init__(
        self, n_components: float | None = None, *, center: bool = True, whiten: bool = False
    ) -> None:
        self.n_components = n_components
        self.center = center
        self.whiten = whiten

    def _fit_steps(self, X: Data, y: Data = None) -> Steps:
        """Yield "component" for each axis kept.

        Its facts are `component` (from 1), `direction` (columns,), `variance`, `total_variance`, `share`,
        `cumulative_share` and `remaining_variance`: what the axes so far cannot rebuild.
        """
        check_flag("whiten", self.whiten)
        X = self._learn_input(X)
        self._count(np.ones(min(X.shape)))  # A wrong setting is refused before the work.
        centre, self.n_samples_ = check_flag("center", self.center), len(X)
        finding = self._finding_wide_axes if X.shape[1] > len(X) else self._finding_axes
        self.mean_, scatters, axes = yield from within(finding(X, centre), 0, 0.9)
        axes, variances = _signed(axes), scatters / max(len(X) - 1, 1)
        vars(self).update(self._attributes(axes, variances, len(axes)))
        for index, axis in enumerate(axes):
            facts = {
                "component": index + 1,
                "direction": axis,
                "variance": float(variances[index]),
                "total_variance": float(variances.sum()),
                "share": float(self.explained_variance_ratio_[index]),
                "cumulative_share": float(self.explained_variance_ratio_[: index + 1].sum()),
                "remaining_variance": float(variances[index + 1 :].sum()),
            }
            snapshot = partial(self._with_first, axes, variances, index + 1)
            yield Step(0.9 + 0.1 * (index + 1) / len(axes), "component", facts, snapshot)

    def transform(self, X: Data) -> Floats:
        """Return each row's position along the axes, (rows, components)."""
        X = self._check_input(X)
        blocks = row_blocks(len(X), X.shape[1])
        positions = np.vstack([row_products(X[rows] - self.mean_, self.components_) for rows in blocks])
        return positions / self._units()

    def inverse_transform(self, X: Data) -> Floats:
        """Rebuild rows (rows, columns) from their positions along the axes."""
        self._check_fitted()
        positions = as_matrix(X)
        if positions.shape[1] != self.n_components_:
            raise ValueError(
                f"X has {positions.shape[1]} columns, but PCA kept {self.n_components_} components. "
                "Give it the output of transform."
            )
        return product(positions * self._units(), self.components_) + self.mean_

    def get_feature_names_out(self, input_features: Any = None) -> Array:
        """Name the output columns pca0, pca1, …"""
        self._input_names(input_features)
        return np.array([f"pca{index}" for index in range(self.n_components_)], dtype=object)

    def _finding_axes(self, X: Floats, centre: bool) -> Work[tuple[Floats, Floats, Floats]]:
        """Return the means, all the eigenvalues of XᵀX, and the eigenvectors (kept, columns)."""
        means, scatter = yield from within(_scatter_matrix(X, centre), 0, 0.5)
        if found := self._clear_eigenvectors(scatter):
            return means, *found
        columns, means = centred_columns(X, weights=np.ones(len(X)), centre=centre)
        return means, *self._by_svd((yield from within(factoring(columns), 0.5, 1)))

    def _finding_wide_axes(self, X: Floats, centre: bool) -> Work[tuple[Floats, Floats, Floats]]:
        """XXᵀ has the same eigenvalues, and is the smaller matrix where there are more columns than rows."""
        columns, means = centred_columns(X, weights=np.ones(len(X)), centre=centre)
        found = self._clear_eigenvectors((yield from gram_matrix(columns.T)))
        if not found:
            return means, *self._by_svd(columns.T)
        axes = row_products(found[1], columns)
        return means, found[0], axes / np.sqrt(squared_lengths(axes))[:, None]

    def _clear_eigenvectors(self, scatter: Floats) -> tuple[Floats, Floats] | None:
        """Return the eigenvalues, largest first, and the eigenvectors to keep, unless one is faint."""
        values, vectors = np.linalg.eigh(scatter)
        values = np.maximum(values[::-1], 0)
        count = self._count(values)
        is_faint = values[count - 1] <= _FAINT * values[0]
        return None if is_faint else (values, np.ascontiguousarray(vectors.T[::-1][:count]))

    def _by_svd(self, rows: Floats) -> tuple[Floats, Floats]:
        _, singular_values, axes = np.linalg.svd(rows, full_matrices=False)
        return singular_values**2, axes[: self._count(singular_values**2)]

    def _count(self, variances: Floats) -> int:
        """Return how many of these variances `n_components` asks for."""
        if self.n_components is None:
            return len(variances)
        if isinstance(self.n_components, float | np.floating):
            share = check_number("n_components, as a share,", self.n_components, above=0, below=1)
            # The margin decides a share that is met exactly in the same way on every platform.
            too_few = variances.cumsum() < (share + 1e-12) * variances.sum()
            return min(int(too_few.sum()) + 1, len(variances))
        count = check_count("n_components", self.n_components)
        if count > len(variances):
            raise ValueError(
                f"n_components is {count}, but the data has only {len(variances)}: the smaller of its "
                "numbers of rows and columns. Ask for fewer."
            )
        return count

    def _attributes(self, axes: Floats, variances: Floats, count: int) -> dict[str, Any]:
        return {
            "n_components_": count,
            "components_": axes[:count],
            "explained_variance_": variances[:count],
            "explained_variance_ratio_": variances[:count] / (variances.sum() or 1),
            "singular_values_": np.sqrt(variances[:count] * max(self.n_samples_ - 1, 1)),
            "noise_variance_": float(variances[count:].mean()) if count < len(variances) else 0.0,
        }

    def _with_first(self, axes: Floats, variances: Floats, count: int) -> "PCA":
        return self._copy_with(**self._attributes(axes, variances, count))

    def _units(self) -> Floats:
        """Return what each position is divided by. Whitening leaves an axis of mere rounding as it is."""
        spreads = np.sqrt(self.explained_variance_)
        return np.where(self.whiten & (spreads > 1e-14 * spreads[0]), spreads, 1)


def _scatter_matrix(X: Floats, centre: bool) -> Work[tuple[Floats, Floats]]:
    """Return the means and the scatter matrix, in one pass over the rows and with no copy of them.

    The products are taken around a point near the mean, so that moving them to the mean cancels few digits.
    """
    origin = middle_of(X) if centre else np.zeros(X.shape[1])
    sums, products = np.zeros(X.shape[1]), np.zeros((X.shape[1], X.shape[1]))
    for rows in row_blocks(len(X), min(X.shape[1], 32)):
        with np.errstate(over="ignore"):
            columns = np.subtract(X[rows].T, origin[:, None], order="C")
        check_squarable(columns)
        sums += np.einsum("ij->i", columns)
        products += yield from within(gram_matrix(columns), rows.start / len(X), rows.stop / len(X))
        yield Step(rows.stop / len(X))
    shifts = sums / len(X) * centre
    return origin + shifts, products - len(X) * np.outer(shifts, shifts)


def _signed(axes: Floats) -> Floats:
    """An axis and its opposite are equally good: choose the one whose largest entry is positive."""
    sizes = np.abs(axes)
    largest = (sizes >= sizes.max(axis=1, keepdims=True) * (1 - 1e-9)).argmax(axis=1)
    signed: Floats = axes * np.sign(axes[np.arange(len(axes)), largest])[:, None]
    return signed
