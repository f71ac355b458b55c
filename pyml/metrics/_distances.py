"""The distance metrics, each as an object that measures from any rows to a fixed set of rows."""

import math
from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeAlias

import numpy as np

from pyml._core.check_inputs import as_matrix
from pyml._core.check_params import check_choice, check_number
from pyml._core.steps import run
from pyml._core.types import Array, Floats, Indices
from pyml._math.linalg import gram_matrix, product, row_blocks, squared_lengths
from pyml.metrics._euclidean import (
    EVERY_ROW,
    SquaredDistances,
    centred_on,
    check_size,
    middle_of,
)

Metric: TypeAlias = str | Callable[..., float]


class Distances:
    """Distances to the fixed `rows` (n, d). A metric writes `__call__`, and may offer a quicker `screen`."""

    # The time of one column of one distance, in multiply-adds: it sizes the blocks between pauses.
    cost = 6

    def __init__(self, rows: Floats) -> None:
        self.rows = rows

    def __call__(self, A: Floats, among: slice = EVERY_ROW) -> Floats:
        """Return a new array of the distances from each row of A to the fixed rows `among`."""
        raise NotImplementedError

    def screen(self, A: Floats) -> tuple[Floats, Floats]:
        """Return scores (m, n) that rise with distance, and how far each row's scores may be off."""
        return self(A), np.zeros(len(A))

    def screen_roughly(self, A: Floats) -> tuple[Array, Floats] | None:
        """Return `screen` in single precision, or None if the metric or the numbers do not allow that."""
        return None

    def confirm(self, A: Floats, own: Indices, other: Indices, scores: Floats) -> Floats:
        """Return the true distances of the pairs (A[own], rows[other]), to which `screen` gave `scores`."""
        return scores

    def blocks(self, n_rows: int, itemsize: int = 8) -> Iterator[slice]:
        """Cut rows into blocks whose distances take 2 MB at most, and a few hundredths of a second."""
        cells = min(1 << 21, (1 << 29) // (self.cost * self.rows.shape[1])) // itemsize
        return row_blocks(n_rows, len(self.rows), cells)


class Euclidean(Distances):
    """√Σ(aᵢ − bᵢ)², and the base of the metrics that are Euclidean after a change of coordinates."""

    cost = 1

    def __init__(self, rows: Floats) -> None:
        super().__init__(rows)
        self._squares = SquaredDistances(self._embed(rows, fixed=True))

    def __call__(self, A: Floats, among: slice = EVERY_ROW) -> Floats:
        return self._from_squares(self._squares(self._embed(A), among))

    def screen(self, A: Floats) -> tuple[Floats, Floats]:
        return self._squares.estimate(self._embed(A))

    def screen_roughly(self, A: Floats) -> tuple[Array, Floats] | None:
        return self._squares.rough_estimate(self._embed(A))

    def confirm(self, A: Floats, own: Indices, other: Indices, scores: Floats) -> Floats:
        return self._from_squares(self._squares.of_pairs(self._embed(A), own, other))

    def _embed(self, A: Floats, fixed: bool = False) -> Floats:
        return A

    def _from_squares(self, squares: Floats) -> Floats:
        return np.sqrt(squares, out=squares)


class SquaredEuclidean(Euclidean):
    """Σ(aᵢ − bᵢ)²."""

    def _from_squares(self, squares: Floats) -> Floats:
        return squares


class Cosine(Euclidean):
    """1 − cos(a, b), which is half the squared distance between a/‖a‖ and b/‖b‖."""

    def _embed(self, A: Floats, fixed: bool = False) -> Floats:
        # A row of zeros has no direction. An axis of its own sets it at a right angle to every row.
        spare_axes = np.zeros((len(A), 2))
        spare_axes[:, int(fixed)] = ~A.any(axis=1)
        return np.hstack([unit_rows(A), spare_axes])

    def _from_squares(self, squares: Floats) -> Floats:
        # Parallel rows differ only by the rounding of their lengths, and must tie at zero.
        return np.where(squares < 1e-28, 0.0, squares / 2)


class Mahalanobis(Euclidean):
    """√((a − b)ᵀ·VI·(a − b)), where VI is the inverse of a covariance V: by default, that of the rows."""

    def __init__(self, rows: Floats, VI: Any = None, V: Any = None) -> None:
        if VI is not None and V is not None:
            raise ValueError("Give the Mahalanobis metric either V or its inverse VI, not both.")
        self._origin = middle_of(rows)
        if VI is not None:
            self._whitening = _square_root(VI, "VI", rows.shape[1], inverse=False)
        else:
            covariance = _covariance(rows, self._origin) if V is None else V
            self._whitening = _square_root(covariance, "V", rows.shape[1], inverse=True)
        super().__init__(rows)

    def _embed(self, A: Floats, fixed: bool = False) -> Floats:
        # Unlike BLAS, einsum rounds equal rows alike wherever they stand, so their distance stays zero.
        whitened: Floats = np.einsum("ik,jk->ij", A - self._origin, self._whitening)
        return whitened


class _ByColumn(Distances):
    """A metric that adds up one term a column, and so never needs an (m, n, d) array."""

    def __init__(self, rows: Floats) -> None:
        super().__init__(rows)
        self._columns = np.ascontiguousarray(rows.T)
        self._largest = np.abs(rows).max()

    def _gaps(self, A: Floats, among: slice) -> Iterator[Floats]:
        """Yield |aᵢ − bᵢ| of all pairs for one column after another, in one reused array."""
        check_size(max(self._largest, np.abs(A).max()))
        gaps = self._zeros(A, among)
        for own, other in zip(A.T, self._columns[:, among], strict=True):
            yield np.abs(np.subtract(own[:, None], other, out=gaps), out=gaps)

    def _zeros(self, A: Floats, among: slice) -> Floats:
        return np.zeros((len(A), len(self.rows[among])))


class Manhattan(_ByColumn):
    """Σ|aᵢ − bᵢ|."""

    def __call__(self, A: Floats, among: slice = EVERY_ROW) -> Floats:
        total = self._zeros(A, among)
        for gaps in self._gaps(A, among):
            total += gaps
        return total


class Chebyshev(_ByColumn):
    """max|aᵢ − bᵢ|."""

    cost = 16

    def __call__(self, A: Floats, among: slice = EVERY_ROW) -> Floats:
        largest = self._zeros(A, among)
        for gaps in self._gaps(A, among):
            np.maximum(largest, gaps, out=largest)
        return largest


class Minkowski(Chebyshev):
    """(Σ|aᵢ − bᵢ|ᵖ)^(1/p), summed in units of the largest gap so that no power overflows."""

    cost = 100

    def __init__(self, rows: Floats, p: float) -> None:
        super().__init__(rows)
        if math.log10(rows.shape[1]) / p > 100:
            raise ValueError(f"p is {p:g}, so small that distances could overflow. Raise p.")
        self._p = p

    def __call__(self, A: Floats, among: slice = EVERY_ROW) -> Floats:
        largest = super().__call__(A, among)
        unit, total = np.where(largest > 0, largest, 1), self._zeros(A, among)
        for gaps in self._gaps(A, among):
            total += (gaps / unit) ** self._p
        return unit * total ** (1 / self._p)


class Hamming(_ByColumn):
    """The share of columns in which two rows differ."""

    def __call__(self, A: Floats, among: slice = EVERY_ROW) -> Floats:
        differing = self._zeros(A, among)
        for own, other in zip(A.T, self._columns[:, among], strict=True):
            differing += own[:, None] != other
        return differing / len(self._columns)


class Jaccard(Distances):
    """1 − |a ∩ b| / |a ∪ b|, where a row is the set of its non-zero columns. Two empty sets are at 0."""

    cost = 1

    def __init__(self, rows: Floats) -> None:
        super().__init__(rows)
        self._members = (rows.T != 0).astype(np.float64, order="C")
        self._sizes = self._members.sum(axis=0)

    def __call__(self, A: Floats, among: slice = EVERY_ROW) -> Floats:
        members = (A != 0).astype(np.float64)
        shared = product(members, self._members[:, among])
        union: Floats = members.sum(axis=1)[:, None] + self._sizes[among] - shared
        return (union - shared) / np.where(union > 0, union, 1)


class Precomputed(Distances):
    """Each row already holds its distances to the fixed rows."""

    def __init__(self, rows: Floats) -> None:
        if rows.shape[0] != rows.shape[1]:
            raise ValueError(
                f"With metric='precomputed', X must be a square table of distances, not {rows.shape}."
            )
        super().__init__(rows)

    def __call__(self, A: Floats, among: slice = EVERY_ROW) -> Floats:
        if (A < 0).any():
            raise ValueError("Negative values in data: precomputed distances must be zero or more.")
        return A[:, among].copy()


class Custom(Distances):
    """A user's function of two rows."""

    cost = 5000

    def __init__(self, rows: Floats, function: Callable[..., float], settings: Mapping[str, Any]) -> None:
        super().__init__(rows)
        self._function, self._settings = function, settings

    def __call__(self, A: Floats, among: slice = EVERY_ROW) -> Floats:
        table = np.array(
            [[self._function(a, b, **self._settings) for b in self.rows[among]] for a in A], float
        )
        if table.ndim != 2 or not (np.isfinite(table) & (table >= 0)).all():
            raise ValueError("metric must return one finite distance of zero or more for each pair of rows.")
        return table


_METRICS: dict[str, Callable[..., Distances]] = {
    "euclidean": Euclidean,
    "l2": Euclidean,
    "sqeuclidean": SquaredEuclidean,
    "manhattan": Manhattan,
    "cityblock": Manhattan,
    "l1": Manhattan,
    "chebyshev": Chebyshev,
    "minkowski": lambda rows, p=2: _minkowski(rows, check_number("p", p, above=0, allow_infinity=True)),
    "cosine": Cosine,
    "jaccard": Jaccard,
    "hamming": Hamming,
    "mahalanobis": Mahalanobis,
    "precomputed": Precomputed,
}
_SETTINGS = {"minkowski": ["p"], "mahalanobis": ["V", "VI"]}


def distances_to(rows: Floats, metric: Metric, settings: Mapping[str, Any] | None = None) -> Distances:
    """Check a metric and its settings, and prepare to measure distances to `rows` with it."""
    settings = settings or {}
    if callable(metric):
        return Custom(rows, metric, settings)
    check_choice("metric", metric, _METRICS)
    known = _SETTINGS.get(metric, [])
    if unknown := [name for name in settings if name not in known]:
        raise ValueError(
            f"The {metric} metric has no setting {unknown[0]!r}. Its settings: {', '.join(known) or 'none'}."
        )
    return _METRICS[metric](rows, **settings)


def unit_rows(A: Floats) -> Floats:
    """Scale each row to length 1, however large or small it is. A row of zeros stays as it is."""
    largest = np.abs(A).max(axis=1, keepdims=True)
    scaled: Floats = A / np.where(largest > 0, largest, 1)
    return scaled / np.sqrt(np.maximum(squared_lengths(scaled), 1))[:, None]


def _minkowski(rows: Floats, p: float) -> Distances:
    named = {1: Manhattan, 2: Euclidean, np.inf: Chebyshev}.get(p)
    return named(rows) if named else Minkowski(rows, p)


def _covariance(rows: Floats, origin: Floats) -> Floats:
    """Measuring from a value in each column gives a constant one no variance at all, not rounding noise."""
    offsets = centred_on(rows, origin)[0]
    return run(gram_matrix((offsets - offsets.mean(axis=0)).T)) / max(1, len(rows) - 1)


def _square_root(given: Any, name: str, width: int, *, inverse: bool) -> Floats:
    """Return W with WᵀW equal to a matrix or its inverse. Directions without variance are left out."""
    matrix = as_matrix(given, name)
    if matrix.shape != (width, width):
        raise ValueError(f"{name} must have a row and a column for each of {width} features: {matrix.shape}.")
    # Judging the rank on a unit diagonal keeps a column of small numbers from passing for no variance.
    scales = np.sqrt(np.abs(matrix.diagonal()))
    scales[scales == 0] = 1
    values, vectors = np.linalg.eigh((matrix + matrix.T) / 2 / np.outer(scales, scales))
    if values[0] < -1e-8 * abs(values[-1]):
        raise ValueError(f"{name} has a negative eigenvalue. Give a positive semi-definite matrix.")
    kept = values > 1e-13 * abs(values[-1])
    roots, axes = np.sqrt(values[kept])[:, None], vectors.T[kept]
    root: Floats = axes / roots / scales if inverse else axes * roots * scales
    return root
