"""Classifiers that fit a normal distribution to each class, for the lesson on Bayes."""

import numpy as np

from pyml._core.types import Floats, Indices
from pyml.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from pyml.naive_bayes import GaussianNB
from pyml.workbench.catalog.controls import Choice, Slider, evenly, options
from pyml.workbench.common.link_settings import Settings
from pyml.workbench.common.wording import number, percent
from pyml.workbench.lessons.figures._class_map import class_keys, places_on
from pyml.workbench.lessons.figures._xy import xy
from pyml.workbench.lessons.framework import Shown, figure
from pyml.workbench.results.picture_types import Axis, Contours, Key, Line, Plot, Points, Rule

# Made-up widths in centimetres: lemons with mean 6, and oranges with mean 8. Both variances are 1.
WIDTHS = np.array([4.5, 5.5, 6, 6.5, 7.5, 6.5, 7.5, 8, 8.5, 9.5])
KINDS = np.repeat([0, 1], 5)
_BOUNDARY = Key("Decision boundary", "ink", "line")


@figure(
    ["Prior × likelihood of each class"],
    Slider("width", "Width (cm)", "The width of the new fruit.", "6.5", evenly(4, 10, 0.5)),
    Slider(
        "prior",
        "Prior of orange",
        "The fraction of all fruit that are oranges.",
        "0.5",
        evenly(0.1, 0.9, 0.1),
    ),
)
def fruit(settings: Settings) -> Shown:
    width, prior = settings.number("width"), settings.number("prior", at_least=0.01, at_most=0.99)
    priors = np.array([1 - prior, prior])
    model = GaussianNB(priors=priors).fit(WIDTHS[:, None], KINDS)
    means, variances = model.theta_[:, 0], model.var_[:, 0]

    def densities(x: Floats) -> Floats:
        return np.asarray(
            np.exp(-((x[:, None] - means) ** 2) / (2 * variances)) / np.sqrt(2 * np.pi * variances)
        )

    x, here = np.linspace(3, 11, 161), densities(np.array([width]))[0]
    posterior = float(model.predict_proba([[width]])[0, 1])
    # With equal variances, the log-odds are linear in the width.
    boundary = float(means.mean() - variances[0] * np.log(prior / (1 - prior)) / (means[1] - means[0]))
    lemon, orange = (f"{number(p)} × {d:.3f} = {p * d:.3f}" for p, d in zip(priors, here, strict=True))
    readout = f"Lemon: {lemon}. Orange: {orange}. P(orange | {number(width)} cm) = {posterior:.2f}."
    plot = Plot(
        summary=f"A bell-shaped curve for each class. They cross at {number(boundary)} cm.",
        x=Axis("width (cm)", (3, 11)),
        y=Axis("prior × density", (-0.035, 0.38)),
        layers=[
            Rule("x", width),
            Rule("x", boundary, tone="ink", dashed=False),
            *(Line(x, priors[kind] * densities(x)[:, kind], kind) for kind in (0, 1)),
            Points(WIDTHS, -0.008 - 0.015 * KINDS, KINDS),
            Points([width] * 2, priors * here, np.arange(2), sizes=1.5),
        ],
        legend=[*class_keys(["Lemon", "Orange"]), Key("New fruit", "muted", "dash"), _BOUNDARY],
    )
    return Shown([plot], readout, {"densities": here, "posterior": posterior, "boundary": boundary})


_MODELS = {"naive": GaussianNB, "lda": LinearDiscriminantAnalysis, "qda": QuadraticDiscriminantAnalysis}
_CENTRES = np.array([[-0.8, 0.0], [0.8, 0.0]])
_X1, _X2 = Axis("x₁", (-4, 4)), Axis("x₂", (-4, 4))


def _two_normals(correlations: tuple[float, float], n: int, seed: int) -> tuple[Floats, Indices]:
    y = np.arange(n) % 2
    first, second = np.random.default_rng(seed).normal(size=(2, n))
    rho = np.array(correlations)[y]
    return _CENTRES[y] + np.column_stack([first, rho * first + np.sqrt(1 - rho**2) * second]), y


def _assumed_covariances(X: Floats, y: Indices, kind: str) -> Floats:
    """Return each class's covariance matrix as this model restricts it. The classes have equal sizes."""
    own = np.array([np.cov(X[y == label].T, bias=True) for label in (0, 1)])
    return np.asarray({"naive": own * np.eye(2), "lda": [own.mean(axis=0)] * 2, "qda": own}[kind])


@figure(
    ["The fitted distributions and their boundary"],
    Choice(
        "model",
        "Model",
        "What it assumes about the covariance matrices.",
        "naive",
        options(naive="Naive Bayes", lda="LDA", qda="QDA"),
    ),
    Slider("rho", "Correlation in B", "In class A, it is always 0.8.", "0.8", evenly(-0.8, 0.8, 0.2)),
)
def covariances(settings: Settings) -> Shown:
    kind = settings.choice("model", _MODELS)
    correlations = 0.8, settings.number("rho", at_least=-0.95, at_most=0.95)
    X, y = _two_normals(correlations, 200, 0)
    model = _MODELS[kind]().fit(X, y)
    accuracy = model.score(*_two_normals(correlations, 2000, 1))
    angles = np.linspace(0, 2 * np.pi, 73)
    circle = 2 * np.column_stack([np.cos(angles), np.sin(angles)])
    ellipses = [
        Line(*xy(X[y == label].mean(axis=0) + circle @ np.linalg.cholesky(matrix).T), label)
        for label, matrix in enumerate(_assumed_covariances(X, y, kind))
    ]
    chances = model.predict_proba(places_on(_X1, _X2, 81))[:, 1]
    plot = Plot(
        summary="Two classes, an ellipse for the distribution that is fitted to each, and the boundary.",
        x=_X1,
        y=_X2,
        layers=[
            Points(*xy(X), y, sizes=0.7, opacity=0.6),
            *ellipses,
            Contours(81, chances, [0.5], line_width=2),
        ],
        legend=[*class_keys("AB"), _BOUNDARY],
        square=True,
    )
    return Shown(
        [plot], f"The accuracy on 2,000 test examples is {percent(accuracy)}.", {"accuracy": accuracy}
    )
