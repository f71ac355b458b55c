"""Seeded toy data. In all of them `noise` is the standard deviation of Gaussian noise."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

import numpy as np

from pyml._core.check_inputs import as_matrix
from pyml._core.check_params import check_count, check_number, random_generator
from pyml._core.types import Array, Data, Floats, Indices, Seed
from pyml.datasets import _shapes

Sizes: TypeAlias = int | Sequence[int]


def make_moons(
    n_samples: Sizes = 100, *, shuffle: bool = True, noise: float | None = None, random_state: Seed = None
) -> tuple[Floats, Indices]:
    """Return two interlocking half circles: X (n, 2) and y (n,). `n_samples` is a total or a pair."""
    sizes = _two_sizes(n_samples)
    y = np.repeat([0, 1], sizes)
    along = np.concatenate([np.linspace(0, 1, size) for size in sizes])
    return _finished(_shapes.half_moons(y, along), y, shuffle, noise, random_generator(random_state))


def make_circles(
    n_samples: Sizes = 100,
    *,
    shuffle: bool = True,
    noise: float | None = None,
    random_state: Seed = None,
    factor: float = 0.8,
) -> tuple[Floats, Indices]:
    """Return the unit circle (class 0) around one of radius `factor` (class 1): X (n, 2) and y (n,)."""
    radii = np.array([1, check_number("factor", factor, at_least=0, below=1)])
    sizes = _two_sizes(n_samples)
    y = np.repeat([0, 1], sizes)
    turns = np.concatenate([np.linspace(0, 1, size, endpoint=False) for size in sizes])
    X = radii[y, None] * _shapes.on_circle(turns)
    return _finished(X, y, shuffle, noise, random_generator(random_state))


def make_blobs(
    n_samples: Sizes = 100,
    n_features: int = 2,
    *,
    centers: Data = None,
    cluster_std: float | Sequence[float] = 1.0,
    center_box: tuple[float, float] = (-10.0, 10.0),
    shuffle: bool = True,
    random_state: Seed = None,
    return_centers: bool = False,
) -> tuple[Array, ...]:
    """Return round Gaussian clouds: X (n, features), y (n,) and, on request, the centres.

    `centers` is their positions, or how many to draw uniformly from `center_box` (3 by default).
    `n_samples` and `cluster_std` are each one number, or one for each cloud.
    """
    rng = random_generator(random_state)
    if centers is None:
        centers = 3 if np.ndim(n_samples) == 0 else np.size(n_samples)
    if np.ndim(centers) == 0:
        shape = check_count("centers", centers), check_count("n_features", n_features)
        centers = rng.uniform(*center_box, size=shape)
    centers = as_matrix(centers, "centers")
    spreads = np.array([check_number("cluster_std", std, at_least=0) for std in np.ravel(cluster_std)])
    if len(spreads) not in (1, len(centers)):
        raise ValueError(f"cluster_std has {len(spreads)} values for {len(centers)} centers. Give one each.")
    y = np.repeat(np.arange(len(centers)), _sizes(n_samples, len(centers)))
    X = rng.normal(centers[y], np.broadcast_to(spreads, len(centers))[y, None])
    X, y = _finished(X, y, shuffle, None, rng)
    return (X, y, centers) if return_centers else (X, y)


def make_xor(
    n_samples: Sizes = 100, *, shuffle: bool = True, noise: float | None = None, random_state: Seed = None
) -> tuple[Floats, Indices]:
    """Return points in -1..1 whose class is 1 where their two signs differ: X (n, 2) and y (n,)."""
    return _two_classes(_shapes.xor, n_samples, shuffle, noise, random_generator(random_state))


def make_spirals(
    n_samples: Sizes = 100, *, shuffle: bool = True, noise: float | None = None, random_state: Seed = None
) -> tuple[Floats, Indices]:
    """Return two arms that wind around each other inside the unit circle: X (n, 2) and y (n,)."""
    return _two_classes(_shapes.spirals, n_samples, shuffle, noise, random_generator(random_state))


def make_line(
    n_samples: int = 100, *, noise: float | None = None, random_state: Seed = None
) -> tuple[Floats, Floats]:
    """Return X (n, 1), uniform in -3..3, and y = 0.6 x + 0.5 plus noise."""
    return _curve(_shapes.line, n_samples, noise, random_generator(random_state))


def make_sine(
    n_samples: int = 100, *, noise: float | None = None, random_state: Seed = None
) -> tuple[Floats, Floats]:
    """Return X (n, 1), uniform in -3..3, and y = 1.5 sin(1.5 x) plus noise."""
    return _curve(_shapes.sine, n_samples, noise, random_generator(random_state))


def _sizes(n_samples: Sizes, classes: int) -> list[int]:
    """Return each class's size: as listed, or an even share with the remainder going to the first."""
    if np.ndim(n_samples) == 0:
        share, remainder = divmod(check_count("n_samples", n_samples), classes)
        return [share + (label < remainder) for label in range(classes)]
    sizes = [check_count("n_samples", size, at_least=0) for size in np.ravel(n_samples).tolist()]
    if len(sizes) != classes:
        raise ValueError(f"n_samples lists {len(sizes)} sizes for {classes} classes. Give one each.")
    return sizes


def _two_sizes(n_samples: Sizes) -> list[int]:
    """Like `_sizes`, but an odd point goes to the second class, as in scikit-learn's moons and circles."""
    sizes = _sizes(n_samples, 2)
    return sorted(sizes) if np.ndim(n_samples) == 0 else sizes


def _two_classes(
    shape: Callable[[Indices, int, Floats], Floats],
    n_samples: Sizes,
    shuffle: bool,
    noise: float | None,
    rng: np.random.Generator,
) -> tuple[Floats, Indices]:
    y = np.repeat([0, 1], _two_sizes(n_samples))
    return _finished(shape(y, 2, rng.random((len(y), 3))), y, shuffle, noise, rng)


def _curve(
    curve: Callable[[Floats], Floats], n_samples: int, noise: float | None, rng: np.random.Generator
) -> tuple[Floats, Floats]:
    x = rng.uniform(-3, 3, check_count("n_samples", n_samples))
    return x[:, None], _noisy(curve(x), noise, rng)


def _finished(
    X: Floats, y: Indices, shuffle: bool, noise: float | None, rng: np.random.Generator
) -> tuple[Floats, Indices]:
    order = rng.permutation(len(y)) if shuffle else np.arange(len(y))
    return _noisy(X[order], noise, rng), y[order]


def _noisy(values: Floats, noise: float | None, rng: np.random.Generator) -> Floats:
    return values if noise is None else rng.normal(values, check_number("noise", noise, at_least=0))
