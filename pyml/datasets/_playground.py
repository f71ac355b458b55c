"""Every generated data set behind one set of controls."""

import numpy as np

from pyml._core.check_params import check_choice, check_count, check_number, random_generator
from pyml._core.types import Array, Floats, Indices, Seed
from pyml.datasets import _shapes

SHAPES = {
    "moons": _shapes.moons,
    "circles": _shapes.circles,
    "blobs": _shapes.blobs,
    "xor": _shapes.xor,
    "spirals": _shapes.spirals,
}
CURVES = {"line": _shapes.line, "sine": _shapes.sine}
HALF_WIDTH = 2.5


def generate(
    name: str, *, n: int = 200, noise: float = 0.2, classes: int = 2, imbalance: float = 0.0, seed: Seed = 0
) -> tuple[Floats, Array]:
    """Return X (n, 2) and classes 0, 1, ... for a shape, or X (n, 1) and numbers for a curve.

    `noise` scales a fixed Gaussian shift of each point, so the same points move as it changes, and a larger
    `n` adds points to those already there. The last class has 1 - `imbalance` times the rows of the first.
    Curves have no use for `classes` and `imbalance`.
    """
    check_choice("name", name, [*SHAPES, *CURVES])
    n = check_count("n", n)
    noise = check_number("noise", noise, at_least=0)
    placing, shifting = random_generator(seed).spawn(2)
    spots, shifts = placing.random((n, 4)), shifting.standard_normal((n, 2))
    if name in CURVES:
        x = 6 * spots[:, 0] - 3
        return x[:, None], CURVES[name](x) + 1.5 * noise * shifts[:, 0]
    classes = check_count("classes", classes, at_least=2)
    sizes = _class_sizes(n, classes, check_number("imbalance", imbalance, at_least=0, below=1))
    labels = np.empty(n, dtype=np.intp)
    labels[np.argsort(spots[:, 3], kind="stable")] = np.repeat(np.arange(classes), sizes)
    # More classes lie closer together, so the same setting shifts them less.
    spread = noise * np.sqrt(2 / classes)
    return HALF_WIDTH * SHAPES[name](labels, classes, spots[:, :3]) + spread * shifts, labels


def _class_sizes(n: int, classes: int, imbalance: float) -> Indices:
    """Share out n rows in a geometric series, with two for every class where there are enough."""
    shares = np.geomspace(1, 1 - imbalance, classes)
    quotas = n * shares / shares.sum()
    sizes: Indices = np.maximum(np.floor(quotas).astype(np.intp), min(2, n // classes))
    while (excess := sizes.sum() - n) != 0:
        sizes[np.argmax(sizes if excess > 0 else quotas - sizes)] -= np.sign(excess)
    return sizes
