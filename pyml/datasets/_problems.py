"""Seeded problems with many features, of which only some matter."""

from collections.abc import Sequence

import numpy as np

from pyml._core.check_inputs import as_targets
from pyml._core.check_params import check_count, check_number, random_generator
from pyml._core.sklearn_compat import portable
from pyml._core.types import Array, Data, Floats, Indices, Seed


@portable
def make_classification(
    n_samples: int = 100,
    n_features: int = 20,
    *,
    n_informative: int = 2,
    n_redundant: int = 2,
    n_repeated: int = 0,
    n_classes: int = 2,
    n_clusters_per_class: int = 2,
    weights: Sequence[float] | None = None,
    flip_y: float = 0.01,
    class_sep: float = 1.0,
    shift: Data = 0.0,
    scale: Data = 1.0,
    shuffle: bool = True,
    random_state: Seed = None,
) -> tuple[Floats, Indices]:
    """Return X (n, features) and y (n,): Gaussian clusters at corners of a cube, among useless features.

    The cube has `n_informative` dimensions and sides of 2·`class_sep`. Each cluster has a random covariance.
    Then come `n_redundant` linear combinations of those features, `n_repeated` copies, and noise. `weights`
    are the classes' shares; the last may be left out. A share `flip_y` of the rows gets a random class. At
    the end X becomes (X + `shift`)·`scale`, and `shuffle` mixes both the rows and the columns.
    """
    rng = random_generator(random_state)
    useful = check_count("n_informative", n_informative) + check_count("n_redundant", n_redundant, at_least=0)
    n_noise = (
        check_count("n_features", n_features) - useful - check_count("n_repeated", n_repeated, at_least=0)
    )
    if n_noise < 0:
        raise ValueError("n_features must be at least n_informative + n_redundant + n_repeated.")
    if shift is None or scale is None:
        raise ValueError("shift and scale must be numbers, or have a number for each feature.")
    shares = _class_shares(weights, check_count("n_classes", n_classes))
    per_class = check_count("n_clusters_per_class", n_clusters_per_class)
    corners = _corners(n_classes * per_class, n_informative, rng) * check_number("class_sep", class_sep)
    ends = np.round(np.repeat(shares / per_class, per_class).cumsum() * check_count("n_samples", n_samples))
    sizes = np.diff(ends, prepend=0).astype(np.intp)
    informative = np.vstack(
        [
            corner
            + rng.normal(size=(size, n_informative)) @ rng.uniform(-1, 1, (n_informative, n_informative))
            for corner, size in zip(corners, sizes, strict=True)
        ]
    )
    X = np.hstack([informative, informative @ rng.uniform(-1, 1, (n_informative, n_redundant))])
    X = np.hstack([X, X[:, rng.integers(useful, size=n_repeated)], rng.normal(size=(n_samples, n_noise))])
    X = (X + shift) * scale
    y = np.repeat(np.arange(len(sizes)) // per_class, sizes)
    flipped = rng.random(n_samples) < check_number("flip_y", flip_y, at_least=0, at_most=1)
    y[flipped] = rng.integers(n_classes, size=np.count_nonzero(flipped))
    if not shuffle:
        return X, y
    rows = rng.permutation(n_samples)
    return X[np.ix_(rows, rng.permutation(n_features))], y[rows]


@portable
def make_regression(
    n_samples: int = 100,
    n_features: int = 100,
    *,
    n_informative: int = 10,
    bias: float = 0.0,
    noise: float = 0.0,
    shuffle: bool = True,
    coef: bool = False,
    random_state: Seed = None,
) -> tuple[Array, ...]:
    """Return standard normal X (n, features), y = X·w + `bias` + noise and, with `coef`, the weights w.

    `n_informative` weights are uniform in 0..100, and the rest are zero. Without `shuffle` they come first.
    `noise` is a standard deviation.
    """
    rng = random_generator(random_state)
    X = rng.normal(size=(check_count("n_samples", n_samples), check_count("n_features", n_features)))
    weights = rng.uniform(0, 100, n_features)
    weights[check_count("n_informative", n_informative, at_least=0) :] = 0
    if shuffle:
        rng.shuffle(weights)
    y = rng.normal(X @ weights + check_number("bias", bias), check_number("noise", noise, at_least=0))
    return (X, y, weights) if coef else (X, y)


def _class_shares(weights: Sequence[float] | None, n_classes: int) -> Floats:
    shares = np.ones(n_classes) if weights is None else as_targets(weights, name="weights")
    if len(shares) == n_classes - 1:
        shares = np.append(shares, 1 - shares.sum())
    if len(shares) != n_classes or (shares < -1e-12).any() or not shares.any():
        raise ValueError(f"weights must be the shares of {n_classes} classes, but is {weights!r}.")
    normalised: Floats = shares / shares.sum()
    return normalised


def _corners(count: int, dimensions: int, rng: np.random.Generator) -> Floats:
    """Draw distinct corners of the cube whose coordinates are ±1: (count, dimensions)."""
    if count > 2 ** int(dimensions):
        raise ValueError(
            "n_classes · n_clusters_per_class must be at most 2^n_informative. Raise n_informative."
        )
    corners: dict[tuple[float, ...], None] = {}
    while len(corners) < count:
        corners[tuple(rng.choice([-1.0, 1.0], dimensions))] = None
    return np.array(list(corners))
