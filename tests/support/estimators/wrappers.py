import numpy as np

from pyml.calibration import CalibratedClassifierCV
from pyml.compose import TransformedTargetRegressor
from pyml.linear_model import LogisticRegression, Ridge
from pyml.model_selection import ConformalRegressor, FixedThresholdClassifier, TunedThresholdClassifierCV
from pyml.naive_bayes import BernoulliNB, CategoricalNB, GaussianNB, MultinomialNB
from pyml.preprocessing import FunctionTransformer, StandardScaler
from tests.support.estimators.porting import TAKES_A_COLUMN

ESTIMATORS = [
    (CalibratedClassifierCV(LogisticRegression(), cv=2), {}),
    (FixedThresholdClassifier(LogisticRegression()), {}),
    (
        TunedThresholdClassifierCV(LogisticRegression(), thresholds=10, cv=2),
        {"check_classifiers_train": "The tuned threshold is not 0.5, as the check assumes."},
    ),
    (ConformalRegressor(Ridge(), coverage=0.8, cv=2), {}),
    (TransformedTargetRegressor(Ridge(), transformer=StandardScaler()), TAKES_A_COLUMN),
    (FunctionTransformer(np.arcsinh, np.sinh, validate=True), {}),
    (MultinomialNB(), {}),
    (BernoulliNB(), {}),
    (CategoricalNB(), {}),
    (GaussianNB(), {}),
]
