"""Cross-validation several times over, with the rows shuffled anew each time."""

from collections.abc import Iterator

from pyml._core.check_params import check_count, random_generator
from pyml._core.types import Data, Seed
from pyml.model_selection._holdout import Split
from pyml.model_selection._splitters import KFold, StratifiedKFold, _Folds, _Splitter


class _Repeated(_Splitter):
    _folds: type[_Folds]

    def __init__(self, *, n_splits: int = 5, n_repeats: int = 10, random_state: Seed = None) -> None:
        self.n_splits = check_count("n_splits", n_splits, at_least=2)
        self.n_repeats = check_count("n_repeats", n_repeats)
        self.random_state = random_state

    def get_n_splits(self, X: Data = None, y: Data = None, groups: Data = None) -> int:
        """Return the number of splits: `n_splits` · `n_repeats`."""
        return self.n_splits * self.n_repeats

    def _splits(self, n_rows: int, y: Data, groups: Data) -> Iterator[Split]:
        folds = self._folds(self.n_splits, shuffle=True, random_state=random_generator(self.random_state))
        for _ in range(self.n_repeats):
            yield from folds._splits(n_rows, y, groups)


class RepeatedKFold(_Repeated):
    """A shuffled `KFold` of `n_splits` folds, `n_repeats` times. `random_state` seeds the shuffles."""

    _folds = KFold


class RepeatedStratifiedKFold(_Repeated):
    """A shuffled `StratifiedKFold` of `n_splits` folds, `n_repeats` times, seeded by `random_state`."""

    _folds = StratifiedKFold
