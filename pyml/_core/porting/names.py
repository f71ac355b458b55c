"""What to say about a module, class, function, method or attribute that pyml lacks."""

import pkgutil
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from importlib import import_module
from types import ModuleType
from typing import Any

_NO_PLOTS = "pyml draws no plots."
# Names of scikit-learn, and the nearest thing here.
ALTERNATIVES = {
    # Modules
    "covariance": "For outliers, use pyml.neighbors.LocalOutlierFactor.",
    "cross_decomposition": "Put pyml.decomposition.PCA before a linear model in a pipeline.",
    "experimental": "Remove this import: nothing needs to be enabled.",
    "externals": "To keep a model, use pyml.save and pyml.load.",
    "gaussian_process": "For predictions with intervals, use pyml.model_selection.ConformalRegressor.",
    "kernel_approximation kernel_ridge": "Use pyml.svm.SVC, or pyml.preprocessing.PolynomialFeatures.",
    "manifold random_projection": "To project rows onto fewer dimensions, use pyml.decomposition.PCA.",
    "multiclass": "Every classifier, such as pyml.svm.SVC, handles more than two classes by itself.",
    "multioutput": "Fit one model to each target column; pyml.base.clone copies a model.",
    "utils": "Check arrays with numpy.asarray, and shuffle or resample with numpy.random.default_rng.",
    "cross_validation grid_search": "Use pyml.model_selection.",
    "set_config config_context get_config": "For data frames, call set_output(transform='pandas') on a step.",
    # Models
    "LinearSVC NuSVC": "Use pyml.svm.SVC, with kernel='linear' for a linear boundary.",
    "SVR LinearSVR NuSVR": "Use pyml.linear_model.Ridge, or pyml.neighbors.KNeighborsRegressor for curves.",
    "OneClassSVM IsolationForest": "For outliers, use pyml.neighbors.LocalOutlierFactor.",
    "SGDClassifier Perceptron": "Use pyml.linear_model.GradientDescentClassifier.",
    "SGDRegressor": "Use pyml.linear_model.GradientDescentRegressor.",
    "RidgeClassifier RidgeClassifierCV": "Use pyml.linear_model.LogisticRegression.",
    "LogisticRegressionCV ElasticNetCV": "Tune the plain model with pyml.model_selection.GridSearchCV.",
    "BayesianRidge ARDRegression": "Use pyml.linear_model.RidgeCV.",
    "Lars LassoLars LassoLarsCV LassoLarsIC": "Use pyml.linear_model.LassoCV.",
    "HuberRegressor RANSACRegressor TheilSenRegressor QuantileRegressor": (
        "For a fit that resists outliers, use pyml.ensemble.GradientBoostingRegressor(loss='absolute_error')."
    ),
    "PoissonRegressor GammaRegressor TweedieRegressor": "Use pyml.compose.TransformedTargetRegressor.",
    "ExtraTreesClassifier ExtraTreeClassifier": "Use pyml.ensemble.RandomForestClassifier.",
    "ExtraTreesRegressor ExtraTreeRegressor": "Use pyml.ensemble.RandomForestRegressor.",
    "ComplementNB": "Use pyml.naive_bayes.MultinomialNB.",
    "RadiusNeighborsClassifier NearestCentroid": "Use pyml.neighbors.KNeighborsClassifier.",
    "KDTree BallTree radius_neighbors kneighbors_graph": "Use kneighbors of pyml.neighbors.NearestNeighbors.",
    "MiniBatchKMeans BisectingKMeans Birch AffinityPropagation": "Use pyml.cluster.KMeans.",
    "HDBSCAN OPTICS MeanShift SpectralClustering": "For clusters of any shape, use pyml.cluster.DBSCAN.",
    "TruncatedSVD": "Use pyml.decomposition.PCA(center=False).",
    "KernelPCA IncrementalPCA SparsePCA NMF FastICA FactorAnalysis": "Use pyml.decomposition.PCA.",
    "LabelPropagation LabelSpreading": "Use pyml.semi_supervised.SelfTrainingClassifier.",
    # Preprocessing and model selection
    "KNNImputer IterativeImputer Imputer MissingIndicator": "Use pyml.impute.SimpleImputer.",
    "LabelBinarizer MultiLabelBinarizer label_binarize TargetEncoder DictVectorizer": (
        "Use pyml.preprocessing.OneHotEncoder."
    ),
    "MaxAbsScaler minmax_scale": "Use pyml.preprocessing.MinMaxScaler.",
    "scale": "Use pyml.preprocessing.StandardScaler.",
    "normalize": "Use pyml.preprocessing.Normalizer.",
    "PowerTransformer QuantileTransformer": "Use pyml.preprocessing.FunctionTransformer with numpy.log1p.",
    "Binarizer": "Use pyml.preprocessing.KBinsDiscretizer.",
    "SplineTransformer": "Use pyml.preprocessing.PolynomialFeatures.",
    "TfidfTransformer HashingVectorizer": "Use pyml.feature_extraction.text.TfidfVectorizer on the texts.",
    "FeatureUnion make_union": "Use pyml.compose.ColumnTransformer, whose parts may share columns.",
    "RFE RFECV SelectFromModel SelectPercentile SequentialFeatureSelector VarianceThreshold": (
        "Use pyml.feature_selection.SelectKBest, or the non-zero weights of pyml.linear_model.LassoCV."
    ),
    "HalvingGridSearchCV HalvingRandomSearchCV": "Use pyml.model_selection.RandomizedSearchCV.",
    "StratifiedGroupKFold LeaveOneGroupOut": "Use pyml.model_selection.GroupKFold.",
    # Data and plots
    "load_diabetes load_boston fetch_california_housing": (
        "For regression, use pyml.datasets.load_table('auto_mpg') or pyml.datasets.make_regression."
    ),
    "fetch_openml fetch_20newsgroups load_files": "pyml downloads nothing. Read a file with pyml.read_table.",
    "plot_tree export_graphviz": f"{_NO_PLOTS} Print the tree with pyml.tree.export_text.",
    "ConfusionMatrixDisplay plot_confusion_matrix": f"{_NO_PLOTS} Plot pyml.metrics.confusion_matrix.",
    "RocCurveDisplay plot_roc_curve": f"{_NO_PLOTS} Plot pyml.metrics.roc_curve.",
    "PrecisionRecallDisplay": f"{_NO_PLOTS} Plot pyml.metrics.precision_recall_curve.",
    "PartialDependenceDisplay": f"{_NO_PLOTS} Plot pyml.inspection.partial_dependence.",
    "CalibrationDisplay": f"{_NO_PLOTS} Plot pyml.calibration.calibration_curve.",
    "LearningCurveDisplay": f"{_NO_PLOTS} Plot pyml.model_selection.learning_curve.",
    "ValidationCurveDisplay": f"{_NO_PLOTS} Plot pyml.model_selection.validation_curve.",
    "DecisionBoundaryDisplay": f"{_NO_PLOTS} Call predict on a grid from numpy.meshgrid, and plot that.",
    "davies_bouldin_score calinski_harabasz_score": "Use pyml.metrics.silhouette_score.",
    "homogeneity_score completeness_score v_measure_score": "Use pyml.metrics.adjusted_rand_score.",
    # Methods and attributes
    "partial_fit": "Call fit with all the rows.",
    "predict_log_proba": "Take numpy.log of predict_proba.",
    "decision_path": "The method apply gives each row's leaf, and pyml.tree.export_text the rules.",
    "get_feature_names": "Use get_feature_names_out.",
    "feature_importances_": "For any model, use pyml.inspection.permutation_importance.",
}
_ADVICE = {name: advice for names, advice in ALTERNATIVES.items() for name in names.split()}
_NOT_LIBRARY = ("cli", "textbook", "workbench")
_MOST_LISTED = 25


def about_module(name: str) -> str:
    """Explain that there is no module of this full name."""
    parent, _, own_name = name.rpartition(".")
    return f"No module named {name!r}. {_advice_in(import_module(parent), own_name)}"


def about_export(module: ModuleType, name: str) -> str:
    """Explain that a module has no such class or function."""
    return f"{module.__name__} has no {name!r}. {_advice_in(module, name)}"


def about_attribute(estimator: Any, name: str) -> str:
    """Explain that an estimator has no such method or attribute."""
    opening = f"{type(estimator).__name__!r} object has no attribute {name!r}."
    if name.endswith("_") and not estimator.__sklearn_is_fitted__():
        return f"{opening} It is not fitted yet. Call fit with training data first."
    # A fitted attribute is compared with fitted attributes, and a method with methods and settings.
    similar = (one for one in dir(estimator) if one[0] != "_" and one.endswith("_") == name.endswith("_"))
    offered = [one for one in similar if hasattr(estimator, one)]
    return f"{opening} {_ADVICE.get(name) or _nearest(name, offered)}"


def _advice_in(module: ModuleType, name: str) -> str:
    for other in _library(import_module("pyml")):
        if name in other.__all__:
            return f"Import it from {other.__name__}."
    return _ADVICE.get(name) or _nearest(name, [*getattr(module, "__all__", ()), *_submodules(module)])


def _nearest(name: str, offered: Iterable[str]) -> str:
    names = sorted(set(offered), key=str.lower)
    if nearest := get_close_matches(name, names, 3, 0.7):
        return f"The nearest that it has: {', '.join(nearest)}."
    if len(names) > _MOST_LISTED:
        return f"The nearest that it has: {', '.join(get_close_matches(name, names, 5, 0))}."
    return f"It has: {', '.join(names) or 'nothing of that kind'}."


def _submodules(module: ModuleType) -> list[str]:
    found = (one.name for one in pkgutil.iter_modules(vars(module).get("__path__", [])))
    return [name for name in found if name[0] != "_" and name not in _NOT_LIBRARY]


def _library(module: ModuleType) -> Iterator[ModuleType]:
    yield module
    for name in _submodules(module):
        yield from _library(import_module(f"{module.__name__}.{name}"))
