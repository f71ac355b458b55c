from pyml.compose import ColumnTransformer
from pyml.dummy import DummyClassifier, DummyRegressor
from pyml.ensemble import StackingClassifier, StackingRegressor, VotingClassifier, VotingRegressor
from pyml.feature_selection import SelectKBest
from pyml.impute import SimpleImputer
from pyml.linear_model import LinearRegression, LogisticRegression, Ridge
from pyml.model_selection import GridSearchCV
from pyml.pipeline import make_pipeline
from pyml.preprocessing import (
    KBinsDiscretizer,
    LevelAveragingPipeline,
    MinMaxScaler,
    OneHotEncoder,
    OrdinalEncoder,
    PolynomialFeatures,
    StandardScaler,
)
from pyml.semi_supervised import SelfTrainingClassifier

CLASSIFIERS = [("loose", LogisticRegression()), ("tight", LogisticRegression(C=0.1))]
REGRESSORS = [("plain", LinearRegression()), ("ridge", Ridge())]

ESTIMATORS = [
    (StandardScaler(), {}),
    (MinMaxScaler(), {}),
    (PolynomialFeatures(), {}),
    (KBinsDiscretizer(), {}),
    (OneHotEncoder(handle_unknown="ignore"), {}),
    (OrdinalEncoder(handle_unknown="use_encoded_value", unknown_value=-1), {}),
    (SimpleImputer(), {}),
    (SelectKBest(k=1), {}),
    (
        ColumnTransformer([("scale", StandardScaler(), [0])], remainder=MinMaxScaler()),
        {"check_estimators_nan_inf": "It leaves missing values to its parts, and scalers pass them on."},
    ),
    (
        make_pipeline(StandardScaler(), LogisticRegression()),
        {"check_estimators_overwrite_params": "Its steps are fitted in place, as scikit-learn's are."},
    ),
    (
        LevelAveragingPipeline([("scale", StandardScaler()), ("model", LogisticRegression())]),
        {"check_estimators_overwrite_params": "Its steps are fitted in place, as those of a Pipeline are."},
    ),
    (DummyClassifier(), {}),
    (DummyRegressor(), {}),
    (GridSearchCV(LogisticRegression(), {"C": [0.1, 1.0]}, cv=2), {}),
    (GridSearchCV(Ridge(), {"alpha": [0.1, 1.0]}, cv=2), {}),
    (
        VotingClassifier(CLASSIFIERS),
        {"check_transformer_preserve_dtypes": "Hard votes are whole numbers: positions in classes_."},
    ),
    (VotingClassifier(CLASSIFIERS, voting="soft"), {}),
    (VotingRegressor(REGRESSORS), {}),
    (StackingClassifier(CLASSIFIERS, cv=2), {}),
    (StackingRegressor(REGRESSORS, cv=2), {}),
    (
        SelfTrainingClassifier(LogisticRegression()),
        {"check_non_transformer_estimators_n_iter": "The check labels every row, so no round is needed."},
    ),
]
