"""Ways to cut rows into training and test parts again and again.

Each class has `split(X, y, groups)`, which yields (training rows, test rows) as positions, and
`get_n_splits`. A `random_state` gives the same parts on every platform, though not scikit-learn's.
"""

from collections.abc import Iterable, Iterator
from numbers import Integral
from typing import Any

import numpy as np

from pyml._core.check_inputs import as_labels, as_rows
from pyml._core.check_params import check_count, check_flag, random_generator
from pyml._core.sklearn_compat import make_constructor_portable, warn
from pyml._core.types import Data, Indices, Seed
from pyml._core.wording import counted
from pyml.base import BaseEstimator, estimator_type
from pyml.model_selection._holdout import (
    Split,
    codes_by_appearance,
    group_codes,
    grouped_split,
    random_order,
    random_split,
    split_sizes,
    stratified_split,
)


class _Splitter:
    n_splits: int

    def __init_subclass__(cls) -> None:
        make_constructor_portable(cls)

    def split(self, X: Data, y: Data = None, groups: Data = None) -> Iterator[Split]:
        """Yield the positions of the training rows and of the test rows, for each split."""
        if groups is not None and not isinstance(self, GroupKFold | GroupShuffleSplit):
            warn(f"{type(self).__name__} takes no notice of groups. To keep them together, use GroupKFold.")
        return self._splits(len(as_rows(X)), y, groups)

    def get_n_splits(self, X: Data = None, y: Data = None, groups: Data = None) -> int:
        """Return the number of splits."""
        return self.n_splits

    def _splits(self, n_rows: int, y: Data, groups: Data) -> Iterator[Split]:
        raise NotImplementedError

    def __repr__(self) -> str:
        return (
            f"{type(self).__name__}({', '.join(f'{name}={value!r}' for name, value in vars(self).items())})"
        )


class _Folds(_Splitter):
    def __init__(self, n_splits: int = 5, *, shuffle: bool = False, random_state: Seed = None) -> None:
        self.n_splits = check_count("n_splits", n_splits, at_least=2)
        self.shuffle = check_flag("shuffle", shuffle)
        self.random_state = random_state
        if random_state is not None and not shuffle:
            raise ValueError(
                "random_state has no effect without shuffling. Set shuffle=True, or leave it out."
            )

    def _splits(self, n_rows: int, y: Data, groups: Data) -> Iterator[Split]:
        self._require(n_rows, "sample")
        folds = self._fold_of_each_row(n_rows, y, groups)
        return ((np.flatnonzero(folds != k), np.flatnonzero(folds == k)) for k in range(self.n_splits))

    def _fold_of_each_row(self, n_rows: int, y: Data, groups: Data) -> Indices:
        raise NotImplementedError

    def _order(self, count: int) -> Indices:
        return random_order(count, random_generator(self.random_state)) if self.shuffle else np.arange(count)

    def _require(self, count: int, unit: str) -> None:
        if count < self.n_splits:
            raise ValueError(
                f"{self.n_splits} folds cannot be cut from {counted(count, unit)}. "
                "Use fewer folds, or more data."
            )

    def _runs(self, turns: Indices) -> Indices:
        """Return as many seats in each fold as dealing these turns round gives it, fold by fold."""
        return np.sort(turns % self.n_splits)


class KFold(_Folds):
    """Cut the rows into `n_splits` runs of nearly equal length, and test on each in turn.

    `shuffle` first puts the rows in an order that `random_state` seeds.
    """

    def _fold_of_each_row(self, n_rows: int, y: Data, groups: Data) -> Indices:
        folds = np.empty(n_rows, dtype=np.intp)
        folds[self._order(n_rows)] = self._runs(np.arange(n_rows))
        return folds


class StratifiedKFold(_Folds):
    """Cut the rows into `n_splits` folds that each keep the shares of the classes in y.

    `shuffle` and `random_state` are as in `KFold`. A class with fewer rows than folds brings a warning,
    even where every class is that small (scikit-learn refuses that).
    """

    def _fold_of_each_row(self, n_rows: int, y: Data, groups: Data) -> Indices:
        order = self._order(n_rows)
        codes = codes_by_appearance(as_labels(y, n_rows)[order])
        counts = np.bincount(codes)
        if counts.min() < self.n_splits:
            warn(
                f"The rarest class has {counted(counts.min(), 'row')}, "
                f"so some of the {self.n_splits} folds test none."
            )
        # Dealing goes on from one class to the next, which keeps the folds' sizes within one row.
        turns = np.split(np.arange(n_rows), counts.cumsum()[:-1])
        folds = np.empty(n_rows, dtype=np.intp)
        folds[order[np.argsort(codes, kind="stable")]] = np.concatenate([self._runs(part) for part in turns])
        return folds


class GroupKFold(_Folds):
    """Cut the rows into `n_splits` folds so that each of `groups` (a patient, a shop) lies in one fold.

    Groups go, largest first, to the fold that has the fewest rows so far; of equal groups the last in
    sorted order goes first. With `shuffle` they go in an order that `random_state` seeds.
    """

    def _fold_of_each_row(self, n_rows: int, y: Data, groups: Data) -> Indices:
        codes = group_codes(groups, n_rows)
        sizes = np.bincount(codes)
        self._require(len(sizes), "group")
        homes, filled = np.empty(len(sizes), dtype=np.intp), np.zeros(self.n_splits)
        for group in self._order(len(sizes)) if self.shuffle else np.argsort(sizes, kind="stable")[::-1]:
            homes[group] = emptiest = filled.argmin()
            filled[emptiest] += sizes[group]
        return homes[codes]


class TimeSeriesSplit(_Splitter):
    """For rows in order of time: test on each of the last `n_splits` runs, and train on what came before.

    `test_size` is the length of a run, by default rows // (n_splits + 1). `gap` rows before each are left
    out, and `max_train_size` keeps only the latest training rows.
    """

    def __init__(
        self,
        n_splits: int = 5,
        *,
        max_train_size: int | None = None,
        test_size: int | None = None,
        gap: int = 0,
    ) -> None:
        self.n_splits = check_count("n_splits", n_splits, at_least=2)
        self.max_train_size = (
            None if max_train_size is None else check_count("max_train_size", max_train_size)
        )
        self.test_size = None if test_size is None else check_count("test_size", test_size)
        self.gap = check_count("gap", gap, at_least=0)

    def _splits(self, n_rows: int, y: Data, groups: Data) -> Iterator[Split]:
        size = self.test_size or max(1, n_rows // (self.n_splits + 1))
        first = n_rows - self.n_splits * size
        if first - self.gap < 1:
            raise ValueError(
                f"{n_rows} rows leave none to train on before {self.n_splits} tests of "
                f"{counted(size, 'row')} and a gap of {self.gap}. Use fewer splits, or smaller tests."
            )
        for start in range(first, n_rows, size):
            yield (
                np.arange(start - self.gap)[-(self.max_train_size or n_rows) :],
                np.arange(start, start + size),
            )


class LeaveOneOut(_Splitter):
    """Test on each single row in turn, and train on all the others."""

    def get_n_splits(self, X: Data = None, y: Data = None, groups: Data = None) -> int:
        """Return the number of splits, which is the number of rows."""
        return len(as_rows(X))

    def _splits(self, n_rows: int, y: Data, groups: Data) -> Iterator[Split]:
        return KFold(max(n_rows, 2))._splits(n_rows, y, groups)


class ShuffleSplit(_Splitter):
    """Draw `n_splits` independent hold-outs, seeded by `random_state`.

    `test_size` and `train_size` are shares or counts of rows; by default a tenth is tested.
    """

    def __init__(
        self,
        n_splits: int = 10,
        *,
        test_size: float | None = None,
        train_size: float | None = None,
        random_state: Seed = None,
    ) -> None:
        self.n_splits = check_count("n_splits", n_splits)
        self.test_size = test_size
        self.train_size = train_size
        self.random_state = random_state

    def _splits(self, n_rows: int, y: Data, groups: Data) -> Iterator[Split]:
        random = random_generator(self.random_state)
        return (self._draw(n_rows, y, groups, random) for _ in range(self.n_splits))

    def _draw(self, n_rows: int, y: Data, groups: Data, random: np.random.Generator) -> Split:
        return random_split(n_rows, *split_sizes(n_rows, self.train_size, self.test_size, 0.1), random)


class StratifiedShuffleSplit(ShuffleSplit):
    """Draw hold-outs as `ShuffleSplit` does, each keeping the shares of the classes in y."""

    def _draw(self, n_rows: int, y: Data, groups: Data, random: np.random.Generator) -> Split:
        sizes = split_sizes(n_rows, self.train_size, self.test_size, 0.1)
        return stratified_split(as_labels(y, n_rows), *sizes, random)


class GroupShuffleSplit(ShuffleSplit):
    """Draw `n_splits` hold-outs of whole `groups`, seeded by `random_state`.

    `test_size` and `train_size` are shares or counts of groups; by default a fifth is tested.
    """

    def __init__(
        self,
        n_splits: int = 5,
        *,
        test_size: float | None = None,
        train_size: float | None = None,
        random_state: Seed = None,
    ) -> None:
        super().__init__(n_splits, test_size=test_size, train_size=train_size, random_state=random_state)

    def _draw(self, n_rows: int, y: Data, groups: Data, random: np.random.Generator) -> Split:
        return grouped_split(group_codes(groups, n_rows), self.train_size, self.test_size, 0.2, random)


def splits_for(cv: Any, estimator: BaseEstimator, X: Data, y: Data, groups: Data = None) -> list[Split]:
    """Read a `cv` setting: a number of folds (None for 5), a splitter, or (training, test) pairs.

    A number means folds that keep `groups` whole, if given; else stratified folds for a classifier.
    """
    if cv is None or isinstance(cv, Integral):
        stratified = estimator_type(estimator) == "classifier"
        kind = GroupKFold if groups is not None else StratifiedKFold if stratified else KFold
        cv = kind(5 if cv is None else check_count("cv", cv, at_least=2))
    if isinstance(cv, str) or not (hasattr(cv, "split") or isinstance(cv, Iterable)):
        raise ValueError(f"cv must be a number of folds, a splitter or (train, test) pairs, but is {cv!r}.")
    n_rows = len(as_rows(X))
    pairs = cv.split(X, y, groups) if hasattr(cv, "split") else cv
    splits = [(_positions(train, n_rows), _positions(test, n_rows)) for train, test in pairs]
    if not splits:
        raise ValueError("cv gave no splits. A generator can be used only once: pass a list or a splitter.")
    return splits


def _positions(rows: Data, n_rows: int) -> Indices:
    try:
        positions: Indices = np.arange(n_rows)[np.asarray(rows)]
    except IndexError:
        raise ValueError(f"Each part of a split in cv must hold positions among the {n_rows} rows.") from None
    return positions
