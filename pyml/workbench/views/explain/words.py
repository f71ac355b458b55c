"""The words that speak most for each class, or for a higher or a lower number.

A word's effect is what it does to the prediction for a text of that word alone, in a typical row. That has
a meaning for every model, and for a linear one it ranks the words as their weights do.
"""

from dataclasses import replace
from itertools import chain, zip_longest

import numpy as np

from pyml._core.steps import Work, as_part
from pyml._core.types import Floats
from pyml._math.linalg import row_blocks
from pyml.base import fitting, predicting
from pyml.table import Table
from pyml.workbench.catalog.controls import Choice
from pyml.workbench.common.errors import Refusal
from pyml.workbench.common.wording import number, signed_number
from pyml.workbench.fitting.preprocessing import columns_of_kind
from pyml.workbench.results.fitted_state import Scene, classifying
from pyml.workbench.results.picture_types import Grid, Key, Picture, Plot
from pyml.workbench.results.plot_plane import typical_value
from pyml.workbench.views.diagnose.held_out import is_supervised
from pyml.workbench.views.shared.bars import bar_plot
from pyml.workbench.views.shared.registry import view

COLUMN = "view.words"
_MOST_WORDS = 10
# A sentence encoder takes any word, and each costs time. So only the most common ones are tried.
_MOST_EMBEDDED = 300
_BLOCK_CELLS = 500_000
# Effects that agree to this many places are ties.
_DIGITS = 12

Ranking = list[tuple[str, float]]


def has_text(scene: Scene) -> bool:
    return is_supervised(scene) and bool(columns_of_kind(scene.plan, "text"))


@view("words", "Words", has_text, place="explain", rank=5)
def ranked_words(scene: Scene) -> Work[Picture]:
    columns, chosen = columns_of_kind(scene.plan, "text"), scene.plan.settings.text(COLUMN)
    chosen = chosen if chosen in columns else columns[0]
    words, effects = yield from scene.remember(
        ("words", chosen), lambda: _measuring(scene, chosen), by_step=False
    )
    measure, sides = _sides(scene)
    orders = np.argsort(-effects.round(_DIGITS), axis=0, kind="stable")[:_MOST_WORDS]
    lists = [
        [(words[at], float(own[at])) for at in order if round(own[at], _DIGITS) > 0]
        for own, order in zip(effects.T, orders.T, strict=True)
    ]
    if not any(lists):
        raise Refusal(f"No single word of {chosen} changes this model's prediction.", prompt=True)
    picture = _bars(measure, sides, lists) if len(sides) == 2 else _table(sides, lists)
    told = (
        f"{side.label}: {', '.join(dict(own)) or 'none'}." for side, own in zip(sides, lists, strict=True)
    )
    options = tuple((name, name) for name in columns)
    tried = "most common words" if scene.plan.embeds_text else "words that the model knows"
    return replace(
        picture,
        summary=" ".join(told),
        caption=f"{measure} when an empty text gets this one word. Of the {len(words):,} {tried} "
        f"in {chosen}, these have the largest effects.",
        controls=[Choice(COLUMN, "Feature", "The text to rank.", chosen, options)]
        if len(columns) > 1
        else [],
    )


def _bars(measure: str, sides: list[Key], lists: list[Ranking]) -> Plot:
    words, effects = zip(*chain(*lists), strict=True)
    tones = np.repeat([side.tone for side in sides], [len(own) for own in lists])
    texts = [number(effect) for effect in effects]
    return bar_plot(words, np.array(effects), texts, measure=measure, caption="", tones=tones, legend=sides)


def _table(sides: list[Key], lists: list[Ranking]) -> Grid:
    columns = ([f"{word} ({signed_number(effect)})" for word, effect in own] for own in lists)
    rows = [list(cells) for cells in zip_longest(*columns, fillvalue="")]
    return Grid(summary="", header=[side.label for side in sides], rows=rows, text_columns=len(sides))


def _measuring(scene: Scene, name: str) -> Work[tuple[list[str], Floats]]:
    """Return a column's vocabulary, and each word's effect on each of `_sides`: (words, sides)."""
    training = scene.plan.features.take(scene.prepared.split.train)
    words = yield from as_part(_vocabulary(scene, training, name), 0, 100)
    typical = {other: typical_value(training, other)[0] for other in training}
    texts, answers = np.array(["", *words], dtype=object), []
    blocks = list(row_blocks(len(texts), len(texts), _BLOCK_CELLS))
    for index, block in enumerate(blocks):
        rows = {other: value.repeat(len(texts[block])) for other, value in typical.items()}
        table = Table(rows | {name: texts[block]}, training.kinds)
        answers.append((yield from as_part(_answering(scene, table), index, len(blocks))))
    joined = np.vstack(answers)
    return words, joined[1:] - joined[0]


def _vocabulary(scene: Scene, training: Table, name: str) -> Work[list[str]]:
    parts = scene.prepared.steps.named_steps["prepare"].transformers_
    [counter] = [part for _, part, column in parts if column == name]
    if scene.plan.embeds_text:
        from pyml.feature_extraction.text import CountVectorizer

        counter = CountVectorizer(stop_words="english", max_features=_MOST_EMBEDDED)
        if not any(map(counter._analyzer(), filter(None, training[name]))):
            raise Refusal(f"{name} has no words to rank.", prompt=True)
        yield from fitting(counter, training[name])
    return list(counter.get_feature_names_out())


def _answering(scene: Scene, table: Table) -> Work[Floats]:
    model = scene.final_model
    if scene.plan.task == "regression":
        predicted = yield from predicting(model, table)
        return np.column_stack([predicted, -predicted])
    codes, scores = yield from classifying(model, table, scene.data)
    return np.eye(len(scene.data.classes))[codes] if scores is None else scores


def _sides(scene: Scene) -> tuple[str, list[Key]]:
    """Return what is measured, and what each list of words speaks for."""
    data = scene.data
    if scene.plan.task == "regression":
        return f"Change in {data.target}", [Key("Raises it", 1, "box"), Key("Lowers it", 0, "box")]
    answer = "probability" if scene.gives_probabilities else "decision value"
    keys = [Key(f"{data.target} = {name}", code, "box") for code, name in enumerate(data.class_names)]
    return f"Rise in the class's {answer}", keys
