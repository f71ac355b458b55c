"""The weights as bars, and for an unpenalised fit the table of their errors."""

import math
import re
from typing import Any

import numpy as np

from pyml._core.steps import Work
from pyml._core.types import Floats
from pyml._core.wording import listed
from pyml.workbench.common.errors import Cure, Refusal
from pyml.workbench.common.wording import number
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.results.picture_types import Grid, Key, Plot, Segments, Tones
from pyml.workbench.views.linear import has_two_class_weights, is_linear
from pyml.workbench.views.linear.terms import chosen_output, units_note, weights_of
from pyml.workbench.views.shared.bars import bar_axis, largest, omitted, signed_bars, value_axis
from pyml.workbench.views.shared.descent import is_penalised
from pyml.workbench.views.shared.feature_names import column_name
from pyml.workbench.views.shared.registry import view

_MOST_TABLE_ROWS = 1000
_MOST_INFLATED_COLUMNS = 200
_SMALLEST_P = 0.001
_NUMBERED = re.compile(r"\bx(\d+)\b")


def _has_weights(scene: Scene) -> bool:
    return is_linear(scene) or has_two_class_weights(scene)


@view("coefficients", "Weights", _has_weights, rank=55)
def weight_bars(scene: Scene) -> Plot:
    output = chosen_output(scene)
    row = weights_of(scene.model)[output.index]
    finished = weights_of(scene.experiment.model)[output.index, 1:]
    shown = largest(finished)
    values, names = row[1:][shown], [column_name(scene, column) for column in shown]
    reach, final_reach = (2 * _errors(model)[shown] for model in (scene.model, scene.experiment.model))
    layers, legend = signed_bars(values, _tones(scene, values, output.index), reach), []
    if (known := np.flatnonzero(reach)).size:
        layers.append(Segments((values - reach)[known], known, (values + reach)[known], known, width=1.5))
        legend.append(Key("± 2 standard errors", "ink", "line"))
    zeros = int((row[1:] == 0).sum())
    measure = (
        f"the predicted {output.name}" if scene.plan.task == "regression" else f"the score for {output.name}"
    )
    return Plot(
        summary="Weights: " + listed([f"{n} {number(v)}" for n, v in zip(names, values, strict=True)]) + ".",
        caption=f"What one more unit of a feature adds to {measure}, from an intercept of {number(row[0])}."
        + units_note(scene)
        + (f" Exactly zero: {zeros:,} of {len(finished):,}." if zeros else "")
        + omitted(len(shown), len(finished)),
        legend=legend,
        controls=output.controls,
        x=value_axis("Weight", values, finished[shown] - final_reach, finished[shown] + final_reach),
        y=bar_axis(names),
        layers=layers,
    )


@view("summary", "Statistics", lambda scene: is_linear(scene) and scene.offers("summary"), rank=56)
def summary_table(scene: Scene) -> Work[Grid]:
    summary = _summary(scene)
    is_logistic = hasattr(summary, "deviance")
    arrays = np.array([summary.coef, summary.std_error, summary.statistic, summary.p_value])
    terms = summary.terms
    if arrays.ndim == 3:
        terms = [f"{name}: {term}" for name in summary.classes[1:] for term in terms]
    rows = [
        [term, number(coef), number(error), number(statistic), _p_text(p)]
        for term, (coef, error, statistic, p) in zip(terms, arrays.reshape(4, -1).T.tolist(), strict=True)
    ]
    header = ["Term", "Weight", "Error", "z" if is_logistic else "t", "p"]
    notes = list(summary.notes)
    if not is_logistic and 1 < scene.prepared.X.shape[1] <= _MOST_INFLATED_COLUMNS:
        factors = yield from _inflation_texts(scene, len(rows))
        header, rows = [*header, "VIF"], [[*row, text] for row, text in zip(rows, factors, strict=True)]
        notes.append("VIF: how many times the other features multiply a weight's variance.")
    fit = _fit_text(summary)
    return Grid(
        summary=f"Weights with their standard errors and p-values. {fit}",
        caption=" ".join([fit, *notes])
        + units_note(scene)
        + omitted(min(len(rows), _MOST_TABLE_ROWS), len(rows), "first"),
        header=header,
        rows=rows[:_MOST_TABLE_ROWS],
    )


def _summary(scene: Scene) -> Any:
    if is_penalised(scene):
        raise Refusal(
            "A penalty biases the weights, so standard errors, AIC and deviance would mislead.",
            Cure("Fit without a penalty", {"C": "inf"}),
            prompt=True,
        )
    try:
        summary = scene.experiment.model.summary()
    except ValueError as reason:
        # The workspace has no row weights, so the library's aside on them would only puzzle.
        raise Refusal(str(reason).partition(" (With sample_weight")[0], prompt=True) from None
    # The model saw an array, so it numbered the columns that have names here.
    for texts in (summary.terms, summary.notes):
        texts[:] = [_NUMBERED.sub(lambda found: column_name(scene, int(found[1])), text) for text in texts]
    return summary


def _fit_text(summary: Any) -> str:
    aic = f"AIC {number(summary.aic, 4)}"
    if hasattr(summary, "deviance"):
        return (
            f"Deviance {number(summary.deviance, 4)} ({number(summary.null_deviance, 4)} with no features), "
            f"{aic}. Weights are log-odds against {summary.classes[0]}."
        )
    return (
        f"R² {number(summary.r2)}, adjusted R² {number(summary.adjusted_r2)}, {aic}, residual SD "
        f"{number(summary.residual_sd)}, on the training examples."
    )


def _inflation_texts(scene: Scene, n_terms: int) -> Work[list[str]]:
    from pyml.linear_model._variance_inflation import measuring_inflation

    factors = yield from scene.remember("VIF", lambda: measuring_inflation(scene.prepared.X), by_step=False)
    return [""] * (n_terms - len(factors)) + [number(factor) for factor in factors.tolist()]


def _p_text(p: float) -> str:
    return f"<{_SMALLEST_P}" if p < _SMALLEST_P else "undefined" if math.isnan(p) else f"{p:.3f}"


def _errors(model: Any) -> Floats:
    """Return the standard error of each column's weight, and 0 where there is none to draw."""
    coef = np.atleast_2d(model.coef_)
    none = np.zeros(coef.shape[1])
    if len(coef) > 1 or not hasattr(model, "summary"):
        return none
    try:
        errors = model.summary().std_error[-len(none) :]
    except ValueError:
        return none
    return np.where(np.isfinite(errors), errors, 0)


def _tones(scene: Scene, values: Floats, output: int) -> Tones:
    """Colour a bar as the class that it speaks for."""
    if scene.plan.task == "regression":
        return "train"
    codes = scene.data.codes_of(scene.model.classes_)
    against, towards = codes if len(codes) == 2 else (-1, codes[output])
    return np.where(values < 0, against, towards)
