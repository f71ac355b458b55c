"""Shapley values of one row, in which each word of its texts is a player beside the other columns."""

from typing import Any

import numpy as np

from pyml._core.steps import Work
from pyml._core.types import Data
from pyml.compose import ColumnTransformer
from pyml.inspection._shapley.sources import has_unknown_levels, preparing, take_apart
from pyml.inspection._shapley.values import Explanation, explaining, explaining_features, output_of

_MARK = "\x02"

# A column's position, and one of its terms. The term is empty for a column that is taken whole.
Player = tuple[int, str]


def explaining_terms(
    model: Any, row: Data, background: Data, label: Any, response_method: str, max_evaluations: int
) -> Work[tuple[list[Player], Explanation]]:
    """Return the players, and the explanation of a table of one row, with a value for each player.

    A term that neither the row nor the background has changes no prediction, so it is no player. A text
    stays whole where the pipeline does not show its terms. `background` has the columns of `row`, in order.
    """
    steps, sources, head = take_apart(model, row)
    terms = _terms_of(steps)
    if not any(terms) or has_unknown_levels(model, row).any() or has_unknown_levels(model, background).any():
        whole = yield from explaining(model, row, background, label, response_method, max_evaluations)
        return [(column, "") for column in range(row.shape[1])], whole
    features, others = (yield from preparing(steps, row)), (yield from preparing(steps, background))
    differs = (features != others).any(axis=0).tolist()
    owners = list(zip(sources, terms, strict=True))
    players = sorted({owner for owner, own in zip(owners, differs, strict=True) if own or not owner[1]})
    players = players or [(sources[0], "")]
    numbers = {player: number for number, player in enumerate(players)}
    # Features that are equal in all the rows can join any player.
    player_of = np.array([numbers.get(owner, 0) for owner in owners])
    output = output_of(head, label, response_method)
    explained = yield from explaining_features(output, features, others, player_of, max_evaluations, seed=0)
    return players, explained


def _terms_of(steps: list[Any]) -> list[str]:
    """Return the term that each output of the steps counts, or "" for one that counts none."""
    if not steps or not isinstance(steps[0], ColumnTransformer):
        return []
    names: list[str] = []
    for (_, part, _), width in zip(steps[0].transformers_, steps[0].output_widths_, strict=True):
        is_text = hasattr(part, "vocabulary_")
        names += [_MARK + term for term in part.get_feature_names_out()] if is_text else [""] * width
    for step in steps[1:]:
        names = step.get_feature_names_out(names).tolist()
    return [name.partition(_MARK)[2] for name in names]
