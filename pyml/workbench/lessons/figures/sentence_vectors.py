"""The figure of the lesson on k-means that compares word weights with sentence vectors."""

import numpy as np

from pyml._core.meta_estimators import fit_transforming
from pyml._core.steps import Work
from pyml.cluster import KMeans
from pyml.feature_extraction.text import SentenceEncoder, TfidfVectorizer
from pyml.linear_model import LogisticRegression
from pyml.workbench.catalog.controls import Switch
from pyml.workbench.common.link_settings import Settings
from pyml.workbench.lessons.figures._reviews import REVIEWS
from pyml.workbench.lessons.framework import Shown, figure
from pyml.workbench.results.picture_types import Grid
from pyml.workbench.views.shared.bars import bar_plot

# Model-written and model-labelled, like the others. They praise and complain in words that those do not use.
NEW_REVIEWS = (
    (True, "A delicious, tasty breakfast."),
    (True, "The coffee was superb."),
    (False, "A stale, greasy breakfast."),
    (False, "The coffee was disgusting."),
    (True, "A spotless, comfortable room."),
    (True, "We loved the bed."),
    (False, "A filthy, cramped room."),
    (False, "We hated the bed."),
    (True, "The staff were kind and polite."),
    (True, "The manager was charming."),
    (False, "The staff were lazy and impolite."),
    (False, "The manager was useless."),
)
_SENTIMENTS = ("negative", "positive")


@figure(
    ["Who finds the sentiment?", "The classifier on new reviews"],
    Switch(
        "vectors",
        "Sentence vectors (23 MB)",
        "Downloads the encoder once, and uses it in place of TF-IDF.",
        "false",
    ),
)
def sentiment(settings: Settings) -> Work[Shown]:
    texts, y = [text for *_, text in REVIEWS], np.array([int(review[1]) for review in REVIEWS])
    new_texts, new_y = [text for _, text in NEW_REVIEWS], np.array([int(own) for own, _ in NEW_REVIEWS])
    if settings.flag("vectors"):
        both = yield from fit_transforming(SentenceEncoder(), texts + new_texts, None)
        name, X, new_X = "sentence vectors", both[: len(texts)], both[len(texts) :]
    else:
        words = TfidfVectorizer(stop_words="english").fit(texts)
        name, X, new_X = "TF-IDF", words.transform(texts), words.transform(new_texts)
    clusters = KMeans(2, n_init=10, random_state=0).fit(X).labels_
    # Clusters have no names, so take the better of the two ways to name them.
    agreeing = int(max((clusters == y).sum(), (clusters != y).sum()))
    predicted = LogisticRegression().fit(X, y).predict(new_X)
    right = int((predicted == new_y).sum())
    counts = [f"{agreeing} of {len(y)}", f"{right} of {len(new_y)}"]
    shares = np.array([agreeing / len(y), right / len(new_y)])
    bars = bar_plot(
        ["Two clusters", "Classifier"],
        shares,
        [f"{share:.0%}" for share in shares],
        measure="Share with the right sentiment",
        caption=f"With {name}. Guessing would get half right.",
        reach=1.1,
    )
    table = Grid(
        summary=f"What the classifier predicts for {len(new_y)} new reviews.",
        caption="The reviews are model-written and model-labelled.",
        header=["Review", "Predicted"],
        rows=[
            [text, _SENTIMENTS[guess] + ("" if guess == actual else " (wrong)")]
            for text, guess, actual in zip(new_texts, predicted, new_y, strict=True)
        ],
        text_columns=2,
    )
    readout = (
        f"With {name}, two clusters agree with the sentiment of {counts[0]} reviews. "
        f"The classifier is right on {counts[1]} new reviews."
    )
    return Shown([bars, table], readout, {"agreeing": agreeing, "right": right, "clusters": clusters, "X": X})
