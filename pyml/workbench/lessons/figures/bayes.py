"""Bayes' rule and naive Bayes for words: figures and exercises of the lesson on Bayes."""

import numpy as np

from pyml._core.types import Floats
from pyml.naive_bayes import MultinomialNB
from pyml.workbench.catalog.controls import Choice, Slider, evenly
from pyml.workbench.common.link_settings import Settings
from pyml.workbench.common.wording import number
from pyml.workbench.lessons.framework import Exercise, Shown, figure
from pyml.workbench.results.picture_types import Axis, Boxes, Grid, Key, Labels, Plot, Rule, category_axis

_PEOPLE, _HEIGHT = 2000, 40
_GROUPS = (
    Key("Ill, tests positive", 1, "box"),
    Key("Healthy, tests positive", 0, "box"),
    Key("Ill, tests negative", "ink", "box"),
    Key("Healthy, tests negative", -1, "box"),
)


def _people_plot(counts: list[int], summary: str) -> Plot:
    """Draw a square for each person, one group after another, so that the positive tests are together."""
    across, down = np.divmod(np.arange(_PEOPLE), _HEIGHT)
    groups = np.split(np.arange(_PEOPLE), np.cumsum(counts)[:-1])
    return Plot(
        summary=summary,
        x=Axis("", (0, _PEOPLE / _HEIGHT), "hidden"),
        y=Axis("", (_HEIGHT, 0), "hidden"),
        layers=[
            Boxes(across[who], down[who], across[who] + 0.8, down[who] + 0.8, key.tone, opacity=opacity)
            for who, key, opacity in zip(groups, _GROUPS, (1, 1, 1, 0.25), strict=True)
        ],
        legend=[
            Key(f"{key.label}: {count:,}", key.tone, "box")
            for key, count in zip(_GROUPS, counts, strict=True)
        ],
    )


@figure(
    [f"{_PEOPLE:,} people take the test"],
    Slider(
        "prior",
        "People who are ill (%)",
        "The prior: how common the illness is.",
        "1",
        ("1", "2", "5", "10", "20", "50"),
    ),
    Slider("sensitivity", "Sensitivity (%)", "Ill people who test positive.", "90", evenly(50, 100, 5)),
    Slider("alarms", "False positive rate (%)", "Healthy people who test positive.", "5", evenly(0, 20, 5)),
)
def people(settings: Settings) -> Shown:
    prior, sensitivity, alarms = (
        settings.number(key, at_least=least, at_most=100) / 100
        for key, least in (("prior", 1), ("sensitivity", 50), ("alarms", 0))
    )
    ill = round(_PEOPLE * prior)
    found, false = round(ill * sensitivity), round((_PEOPLE - ill) * alarms)
    counts, posterior = [found, false, ill - found, _PEOPLE - ill - false], found / (found + false)
    readout = (
        f"{found + false:,} people test positive, and {found:,} of them are ill. "
        f"P(ill | positive) = {found:,} / {found + false:,} = {posterior:.3f}."
    )
    return Shown([_people_plot(counts, readout)], readout, {"counts": counts, "posterior": posterior})


# Made-up reviews: two negative, and then two positive.
REVIEWS = ("bad food", "bad slow service", "good food", "good good service")
LABELS = (0, 0, 1, 1)
WORDS = ("good", "bad", "slow", "food", "service")
_NEW = ("good food", "good good slow", "bad service", "good food slow service")


def word_counts(text: str) -> list[int]:
    return [text.split().count(word) for word in WORDS]


def _word_model(alpha: float) -> MultinomialNB:
    return MultinomialNB(alpha=alpha).fit([word_counts(review) for review in REVIEWS], LABELS)


def _running_plot(words: list[str], chances: Floats) -> Plot:
    places = np.arange(len(chances))
    return Plot(
        summary=f"The probability of a positive review is {', '.join(map(number, chances))} in turn.",
        x=category_axis("", ["(prior)", *(f"{place}. {word}" for place, word in enumerate(words, 1))]),
        y=Axis("P(positive) so far", (0, 1.12)),
        layers=[
            Boxes(places - 0.3, 0 * places, places + 0.3, chances, np.where(places, chances > 0.5, -1)),
            Rule("y", 0.5),
            Labels(places, chances, [f"{chance:.2f}" for chance in chances], lift=9),
        ],
        legend=[Key("Predicts positive", 1, "box"), Key("Predicts negative", 0, "box")],
    )


@figure(
    ["P(word | class)", "The review, word by word"],
    Choice("review", "New review", "The text to classify.", _NEW[0], tuple((text, text) for text in _NEW)),
    Slider("alpha", "Smoothing α", "Is added to every count.", "1", ("0", "1", "2", "5", "20")),
)
def review(settings: Settings) -> Shown:
    words, alpha = settings.choice("review", _NEW).split(), settings.number("alpha", at_least=0)
    counts = _word_model(1).feature_count_ + alpha
    totals = counts.sum(axis=1)
    likelihoods = counts / totals[:, None]
    factors = np.column_stack([[0.5, 0.5], likelihoods[:, [WORDS.index(word) for word in words]]])
    products = factors.cumprod(axis=1)
    # Without smoothing both products can be 0, and then there is no posterior.
    defined = products[:, products.sum(axis=0) > 0]
    chances = defined[1] / defined.sum(axis=0)
    table = Grid(
        summary="The probability of each word in each class.",
        header=["Word", "Positive", "Negative"],
        rows=[
            [word, *(f"{number(counts[label, place])}/{number(totals[label])}" for label in (1, 0))]
            for place, word in enumerate(WORDS)
        ],
    )
    negative, positive = (
        f"{' × '.join(map(number, factors[label]))} = {number(products[label, -1])}" for label in (0, 1)
    )
    posterior = float(chances[-1]) if products[:, -1].any() else None
    verdict = "Both are 0, so there is no answer." if posterior is None else f"P(positive) = {posterior:.2f}."
    readout = f"Positive: {positive}. Negative: {negative}. {verdict}"
    facts = {"likelihoods": likelihoods, "products": products[:, -1], "posterior": posterior}
    return Shown([table, _running_plot(words[: len(chances) - 1], chances)], readout, facts)


def positive_test(random: np.random.Generator) -> Exercise:
    prior, sensitivity, alarms = (int(random.choice(some)) for some in ([2, 5, 10], [80, 90], [5, 10, 20]))
    ill, healthy = prior * sensitivity / 1e4, (100 - prior) * alarms / 1e4
    posterior = ill / (ill + healthy)
    values = {"prior": prior, "rest": 100 - prior, "sensitivity": sensitivity, "alarms": alarms}
    worked = {"ill": number(ill, 4), "healthy": number(healthy, 4), "posterior": f"{posterior:.2f}"}
    return Exercise({name: str(value) for name, value in values.items()} | worked, posterior, is_share=True)


def smoothed_word(random: np.random.Generator) -> Exercise:
    count, total, vocabulary = (int(random.choice(some)) for some in ([0, 1, 2, 3], [8, 10, 12], [5, 8]))
    answer = (count + 1) / (total + vocabulary)
    values = {"count": count, "total": total, "vocabulary": vocabulary, "answer": f"{answer:.3f}"}
    return Exercise({name: str(value) for name, value in values.items()}, answer, 0.0006)
