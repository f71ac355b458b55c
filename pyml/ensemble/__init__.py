"""Models made of many models."""

from pyml.ensemble._adaboost import AdaBoostClassifier, AdaBoostRegressor
from pyml.ensemble._bagging import BaggingClassifier, BaggingRegressor
from pyml.ensemble._forest import RandomForestClassifier, RandomForestRegressor
from pyml.ensemble._gradient_boosting import GradientBoostingClassifier, GradientBoostingRegressor
from pyml.ensemble._histogram.estimators import HistGradientBoostingClassifier, HistGradientBoostingRegressor
from pyml.ensemble._stacking import StackingClassifier, StackingRegressor
from pyml.ensemble._voting import VotingClassifier, VotingRegressor

__all__ = [
    "AdaBoostClassifier",
    "AdaBoostRegressor",
    "BaggingClassifier",
    "BaggingRegressor",
    "GradientBoostingClassifier",
    "GradientBoostingRegressor",
    "HistGradientBoostingClassifier",
    "HistGradientBoostingRegressor",
    "RandomForestClassifier",
    "RandomForestRegressor",
    "StackingClassifier",
    "StackingRegressor",
    "VotingClassifier",
    "VotingRegressor",
]
