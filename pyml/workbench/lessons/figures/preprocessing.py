"""Figures and exercises of the lesson on preprocessing: the penguins' file, and data leakage."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np

from pyml._core.types import Floats, Mask
from pyml.compose import make_column_transformer
from pyml.feature_selection import SelectKBest, f_classif
from pyml.impute import SimpleImputer
from pyml.model_selection import KFold
from pyml.neighbors import KNeighborsClassifier
from pyml.pipeline import make_pipeline
from pyml.preprocessing import OneHotEncoder, StandardScaler
from pyml.table import Table
from pyml.workbench.catalog.controls import Choice, Slider, Switch, evenly, options
from pyml.workbench.common.link_settings import Settings
from pyml.workbench.common.wording import number
from pyml.workbench.data import file_cache
from pyml.workbench.lessons.figures._penguins import SPECIES
from pyml.workbench.lessons.framework import Exercise, Shown, figure
from pyml.workbench.results.picture_types import (
    Axis,
    Boxes,
    Grid,
    Key,
    Labels,
    Layer,
    Plot,
    Rule,
    Tone,
    category_axis,
)

NUMERIC, ISLANDS = ["bill_length_mm", "body_mass_g"], ("Biscoe", "Dream", "Torgersen")
_FEATURES = [*NUMERIC, "island"]
# Some training rows and some test rows, among them the two that have no measurements.
_SHOWN_ROWS = (0, 3, 20, 30, 277, 152, 271, 282)
_STAGES = options(
    file="1. The file", imputed="2. Imputed", encoded="3. One-hot encoded", scaled="4. Standardised"
)


TEST_ROWS = np.random.default_rng(17).permutation(344)[:86]


@cache
def fitted() -> tuple[Any, Table, Table]:
    """Return the pipeline, fitted to the training set, with that set and the test set."""
    table = file_cache.example("penguins")
    held_out = np.isin(np.arange(len(table)), TEST_ROWS)
    train, test = (table.take(np.flatnonzero(side)) for side in (~held_out, held_out))
    columns = make_column_transformer(
        (make_pipeline(SimpleImputer(strategy="median"), StandardScaler()), NUMERIC),
        (OneHotEncoder(handle_unknown="ignore"), ["island"]),
    )
    model = make_pipeline(columns, KNeighborsClassifier(5))
    return model.fit(train[_FEATURES], train["species"]), train, test


def _numeric_steps() -> tuple[Any, Any]:
    imputer, scaler = (step for _, step in fitted()[0].steps[0][1].transformers_[0][1].steps)
    return imputer, scaler


def _cells(birds: Table, stage: str) -> list[list[str]]:
    """Write the features of each bird as they are after this stage."""
    imputer, _ = _numeric_steps()
    prepared = fitted()[0].steps[0][1].transform(birds)
    raw = np.column_stack([birds[name] for name in NUMERIC])
    filled = np.where(np.isnan(raw), imputer.statistics_, raw)
    rows = []
    for row, island in enumerate(birds["island"]):
        if stage == "scaled":
            numbers = [f"{value:.2f}".replace("-", "−") for value in prepared[row, :2]]
        else:
            values = (raw if stage == "file" else filled)[row]
            numbers = ["missing" if np.isnan(value) else number(value, 4) for value in values]
        is_encoded = stage in ("encoded", "scaled")
        rows.append(
            [*numbers, *([f"{flag:g}" for flag in prepared[row, 2:]] if is_encoded else [str(island)])]
        )
    return rows


def _table(header: list[str], table: dict[str, list[str]], marked: Mask, meaning: str) -> Plot:
    """Draw a table of text, with some cells marked in colour."""
    down, across = np.indices(marked.shape).reshape(2, -1)
    rows, cells = np.arange(len(table)), (across - 0.48, down - 0.45, across + 0.48, down + 0.45)
    numbers, sets = zip(*(name.split() for name in table), strict=True)
    return Plot(
        summary=f"{', '.join(header)}. "
        + " ".join(f"{name}: {', '.join(row)}." for name, row in table.items()),
        x=Axis("", (-1.5, len(header) - 0.4), "hidden"),
        y=Axis("", (len(table) - 0.4, -1.5), "hidden"),
        layers=[
            Boxes(*cells, "muted", opacity=0.07),
            Boxes(*cells, 1, opacity=0.35 * marked.ravel()),
            Labels(np.arange(-1, len(header)), np.full(len(header) + 1, -1), ["penguin", *header]),
            Labels(np.full(len(rows), -1), rows, numbers, lift=6),
            Labels(np.full(len(rows), -1), rows, sets, lift=-6),
            Labels(across, down, [text for row in table.values() for text in row]),
        ],
        legend=[Key(meaning, 1, "box")],
    )


def _bars(
    names: Sequence[str], values: Floats, texts: list[str], tones: Sequence[Tone], axis: Axis, *more: Layer
) -> Plot:
    places = np.arange(len(names))
    bars = [
        Boxes([place - 0.3], [0], [place + 0.3], [values[place]], tone) for place, tone in enumerate(tones)
    ]
    return Plot(
        summary="; ".join(f"{name}: {text}" for name, text in zip(names, texts, strict=True)) + ".",
        x=category_axis("", names),
        y=axis,
        layers=[*more, *bars, Labels(places, np.maximum(values, 0), texts, lift=9)],
    )


@figure(
    ["Eight of the 344 penguins"],
    Choice("stage", "Step", "Each step includes those before it.", "file", _STAGES),
)
def stages(settings: Settings) -> Shown:
    stage, rows = settings.choice("stage", dict(_STAGES)), np.array(_SHOWN_ROWS)
    birds, (imputer, scaler) = file_cache.example("penguins").take(rows), _numeric_steps()
    units = ["bill", "mass"] if stage == "scaled" else ["bill (mm)", "mass (g)"]
    islands = ISLANDS if stage in ("encoded", "scaled") else ["island"]
    cells = zip(rows, _cells(birds[_FEATURES], stage), strict=True)
    table = {f"{row + 1} ({'test' if row in TEST_ROWS else 'training'})": texts for row, texts in cells}
    is_changed = np.zeros((len(rows), len(units) + len(islands)), dtype=bool)
    is_changed[:, 2:] = stage == "encoded"
    is_changed[:, :2] = stage == "scaled" or np.isnan(np.asarray(birds[NUMERIC], dtype=float)) & (
        stage != "encoded"
    )
    picture = _table(
        [*units, *islands], table, is_changed, "Missing" if stage == "file" else "Changed by this step"
    )
    (bill, mass), mean, deviation = imputer.statistics_, scaler.mean_, scaler.scale_
    readout = {
        "file": f"{len(fitted()[1])} penguins are the training set, and {len(fitted()[2])} are the test set.",
        "imputed": f"Learned from the training set: the median bill is {bill:g} mm, "
        f"and the median mass is {mass:,g} g.",
        "encoded": f"Learned from the training set: the categories are {', '.join(ISLANDS)}.",
        "scaled": f"Learned from the training set: the bill has mean {mean[0]:.1f} and standard deviation "
        f"{deviation[0]:.1f}. The mass has mean {mean[1]:,.0f} and standard deviation {deviation[1]:,.0f}.",
    }[stage]
    return Shown(
        [picture],
        readout,
        {"table": table, "medians": imputer.statistics_, "mean": mean, "deviation": deviation},
    )


@figure(
    ["The prepared features", "The prediction"],
    Slider("bill", "Bill length (mm)", "The first stop leaves it out.", "49", ("missing", *evenly(32, 60))),
    Slider(
        "mass",
        "Body mass (g)",
        "The first stop leaves it out.",
        "3700",
        ("missing", *evenly(2700, 6300, 100)),
    ),
    Choice(
        "island",
        "Island",
        "Cormorant is not in the file.",
        "Dream",
        tuple((name, name) for name in (*ISLANDS, "Cormorant")),
    ),
)
def new_bird(settings: Settings) -> Shown:
    bill, mass = (
        np.nan if settings.text(key) == "missing" else settings.number(key) for key in ("bill", "mass")
    )
    bird = Table({NUMERIC[0]: [bill], NUMERIC[1]: [mass], "island": [settings.text("island")]})
    model, _, test = fitted()
    [filled], [prepared] = (_cells(bird, stage) for stage in ("encoded", "scaled"))
    columns = ["bill", "mass", *ISLANDS], filled, prepared
    grid = Grid(
        summary="The new penguin's features after each step.",
        header=["feature", "encoded", "standardised"],
        rows=list(zip(*columns, strict=True)),
    )
    shares, answer = model.predict_proba(bird)[0], model.predict(bird)[0]
    texts = [f"{share:.1f}" for share in shares]
    bars = _bars(SPECIES, shares, texts, range(3), Axis("probability", (0, 1.1)))
    accuracy = model.score(test[_FEATURES], test["species"])
    readout = (
        f"The pipeline predicts {answer}. Its accuracy on the {len(test)} test penguins is {accuracy:.1%}."
    )
    return Shown(
        [grid, bars],
        readout,
        {"answer": answer, "shares": shares, "prepared": prepared, "accuracy": accuracy},
    )


@figure(
    ["Three values, standardised"],
    Switch("leak", "Standardise before the split", "A leak: learns m and s from all three values.", "false"),
    Slider(
        "x",
        "The test value",
        "The training values are 0 and 2.",
        "100",
        ("1", "3", "5", "10", "20", "50", "100"),
    ),
)
def three_values(settings: Settings) -> Shown:
    x = np.array([[0], [2], [settings.number("x")]])
    scaler: Any = StandardScaler().fit(x if settings.flag("leak") else x[:2])
    z = scaler.transform(x)[:, 0]
    readout = (
        f"The mean is {number(scaler.mean_[0])}, and the standard deviation is "
        f"{number(scaler.scale_[0])}. "
        f"The training values become {number(z[0], places=2)} and {number(z[1], places=2)}. "
        f"The test value becomes {number(z[2], places=2)}."
    )
    reach, texts = max(2, z[2]), [number(value, places=2) for value in z]
    names = [
        f"{side}: {value:g}" for side, value in zip(("training", "training", "test"), x[:, 0], strict=True)
    ]
    axis = Axis("standardised value", (-1.5 - 0.05 * reach, 1.12 * reach))
    plot = _bars(names, z, texts, ("train", "train", "test"), axis, Rule("y", 0, dashed=False))
    return Shown([plot], readout, {"z": z, "mean": scaler.mean_[0], "deviation": scaler.scale_[0]})


_EXAMPLES, _NEW, _SELECTED = 60, 1000, 20


@figure(
    ["Accuracy with purely random features"],
    Switch(
        "leak", "Select before cross-validation", "A leak: selects with the labels of every fold.", "false"
    ),
    Slider(
        "features", "Random features", "The best 20 are kept.", "2000", ("20", "50", "200", "500", "2000")
    ),
    Slider("seed", "Seed", "Draws other random numbers.", "2", evenly(0, 20)),
)
def leak(settings: Settings) -> Shown:
    random = np.random.default_rng(settings.count("seed"))
    X = random.normal(size=(_EXAMPLES, settings.count("features", at_least=_SELECTED, at_most=2000)))
    y, from_all = np.arange(_EXAMPLES) % 2, SelectKBest(f_classif, k=_SELECTED)
    kept, scores = from_all.fit_transform(X, y), []
    for train, held_out in KFold(5).split(X):
        seen = (
            kept
            if settings.flag("leak")
            else SelectKBest(f_classif, k=_SELECTED).fit(X[train], y[train]).transform(X)
        )
        scores.append(KNeighborsClassifier(5).fit(seen[train], y[train]).score(seen[held_out], y[held_out]))
    # Every feature is random, so new examples need only the columns that were kept.
    new = (
        KNeighborsClassifier(5).fit(kept, y).score(random.normal(size=(_NEW, _SELECTED)), np.arange(_NEW) % 2)
    )
    values: Floats = np.array([np.mean(scores), new])
    names, texts = ["Cross-validation", f"{_NEW:,} new examples"], [f"{value:.0%}" for value in values]
    bars = _bars(names, 100 * values, texts, ("test", "muted"), Axis("accuracy (%)", (0, 108)), Rule("y", 50))
    where = (
        "once, from all 60 examples" if settings.flag("leak") else "in each fold, from its training examples"
    )
    readout = (
        f"The features are selected {where}. "
        f"Cross-validation reports {values[0]:.0%}. New examples give {new:.0%}."
    )
    return Shown([bars], readout, {"estimate": values[0], "new": new})


def standardised_value(random: np.random.Generator) -> Exercise:
    mean, deviation, z = (
        int(random.integers(10, 30)),
        int(random.choice([2, 4, 5])),
        int(random.integers(2, 8)),
    )
    values = {"low": mean - deviation, "high": mean + deviation, "mean": mean, "deviation": deviation}
    values |= {"test": mean + z * deviation, "answer": z}
    return Exercise({name: str(value) for name, value in values.items()}, z)
