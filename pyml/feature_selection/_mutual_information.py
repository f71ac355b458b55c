"""How much each column alone tells of the target, whatever the shape of their relation."""

from typing import Any

import numpy as np

from pyml._core.check_inputs import as_labels, as_targets, encode_labels
from pyml._core.check_params import check_choice, check_count, random_generator
from pyml._core.columns import as_table, column_at, column_positions, holds_text, levels_of
from pyml._core.sklearn_compat import portable
from pyml._core.steps import Step, Work, as_part, run
from pyml._core.types import Array, Data, Floats, Seed
from pyml.feature_selection._neighbour_estimates import with_classes, with_numbers
from pyml.metrics._information import mutual_info_score


@portable
def mutual_info_classif(
    X: Data, y: Data, *, discrete_features: Any = "auto", n_neighbors: int = 3, random_state: Seed = None
) -> Floats:
    """Return the mutual information of each column with the classes y, in nats: 0 if they are independent.

    For a discrete column it is counted exactly. For others it is estimated from the `n_neighbors` nearest
    values, after a tiny noise, seeded by `random_state`, has broken ties. `discrete_features` is True,
    False, the discrete columns, or "auto": those that hold text or at most two values.

    Unlike here, scikit-learn's "auto" takes no dense column as discrete, and its noise changes from call to
    call unless it is seeded.
    """
    return run(informing(X, y, True, discrete_features, n_neighbors, random_state))


@portable
def mutual_info_regression(
    X: Data, y: Data, *, discrete_features: Any = "auto", n_neighbors: int = 3, random_state: Seed = None
) -> Floats:
    """Return the mutual information of each column with the numbers y, in nats.

    It is estimated from nearest neighbours, with the settings of `mutual_info_classif`.
    """
    return run(informing(X, y, False, discrete_features, n_neighbors, random_state))


def informing(
    X: Data,
    y: Data,
    has_classes: bool,
    discrete_features: Any = "auto",
    n_neighbors: int = 3,
    random_state: Seed = None,
) -> Work[Floats]:
    """Do `mutual_info_classif` or `mutual_info_regression` with pauses."""
    table, k = as_table(X), check_count("n_neighbors", n_neighbors)
    n_rows, width = table.shape
    # All columns share one noise, so that a column's score does not depend on where it stands.
    noise = random_generator(0 if random_state is None else random_state).standard_normal((2, n_rows))
    target: Array = (
        encode_labels(as_labels(y, n_rows))[1] if has_classes else _untied(as_targets(y, n_rows), noise[1])
    )
    scores = np.zeros(width)
    for position, discrete in enumerate(_discreteness(table, discrete_features)):
        column = column_at(table, position)
        if not (discrete or holds_text(column)):
            column = as_targets(column, name="X")
        levels, codes = levels_of(column)
        if len(levels) == 1:
            scores[position] = 0
        elif discrete or (discrete is None and (len(levels) == 2 or holds_text(levels))):
            scores[position] = (
                mutual_info_score(codes, target) if has_classes else with_classes(target, codes, k)
            )
        elif has_classes:
            scores[position] = with_classes(_untied(column, noise[0]), target, k)
        else:
            scores[position] = yield from as_part(
                with_numbers(_untied(column, noise[0]), target, k), position, width
            )
        yield Step((position + 1) / width)
    # An estimate can fall below zero by chance; information cannot.
    return np.maximum(scores, 0)


def _discreteness(table: Data, discrete_features: Any) -> list[bool | None]:
    """Say of each column whether it is discrete; None leaves that to its values."""
    width: int = table.shape[1]
    if isinstance(discrete_features, str):
        check_choice("discrete_features", discrete_features, ("auto",))
        return [None] * width
    if isinstance(discrete_features, bool):
        return [discrete_features] * width
    listed = set(column_positions(table, discrete_features))
    return [position in listed for position in range(width)]


def _untied(column: Array, noise: Floats) -> Floats:
    """Standardise a column, and move each value by far less than any real difference."""
    values = as_targets(column, name="X")
    centred = values - values.mean()
    untied: Floats = centred / (centred.std() or 1) + 1e-10 * noise
    return untied
