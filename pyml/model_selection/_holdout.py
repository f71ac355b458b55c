"""Set a part of the rows aside for testing."""

import math
from typing import Any

import numpy as np

from pyml._core.check_inputs import as_rows, as_vector, take_rows
from pyml._core.check_params import check_count, check_flag, check_number, random_generator
from pyml._core.columns import gaps_in, holds_text, levels_of
from pyml._core.types import Array, Data, Indices, Seed

Split = tuple[Indices, Indices]

_USUAL_TEST_SIZE = 0.25


def train_test_split(
    *arrays: Data,
    test_size: float | None = None,
    train_size: float | None = None,
    random_state: Seed = None,
    shuffle: bool = True,
    stratify: Data = None,
    groups: Data = None,
    times: Data = None,
) -> list[Any]:
    """Split arrays, lists or tables by the same rows: `X_train, X_test, y_train, y_test`.

    `test_size` and `train_size` are shares or counts; one defaults to the rest, and both to a quarter for
    testing. Without `shuffle` the test rows follow the training rows. A `random_state` gives the same rows
    on every platform, but not those that scikit-learn would draw. Appending a row moves at most one other
    row across the split (a few, when stratifying).

    One of three arguments, each with a value for each row, may shape the split; scikit-learn has the first:

    - `stratify`: labels, whose shares both parts keep as nearly as whole rows allow. Every class keeps a
      training row where the sizes allow it, so a class of one row is no error.
    - `groups`: each group stays on one side, and the sizes count groups rather than rows.
    - `times`: numbers or dates. The latest rows are tested, and both parts come in order of time. Rows of
      one time stay on one side, so the sizes may differ from those asked for.
    """
    lengths = [len(as_rows(array)) for array in arrays]
    if len(set(lengths)) != 1:
        raise ValueError(f"Give one or more arrays of the same length to split; the lengths are {lengths}.")
    total, random = lengths[0], random_generator(random_state)
    if sum(given is not None for given in (stratify, groups, times)) > 1:
        raise ValueError("A split can follow only one of stratify, groups and times. Leave out the others.")
    if not check_flag("shuffle", shuffle) and not (stratify is None and groups is None):
        raise ValueError("A stratified or grouped split draws at random. Set shuffle=True.")
    if groups is not None:
        split = grouped_split(group_codes(groups, total), train_size, test_size, _USUAL_TEST_SIZE, random)
    else:
        sizes = n_train, n_test = split_sizes(total, train_size, test_size, _USUAL_TEST_SIZE)
        if times is not None:
            split = time_ordered_split(as_vector(times, total, "times"), *sizes)
        elif stratify is not None:
            split = stratified_split(as_vector(stratify, total, "stratify"), *sizes, random)
        elif shuffle:
            split = random_split(total, *sizes, random)
        else:
            split = np.arange(n_train), np.arange(n_train, n_train + n_test)
    return [_part(array, rows) for array in arrays for rows in split]


def split_sizes(
    total: int, train_size: Any, test_size: Any, usual_test_size: float, unit: str = "rows"
) -> tuple[int, int]:
    """Turn shares or counts into the numbers of training and test rows (or groups)."""
    if train_size is None and test_size is None:
        test_size = usual_test_size
    n_test = None if test_size is None else math.ceil(_amount("test_size", test_size, total))
    n_train = total - (n_test or 0)
    if train_size is not None:
        n_train = math.floor(_amount("train_size", train_size, total))
    if n_test is None:
        n_test = total - n_train
    if min(n_train, n_test) < 1 or n_train + n_test > total:
        raise ValueError(
            f"{total} {unit} cannot be split into {max(n_train, 0)} for training and {max(n_test, 0)} for "
            f"testing: each part needs at least one of its own. Change the sizes, or add {unit}."
        )
    return n_train, n_test


def random_order(total: int, random: np.random.Generator) -> Indices:
    """Shuffle by a random key for each row, so that rows added at the end leave the others in order."""
    return np.argsort(random.random(total), kind="stable")


def random_split(total: int, n_train: int, n_test: int, random: np.random.Generator) -> Split:
    """Draw training and test rows without replacement."""
    order = random_order(total, random)
    return order[n_test : n_test + n_train], order[:n_test]


def stratified_split(labels: Data, n_train: int, n_test: int, random: np.random.Generator) -> Split:
    """Draw training and test rows that each keep the shares of the labels."""
    order = random_order(len(labels), random)
    # Numbering the classes as they turn up makes ties fall at random, and the split ignore their names.
    codes = codes_by_appearance(labels[order])
    counts = np.bincount(codes)
    spare = counts - 1 if n_test <= len(labels) - len(counts) else counts
    test_counts = _apportion(n_test, counts, limits=spare)
    train_counts = _apportion(n_train, counts, limits=counts - test_counts)
    turn = _turn_within_class(codes, counts)
    in_test = turn < test_counts[codes]
    return order[~in_test & (turn < (test_counts + train_counts)[codes])], order[in_test]


def grouped_split(
    codes: Indices, train_size: Any, test_size: Any, usual_test_size: float, random: np.random.Generator
) -> Split:
    """Draw whole groups for training and for testing, and return their rows."""
    n_groups = int(codes.max()) + 1
    sizes = split_sizes(n_groups, train_size, test_size, usual_test_size, "groups")
    train, test = random_split(n_groups, *sizes, random)
    return np.flatnonzero(np.isin(codes, train)), np.flatnonzero(np.isin(codes, test))


def time_ordered_split(times: Array, n_train: int, n_test: int) -> Split:
    """Test on the latest rows and train on those just before, cutting where the time changes."""
    if holds_text(times) or gaps_in(times).any():
        raise ValueError("times must hold a number or a date for every row. Leave out the rows without one.")
    moments = levels_of(times)[1]
    order = np.argsort(moments, kind="stable")
    changes = np.flatnonzero(np.diff(moments[order])) + 1
    if len(changes) == 0:
        raise ValueError("Every row has the same time, so none comes later. Split in another way.")
    cut = changes[np.abs(changes - (len(times) - n_test)).argmin()]
    start = 0 if n_train + n_test == len(times) else max(0, cut - n_train)
    return order[start:cut], order[cut:]


def group_codes(groups: Data, n_rows: int) -> Indices:
    """Number the groups in sorted order. Rows with a gap make one group."""
    if groups is None:
        raise ValueError("A grouped split needs groups. Pass the group of each row.")
    return levels_of(as_vector(groups, n_rows, "groups"))[1]


def codes_by_appearance(labels: Data) -> Indices:
    """Number the labels 0, 1, … in the order in which they first appear."""
    _, first_rows, codes = np.unique(levels_of(labels)[1], return_index=True, return_inverse=True)
    return np.argsort(np.argsort(first_rows))[codes]


def _amount(name: str, size: Any, total: int) -> float:
    if isinstance(size, float | np.floating):
        # 0.07 × 100 is a hair above 7, which must not round up to 8.
        return round(check_number(f"{name}, as a share,", size, above=0, below=1) * total, 8)
    return check_count(name, size)


def _apportion(seats: int, counts: Indices, limits: Indices) -> Indices:
    """Share out seats in proportion to counts, by largest remainder, giving none more than its limit."""
    fair = counts * float(seats) / counts.sum()
    given: Indices = np.minimum(fair.astype(np.intp), limits)
    while (left := seats - given.sum()) > 0:
        has_room = np.flatnonzero(given < limits)
        given[has_room[np.argsort((given - fair)[has_room], kind="stable")[:left]]] += 1
    return given


def _turn_within_class(codes: Indices, counts: Indices) -> Indices:
    """Count, for each row, the earlier rows of its class."""
    turn = np.empty_like(codes)
    turn[np.argsort(codes, kind="stable")] = np.arange(len(codes)) - np.repeat(
        counts.cumsum() - counts, counts
    )
    return turn


def _part(array: Data, rows: Indices) -> Data:
    if isinstance(array, list | tuple):
        return [array[row] for row in rows]
    return array.iloc[rows] if hasattr(array, "iloc") else take_rows(as_rows(array), rows)
