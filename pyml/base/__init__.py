"""The contract that every estimator keeps.

A constructor only stores its settings. All learning happens in one generator, `_fit_steps`, which checks
the settings and the data, yields a `Step` now and then, and leaves what it learned in attributes whose
names end in an underscore. `fit` runs that generator to its end; the workspace pauses it.
"""

from pyml.base._estimator import BaseEstimator, clone
from pyml.base._estimator import WeightedFitMixin as WeightedFitMixin
from pyml.base._estimator import fitting as fitting
from pyml.base._estimator import is_estimator as is_estimator
from pyml.base._predictors import ClassifierMixin, ClusterMixin, RegressorMixin
from pyml.base._predictors import estimator_type as estimator_type
from pyml.base._predictors import predicting as predicting
from pyml.base._transformer import TransformerMixin

__all__ = ["BaseEstimator", "ClassifierMixin", "ClusterMixin", "RegressorMixin", "TransformerMixin", "clone"]
