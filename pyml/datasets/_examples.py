"""The classic tables that come with the package. data/CREDITS.md says whose they are."""

from collections.abc import Sequence
from pathlib import Path
from typing import TypeAlias

import numpy as np

from pyml._core.bunch import Bunch
from pyml._core.check_params import check_choice, check_count, check_flag
from pyml._core.types import Floats, Indices
from pyml.table import Table

FOLDER = Path(__file__).parent / "data"
TARGETS = {
    "iris": "species",
    "wine": "cultivar",
    "breast_cancer": "diagnosis",
    "digits": "digit",
    "penguins": "species",
    "auto_mpg": "mpg",
    "weather": "play",
}


Loaded: TypeAlias = Bunch | tuple[Floats, Indices]


def load_table(name: str) -> Table:
    """Return iris, wine, breast_cancer, digits, penguins, auto_mpg or weather, with its target column."""
    from pyml.table import read_table  # Not at the top, where generating data would wait for it too.

    check_choice("name", name, TARGETS)
    kinds = {"digit": "category"} if name == "digits" else {}
    return read_table(FOLDER / f"{name}.csv", header=True, kinds=kinds)


def load_iris(*, return_X_y: bool = False, as_frame: bool = False) -> Loaded:
    """Return 4 measurements of 150 flowers of 3 species.

    The result has `data`, `target`, `feature_names`, `target_names` and `DESCR`, or with `return_X_y` is
    (data, target). With `as_frame` those two are pandas objects, and `frame` holds both. The other `load_`
    functions work alike.
    """
    return _chosen_form(_coded("iris", ["setosa", "versicolor", "virginica"]), return_X_y, as_frame)


def load_wine(*, return_X_y: bool = False, as_frame: bool = False) -> Loaded:
    """Return 13 chemical measurements of 178 wines of 3 cultivars."""
    wine = _coded("wine", ["Barolo", "Grignolino", "Barbera"])
    wine.target_names = np.array(["class_0", "class_1", "class_2"])  # as scikit-learn names them
    return _chosen_form(wine, return_X_y, as_frame)


def load_breast_cancer(*, return_X_y: bool = False, as_frame: bool = False) -> Loaded:
    """Return 30 measurements of the cell nuclei of 569 tumours: 0 is malignant, 1 is benign."""
    cancer = _coded("breast_cancer", ["malignant", "benign"])
    cancer.feature_names = np.array(cancer.feature_names)  # scripts index these by a mask
    return _chosen_form(cancer, return_X_y, as_frame)


def load_digits(*, n_class: int = 10, return_X_y: bool = False, as_frame: bool = False) -> Loaded:
    """Return the handwritten digits below `n_class`, of 1,797 in all; `images` has them as 8 x 8 pixels."""
    digits = _coded("digits", "0123456789")
    kept = digits.target < check_count("n_class", n_class)
    digits.update(data=digits.data[kept], target=digits.target[kept], target_names=np.arange(10))
    digits.images = digits.data.reshape(-1, 8, 8)
    return _chosen_form(digits, return_X_y, as_frame)


def _coded(name: str, classes: Sequence[str]) -> Bunch:
    """Split a table into a matrix and each row's position among `classes`."""
    table = load_table(name)
    features = table.drop(TARGETS[name])
    return Bunch(
        data=np.asarray(features),
        target=np.array([classes.index(label) for label in table[TARGETS[name]]], dtype=np.intp),
        feature_names=features.columns,
        target_names=np.array(list(classes)),
        frame=None,
        DESCR=f"The {name} data set: {len(table):,} rows, to predict {TARGETS[name]} ({', '.join(classes)}) "
        f"from {', '.join(features.columns)}.",
    )


def _chosen_form(bunch: Bunch, return_X_y: bool, as_frame: bool) -> Loaded:
    if check_flag("as_frame", as_frame):
        from pyml._core.porting.frames import import_pandas

        pandas = import_pandas("as_frame=True")
        bunch.data = pandas.DataFrame(bunch.data, columns=list(map(str, bunch.feature_names)))
        bunch.target = pandas.Series(bunch.target, name="target")
        bunch.frame = bunch.data.assign(target=bunch.target)
    return (bunch.data, bunch.target) if return_X_y else bunch
