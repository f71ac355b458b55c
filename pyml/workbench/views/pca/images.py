"""Where the columns are the pixels of a square image: the rows rebuilt, and the components, as images."""

import math

import numpy as np

from pyml._core.types import Floats, Indices
from pyml._core.wording import counted
from pyml.workbench.common.wording import percent
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.results.picture_types import Axis, Boxes, Key, Labels, Layer, Plot, Tone
from pyml.workbench.views.pca import has_components
from pyml.workbench.views.pca.spectrum import variance_word
from pyml.workbench.views.shared.bars import omitted
from pyml.workbench.views.shared.registry import view

_SIDES = range(4, 33)
_LARGE_SIDE = 16
# From one image to the next, where an image is 1 wide.
_PITCH = 1.12
_TITLE = 0.3


def image_side(scene: Scene) -> int:
    """Return the side of the image if the model's columns are its pixels, row by row, and otherwise 0."""
    names, features = scene.prepared.names, scene.plan.features
    side = math.isqrt(len(names))
    if side not in _SIDES or side * side != len(names) or names != list(features.columns):
        return 0
    is_pixel = (kind == "number" and "pix" in name.lower() for name, kind in features.kinds.items())
    return side if all(is_pixel) else 0


def _has_images(scene: Scene) -> bool:
    return has_components(scene) and image_side(scene) > 0


@view("reconstruction", "Reconstruction", _has_images, rank=44)
def rebuilt_images(scene: Scene) -> Plot:
    model, side = scene.model, image_side(scene)
    across, pairs = (5, 2) if side < _LARGE_SIDE else (3, 1)
    X = scene.prepared.X[_examples(scene, across * pairs)]
    originals, rebuilt = _as_pixels(scene, X), _as_pixels(scene, model.inverse_transform(model.transform(X)))
    low, span = originals.min(), np.ptp(originals) or 1
    kept, line = counted(model.n_components_, "component"), _PITCH + _TITLE
    band, place = np.divmod(np.arange(len(X)), across)
    layers: list[Layer] = []
    for offset, (title, images) in enumerate([("Original", originals), (f"From {kept}", rebuilt)]):
        tops = _TITLE + (2 * band + offset) * line
        tone: Tone = "train" if offset else "ink"
        layers.append(_pixels(np.clip((images - low) / span, 0, 1), place * _PITCH, tops, tone))
        rows = np.unique(tops)
        layers.append(
            Labels(np.full(len(rows), -0.08), rows - _TITLE / 2, [title] * len(rows), anchor="start")
        )
    share = percent(model.explained_variance_ratio_.sum())
    return _sheet(
        f"{counted(len(X), 'image')}, each above its copy reconstructed from {kept}.",
        f"Each image is reconstructed from {counted(model.n_components_, 'number')} in place of "
        f"{side * side}, which keep {share} of the {variance_word(scene)}.",
        layers,
        (across * _PITCH, 2 * pairs * line),
    )


@view("loadings", "Loadings", _has_images, rank=47)
def component_images(scene: Scene) -> Plot:
    components = scene.model.components_[: 12 if image_side(scene) < _LARGE_SIDE else 2]
    across = math.ceil(math.sqrt(len(components)))
    shares = components / np.abs(components).max(axis=1, keepdims=True)
    band, place = np.divmod(np.arange(len(components)), across)
    lefts, tops = place * _PITCH, _TITLE + band * (_PITCH + _TITLE)
    ratios = scene.model.explained_variance_ratio_[: len(components)]
    titles = [f"{index}: {percent(share)}" for index, share in enumerate(ratios, start=1)]
    layers: list[Layer] = [
        _pixels(shares, lefts, tops, "train"),
        _pixels(-shares, lefts, tops, "test"),
        Labels(lefts + 0.5, tops, titles, lift=9),
    ]
    return _sheet(
        f"{counted(len(components), 'component')}, drawn as images.",
        "A component is an image too: the pixels that it darkens and lightens together."
        + omitted(len(components), scene.model.n_components_, "first"),
        layers,
        (across * _PITCH, float(tops[-1]) + _PITCH),
        (Key("Positive loading", "train", "box"), Key("Negative loading", "test", "box")),
    )


def _examples(scene: Scene, count: int) -> Indices:
    """Return the first row of each class, and then further rows, as positions in `prepared.X`."""
    firsts = np.unique(scene.data.codes[scene.prepared.rows], return_index=True)[1].tolist()
    return np.array(list(dict.fromkeys([*firsts, *range(min(count, len(scene.prepared.X)))]))[:count])


def _as_pixels(scene: Scene, X: Floats) -> Floats:
    """Undo the scaling of the columns, if there was any."""
    numbers = scene.prepared.steps.steps[0][1].named_transformers_["number"]
    scaler = dict(numbers.steps).get("scale")
    pixels: Floats = scaler.inverse_transform(X) if scaler else X
    return pixels


def _pixels(images: Floats, lefts: Floats, tops: Floats, tone: Tone) -> Boxes:
    """Return a box for each positive value of the images (images, pixels), as opaque as that value."""
    side = math.isqrt(images.shape[1])
    image, pixel = np.nonzero(images > 0.01)
    x, y = lefts[image] + pixel % side / side, tops[image] + pixel // side / side
    return Boxes(x, y, x + 1 / side, y + 1 / side, tone, opacity=images[image, pixel])


def _sheet(
    summary: str, caption: str, layers: list[Layer], size: tuple[float, float], legend: tuple[Key, ...] = ()
) -> Plot:
    """Centre a block of images, of this width and height, on a square with y running down."""
    half = max(size) / 2 + 0.05
    x, y = (length / 2 - (_PITCH - 1) / 2 for length in size)
    axes = Axis("", (x - half, x + half), "hidden"), Axis("", (y + half, y - half), "hidden")
    return Plot(
        summary=summary, caption=caption, legend=legend, x=axes[0], y=axes[1], layers=layers, square=True
    )
