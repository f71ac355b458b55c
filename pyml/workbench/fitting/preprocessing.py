"""The steps that turn a table into numbers. They are part of the pipeline, so they never see a test row."""

from math import comb
from typing import Any

import numpy as np

from pyml.compose import ColumnTransformer
from pyml.impute import SimpleImputer
from pyml.pipeline import Pipeline
from pyml.preprocessing import (
    DateEncoder,
    KBinsDiscretizer,
    LevelAveragingPipeline,
    OneHotEncoder,
    OrdinalEncoder,
    PolynomialFeatures,
    StandardScaler,
)
from pyml.workbench.catalog.data import WORDS
from pyml.workbench.common.errors import Cure, Refusal
from pyml.workbench.data.column_roles import distinct_count, leaving_out
from pyml.workbench.fitting.plan import Plan
from pyml.workbench.fitting.text_encoding import text_encoder, text_notes, text_widths, vocabulary_limit

MAX_LEVELS = 50
# A category that stays one feature has a bin for each level, and a bin's number is one byte.
_MAX_RAW_LEVELS = 255
MAX_ENCODED_COLUMNS = 3_000
MAX_ENCODED_CELLS = 25_000_000
_MAX_COVARIANCE_COLUMNS = 500
_FEW_COMPONENTS = 20
_PARTS_OF_A_DATE = 4

NamedSteps = list[tuple[str, Any]]


def preparation_steps(plan: Plan) -> NamedSteps:
    """Return the unfitted steps that come before the model."""
    if not plan.features.columns:
        raise Refusal(
            f"No column is left that {plan.entry.name} can learn from.",
            Cure("Use every column", {"data.drop": None}),
        )
    _check_words(plan)
    _check_size(plan)
    # Plain names read better in pictures, but the words of two text columns could clash.
    prefixed = len(columns_of_kind(plan, "text")) > 0 and len(plan.features.columns) > 1
    encoder = ColumnTransformer(_parts(plan), verbose_feature_names_out=prefixed)
    return [("prepare", encoder), *_reductions(plan)]


def pipeline_of(plan: Plan, steps: NamedSteps) -> Pipeline:
    """Join the preparation and the model. With categories, it needs a rule for those that training lacks."""
    categories = columns_of_kind(plan, "category")
    return LevelAveragingPipeline(steps, categories) if categories else Pipeline(steps)


def columns_of_kind(plan: Plan, kind: str) -> list[str]:
    return [name for name, own in plan.features.kinds.items() if own == kind]


def preparation_notes(plan: Plan, fitted: Pipeline) -> list[str]:
    """Say what the `fitted` preparation does that the user would not assume."""
    notes, encoders = [], fitted.named_steps["prepare"]
    numeric = ("number", "date", "text") if plan.embeds_text else ("number", "date")
    if plan.entry.bins_numbers and any(columns_of_kind(plan, kind) for kind in numeric):
        bins = plan.settings.text("prep.bins")
        notes.append(f"{plan.entry.name} needs categories, so it bins each number into {bins} ranges.")
    if plan.entry.takes_categories:
        if text := [name for name in plan.data.features if name not in plan.features.kinds]:
            notes.append(f"{plan.entry.name} cannot read free text, so it leaves out {', '.join(text)}.")
        return notes + text_notes(plan, 0, encoders)
    for name in columns_of_kind(plan, "category"):
        most = _MAX_RAW_LEVELS if plan.keeps_raw_columns else MAX_LEVELS
        if (count := distinct_count(plan.features[name])) > most:
            notes.append(f"{name} has {count:,} levels; all but the {most - 1} most common are pooled.")
    return notes + text_notes(plan, _vocabulary(plan), encoders)


def _parts(plan: Plan) -> list[tuple[str, Any, Any]]:
    encoders = (
        _raw_encoders(plan)
        if plan.keeps_raw_columns
        else {
            "number": Pipeline(_number_steps(plan, _degree(plan))),
            "date": Pipeline([("parts", DateEncoder()), *_number_steps(plan, 1)]),
            "category": _category_encoder(plan),
        }
    )
    if plan.keeps_missing:
        encoders = encoders | _raw_encoders(plan) | {"category": encoders["category"]}
    by_kind = ((kind, encoder, columns_of_kind(plan, kind)) for kind, encoder in encoders.items())
    parts: list[tuple[str, Any, Any]] = [part for part in by_kind if part[2]]
    for index, name in enumerate(columns_of_kind(plan, "text")):
        parts.append((f"text{index + 1}", _text_steps(plan), name))
    return parts


def _text_steps(plan: Plan) -> Any:
    encoder = text_encoder(plan, _vocabulary(plan))
    if plan.embeds_text and plan.entry.bins_numbers:
        return Pipeline([("embed", encoder), ("bin", _binning(plan))])
    return encoder


def _binning(plan: Plan) -> KBinsDiscretizer:
    return KBinsDiscretizer(_bins(plan), encode="onehot-dense" if plan.entry.takes_counts else "ordinal")


def _raw_encoders(plan: Plan) -> dict[str, Any]:
    """Impute nothing, and keep each category as one feature. They come first, at known positions."""
    scaling = [("scale", StandardScaler())] if plan.settings.flag("prep.scale") else []
    return {
        "category": OrdinalEncoder(
            handle_unknown="use_encoded_value", unknown_value=np.nan, max_categories=_MAX_RAW_LEVELS
        ),
        "number": Pipeline([("scale", StandardScaler())]) if scaling else "passthrough",
        "date": Pipeline([("parts", DateEncoder()), *scaling]),
    }


def _number_steps(plan: Plan, degree: int) -> NamedSteps:
    steps: NamedSteps = [("impute", SimpleImputer(strategy="median", keep_empty_features=True))]
    if plan.entry.bins_numbers:
        return [*steps, ("bin", _binning(plan))]
    scaled = plan.settings.flag("prep.scale")
    if scaled:
        steps.append(("scale", StandardScaler()))
    if degree > 1:
        steps.append(("powers", PolynomialFeatures(degree, include_bias=False)))
        if scaled:
            steps.append(("rescale", StandardScaler()))
    return steps


def _category_encoder(plan: Plan) -> Any:
    if plan.entry.takes_categories:
        return SimpleImputer(strategy="constant", fill_value="missing", keep_empty_features=True)
    # A count of 0 is no evidence, so a model of counts needs a feature for each of two levels.
    drop = None if plan.entry.takes_counts else "first" if plan.entry.drops_first_level else "if_binary"
    return OneHotEncoder(drop=drop, handle_unknown="infrequent_if_exist", max_categories=MAX_LEVELS)


def _reductions(plan: Plan) -> NamedSteps:
    if plan.entry.takes_categories:
        return []
    steps: NamedSteps = []
    if plan.task != "unsupervised" and (count := plan.settings.optional_count("prep.select")):
        from pyml.feature_selection import SelectKBest, mutual_info_classif, mutual_info_regression

        score = mutual_info_classif if plan.task == "classification" else mutual_info_regression
        steps.append(("select", SelectKBest(score, k=count)))
    if not plan.entry.takes_counts and (count := plan.settings.optional_count("prep.pca")):
        from pyml.decomposition import PCA

        steps.append(("reduce", PCA(count)))
    return steps


def _degree(plan: Plan) -> int:
    return plan.settings.count("prep.degree", at_least=1, at_most=30)


def _bins(plan: Plan) -> int:
    return plan.settings.count("prep.bins", at_least=2, at_most=100)


def _most_features(plan: Plan) -> int:
    """Many models hold a square of the features. One that only counts is limited by the cells alone."""
    return MAX_ENCODED_CELLS if plan.entry.takes_counts else MAX_ENCODED_COLUMNS


def _level_widths(plan: Plan) -> dict[str, int]:
    return {
        name: 1 if plan.keeps_raw_columns else min(distinct_count(plan.features[name]), MAX_LEVELS)
        for name in columns_of_kind(plan, "category")
    }


def _number_width(plan: Plan) -> int:
    numbers = len(columns_of_kind(plan, "number"))
    date_parts = _PARTS_OF_A_DATE * len(columns_of_kind(plan, "date"))
    if plan.entry.takes_counts:
        return (numbers + date_parts) * _bins(plan)
    return comb(numbers + _degree(plan), _degree(plan)) - 1 + date_parts


def _vocabulary(plan: Plan) -> int:
    """Return the most words of a text column. If that is automatic, they take the room that is left."""
    if plan.embeds_text or not columns_of_kind(plan, "text"):
        return 0
    room = min(_most_features(plan), MAX_ENCODED_CELLS // len(plan.features))
    return vocabulary_limit(plan, room - _number_width(plan) - sum(_level_widths(plan).values()))


def _check_words(plan: Plan) -> None:
    for name in columns_of_kind(plan, "text"):
        if not (plan.embeds_text or plan.data.word_counts[name]):
            raise Refusal(
                f"{name!r} is read as text, but has no word of two or more letters or digits. "
                "Leave it out, or read it as a category in the table.",
                leaving_out(plan.settings, [name]),
            )


def _check_covariances(plan: Plan, width: int) -> None:
    kept = min(plan.settings.optional_count(key) or width for key in ("prep.pca", "prep.select"))
    for entry in (choice.entry for choice in plan.model.with_members()):
        if entry.fits_covariances and min(width, kept) > _MAX_COVARIANCE_COLUMNS:
            raise Refusal(
                f"{entry.name} fits a covariance for each pair of features, so it takes at most "
                f"{_MAX_COVARIANCE_COLUMNS} features, and this data gives {min(width, kept):,}.",
                Cure(f"Reduce them to {_FEW_COMPONENTS} with PCA", {"prep.pca": str(_FEW_COMPONENTS)}),
            )


def _check_size(plan: Plan) -> None:
    """Refuse, before anything is allocated, an encoding that would not fit in a browser tab."""
    has_text = bool(columns_of_kind(plan, "text"))
    each = _bins(plan) if plan.embeds_text and plan.entry.takes_counts else 1
    texts = text_widths(plan, _vocabulary(plan)) if has_text else {}
    widths = {name: width * each for name, width in texts.items()} | _level_widths(plan)
    width = _number_width(plan) + sum(widths.values())
    cures = [Cure("Use degree 1", {"prep.degree": None})] if _degree(plan) > 1 else []
    if width > _most_features(plan):
        excess = f"{width:,} columns, and the limit is {MAX_ENCODED_COLUMNS:,}."
        advice = "Leave out some columns, or lower the degree." if cures else "Leave out some columns."
    elif width * len(plan.features) > MAX_ENCODED_CELLS:
        excess = (
            f"{len(plan.features):,} rows of {width:,} columns, and the limit is {MAX_ENCODED_CELLS:,} cells."
        )
        advice = "Leave out some columns, or use a sample."
        size = MAX_ENCODED_CELLS // width // 1000 * 1000
        cures.insert(0, Cure(f"Use a sample of {size:,} rows", {"data.sample": str(size)}))
    else:
        _check_covariances(plan, width)
        return
    if has_text and not plan.embeds_text and plan.settings.text(WORDS.key) != "auto":
        cures.append(Cure("Keep as many words as fit", {WORDS.key: "auto"}))
    if widths and widths[widest := max(widths, key=widths.__getitem__)] >= width / 10:
        unit = "word" if plan.features.kinds[widest] == "text" else "level"
        why = "" if unit == "word" and plan.embeds_text else f", one for each {unit}"
        excess += f" {widest!r} alone gives {widths[widest]:,} columns{why}."
        cures.append(leaving_out(plan.settings, [widest], f"Leave out {widest}"))
    raise Refusal(f"Encoding would give {excess} {advice}", *cures)
