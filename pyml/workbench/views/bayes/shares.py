"""The counts of a naive Bayes model: for each category, the share of each class's rows at each level."""

import numpy as np

from pyml._core.types import Floats
from pyml._core.wording import listed
from pyml.workbench.common.wording import number
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.results.picture_types import Grid
from pyml.workbench.views.bayes import has_bell_curves
from pyml.workbench.views.bayes.curves import is_counted
from pyml.workbench.views.shared.bars import omitted
from pyml.workbench.views.shared.feature_names import Meaning, meanings_of
from pyml.workbench.views.shared.registry import view

_MOST_COLUMNS = 12
_MOST_LEVELS = 8
_MOST_CLASSES = 6


def _counts_categories(scene: Scene) -> bool:
    return has_bell_curves(scene) and bool(is_counted(scene.model).any())


@view("category_shares", "Counts", _counts_categories, rank=51)
def category_shares(scene: Scene) -> Grid:
    model, meanings = scene.model, meanings_of(scene.prepared.steps)
    features = np.flatnonzero(model.is_categorical_)
    classes = np.sort(np.argsort(-model.class_prior_, kind="stable")[:_MOST_CLASSES])
    information = [_information(model.class_prior_, np.exp(logs)) for logs in model.category_log_prob_]
    telling = np.argsort(-np.round(information, 9), kind="stable")[:_MOST_COLUMNS]
    rows, is_cut = [], False
    for index in telling:
        counts, meaning = model.category_count_[index], meanings[features[index]]
        is_cut |= counts.shape[1] > _MOST_LEVELS
        for level in np.sort(np.argsort(-counts.sum(axis=0), kind="stable")[:_MOST_LEVELS]):
            cells = (_share(counts[code], level, model.alpha) for code in classes)
            rows.append([_level_name(meaning, level), *cells])
    names = [scene.data.class_names[tone] for tone in scene.data.codes_of(model.classes_)[classes]]
    shown = listed([meanings[features[index]].label for index in telling])
    return Grid(
        summary=f"Each class's shares of the levels of {shown}.",
        caption="Categories are counted, and get no normal distribution. P(level | class) = (the class's "
        f"examples at that level + α) / (its examples + α × levels), with α = {number(model.alpha)}. "
        "Missing values are left out."
        + omitted(len(telling), len(features), "most informative features")
        + omitted(len(classes), len(model.classes_), "most common classes")
        + (f" Each feature shows at most its {_MOST_LEVELS} most common levels." if is_cut else ""),
        header=["Level", *names],
        rows=rows,
    )


def _share(counts: Floats, level: int, alpha: float) -> str:
    part, whole = counts[level] + alpha, counts.sum() + alpha * len(counts)
    return f"{part:.10g}/{whole:.10g} = {number(part / whole, 2)}" if whole else "no examples"


def _level_name(meaning: Meaning, level: int) -> str:
    if meaning.level is not None:
        return f"{meaning.name} {'=' if level else '≠'} {meaning.level}"
    return f"{meaning.name} = {meaning.levels[level] if level < len(meaning.levels) else level}"


def _information(priors: Floats, shares: Floats) -> float:
    """Return the mutual information between the class and a category, from P(level | class)."""
    ratios = np.divide(shares, priors @ shares, out=np.ones_like(shares), where=shares * priors[:, None] > 0)
    return float(priors @ (shares * np.log(ratios)).sum(axis=1))
