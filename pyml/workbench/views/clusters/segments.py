"""A card for each cluster: its size, and how its rows differ from all rows, in the file's own units."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from pyml._core.check_inputs import is_missing
from pyml._core.columns import levels_of
from pyml._core.steps import Step, Work
from pyml._core.types import Array, Floats, Indices
from pyml._core.wording import counted
from pyml.workbench.catalog.roles import NOISE, cluster_count
from pyml.workbench.common.errors import Refusal
from pyml.workbench.common.wording import number, percent
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.results.picture_types import Card, Cards, Trait
from pyml.workbench.results.segment_names import SEGMENT_NAMES, cluster_name, given_names
from pyml.workbench.views.clusters import has_clusters
from pyml.workbench.views.shared.registry import view

MOST_CARDS = 30
_MOST_TRAITS = 5
_MOST_WORDS = 300
# In standard deviations. A smaller difference does not describe a cluster.
_LEAST_EFFECT = 0.2


@dataclass(frozen=True)
class _Difference:
    cluster: int
    effect: float
    trait: Trait


@view("segments", "Segments", has_clusters, place="explain", rank=5)
def segment_cards(scene: Scene) -> Work[Cards]:
    labels, count = scene.model.labels_, cluster_count(scene.model)
    if not len(labels) or not count:
        raise Refusal("There are no clusters at this step.", prompt=True)
    if count > MOST_CARDS:
        raise Refusal(f"{count:,} clusters are too many for cards; the limit is {MOST_CARDS}.", prompt=True)
    differences = yield from scene.remember("segments", lambda: _comparing(scene, count))
    names = given_names(scene.plan.settings)
    cards = [
        Card(
            title=cluster_name(names, cluster),
            name=names[cluster] if cluster < len(names) else "",
            tone=cluster,
            subtitle=_size(labels == cluster),
            traits=[each.trait for each in differences if each.cluster == cluster][:_MOST_TRAITS],
        )
        for cluster in range(count)
    ]
    noise = f" {scene.noise_name}, in no cluster: {_size(labels == NOISE)}." if NOISE in labels else ""
    return Cards(
        summary=" ".join(map(card_in_words, cards)),
        caption="The features in which each cluster differs most from all examples: its mean, or its share "
        f"of a category or word, against that of all examples.{noise}",
        cards=cards,
        names_key=SEGMENT_NAMES,
    )


def _size(is_own: Array) -> str:
    return f"{counted(int(is_own.sum()), 'example')}, {percent(float(is_own.mean()), places=0)}"


def card_in_words(card: Card) -> str:
    traits = "; ".join(f"{trait.label} {trait.own} against {trait.overall}" for trait in card.traits)
    return f"{card.title} ({card.subtitle}): {traits or 'close to the mean of all examples'}."


def _comparing(scene: Scene, count: int) -> Work[list[_Difference]]:
    """Return how each column differs in each cluster, the largest standardised difference first."""
    features, labels, found = scene.plan.features, scene.model.labels_, list[_Difference]()
    for index, (name, kind) in enumerate(features.kinds.items()):
        # Counting words is slow, so it takes the rows that are drawn.
        rows = scene.shown_rows if kind == "text" else np.arange(len(features))
        rows = rows[~is_missing(features[name][rows])]
        if len(rows):
            compare = {"category": _levels, "text": _words}.get(kind, _means)
            found += compare(name, features[name][rows], labels[rows], count)
        yield Step((index + 1) / len(features.kinds))
    return sorted((each for each in found if each.effect >= _LEAST_EFFECT), key=lambda each: -each.effect)


def _means(name: str, values: Array, labels: Indices, count: int) -> Iterator[_Difference]:
    is_date = values.dtype.kind == "M"
    amounts = values.astype(np.int64).astype(np.float64) if is_date else values
    mean, spread = float(amounts.mean()), float(amounts.std())

    def written(value: float) -> str:
        if is_date:
            return str(np.datetime64(round(value), "s").astype("datetime64[D]"))
        # Where the mean is far larger than the spread, as with years, three digits would hide the difference.
        return number(value, int(np.clip(2 + np.log10(max(abs(mean), spread) / spread), 3, 12)))

    for cluster in range(count) if spread > 1e-12 * abs(mean) else ():
        if len(own := amounts[labels == cluster]):
            gap = float(own.mean()) - mean
            yield _Difference(
                cluster, abs(gap) / spread, Trait(name, written(mean + gap), written(mean), gap > 0)
            )


def _levels(name: str, values: Array, labels: Indices, count: int) -> Iterator[_Difference]:
    levels, codes = levels_of(values)
    overall = np.bincount(codes) / len(codes)
    for cluster in range(count):
        if len(own := codes[labels == cluster]):
            shares = np.bincount(own, minlength=len(levels)) / len(own)
            yield from _commoner(cluster, [f"{name} = {level}" for level in levels], shares, overall, 1)


def _words(name: str, texts: Array, labels: Indices, count: int) -> Iterator[_Difference]:
    from pyml.feature_extraction.text import CountVectorizer

    counter = CountVectorizer(max_features=_MOST_WORDS)
    has_word = counter.fit_transform(texts) > 0
    words = [f"{name} has “{word}”" for word in counter.get_feature_names_out()]
    for cluster in range(count):
        if len(own := has_word[labels == cluster]):
            yield from _commoner(cluster, words, own.mean(axis=0), has_word.mean(axis=0), _MOST_TRAITS)


def _commoner(
    cluster: int, names: list[str], shares: Floats, overall: Floats, most: int
) -> Iterator[_Difference]:
    """Yield the shares that exceed those of all rows by the most percentage points."""
    for best in np.argsort(overall - shares, kind="stable")[:most]:
        own, usual = float(shares[best]), float(overall[best])
        if own > usual:
            trait = Trait(names[best], percent(own, places=0), percent(usual, places=0), True)
            # Cohen's h, which unlike a difference over the spread stays moderate for a very rare level.
            yield _Difference(cluster, 2 * float(np.arcsin(own**0.5) - np.arcsin(usual**0.5)), trait)
