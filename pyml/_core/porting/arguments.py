"""The arguments of scikit-learn that pyml's signatures lack, and what happens when one is given.

An argument that cannot change the result is accepted. Any other is accepted only at a value that describes
what pyml does anyway; at another value, the error says what to use instead.
"""

from collections.abc import Collection
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

import numpy as np


@dataclass(frozen=True)
class Rule:
    """The `values` that are accepted (None for all), and the `advice` for any other.

    With `all_alike`, the values are all that scikit-learn has, so only a mistyped one is refused.
    """

    values: tuple[Any, ...] | None = None
    advice: str = ""
    all_alike: bool = False

    def accepts(self, value: Any) -> bool:
        if self.values is None:
            return True
        is_plain = value is None or isinstance(value, type) or np.isscalar(value)
        return is_plain and value in self.values


def _only(*values: Any, advice: str) -> Rule:
    return Rule(values, advice)


def _no_effect(names: str) -> dict[str, Rule]:
    return dict.fromkeys(names.split(), Rule())


def _any_of(*values: Any) -> Rule:
    """For a choice among ways to the same result."""
    return Rule(values, f"Use one of {', '.join(map(repr, values))}, which all give the same result.", True)


def _renamed(name: str) -> Rule:
    return Rule((), f"Use {name} instead.")


_FRESH_FIT = {"warm_start": _only(False, advice="Every fit starts afresh: fit once, with the final size.")}
_UNCONSTRAINED = _only(None, advice="For a monotonic fit to one feature, use IsotonicRegression.")
_ANY_SIGN = {"positive": _only(False, advice="Drop the features whose weights are negative, and refit.")}
_FLOAT_OUTPUT = _only(np.float64, float, "float64", None, advice="The output is float64: call astype on it.")
_NORMALIZE = {"normalize": _only(False, advice="Put a StandardScaler before the model in a Pipeline.")}
_COORDINATES = _no_effect("precompute copy_X random_state") | {"selection": _any_of("cyclic", "random")}
_FINITE = {"force_finite": _only(True, advice="Leave it out, and test for a constant input yourself.")}

# Each row gives classes, functions or methods by name, and rules that they share.
_ROWS: list[tuple[str, dict[str, Rule]]] = [
    ("clone", _no_effect("safe")),
    ("fit predict predict_proba apply", _no_effect("check_input")),
    ("transform inverse_transform", _no_effect("copy")),
    ("fit fit_transform transform", {"raw_documents": Rule((), "Pass the texts by position.")}),
    (
        "fit",
        {
            "sample_weight": _only(None, advice="Repeat rows to weight them, or use another model."),
            "monitor": _only(None, advice="Use n_iter_no_change to stop early."),
        }
        | dict.fromkeys(
            ("X_val", "y_val", "sample_weight_val"), _only(None, advice="Use validation_fraction instead.")
        ),
    ),
    ("predict", {"return_std": _only(False, advice="For intervals, use ConformalRegressor.")}),
    # Linear models and support vector machines
    (
        "LinearRegression",
        _no_effect("copy_X n_jobs")
        | {"tol": _only(1e-6, 0, advice="Only rounding error is cut off. For more, use Ridge.")},
    ),
    (
        "Ridge",
        _no_effect("copy_X max_iter tol random_state")
        | {"solver": _any_of("auto", "svd", "cholesky", "lsqr", "sparse_cg", "sag", "saga", "lbfgs")},
    ),
    (
        "RidgeCV",
        {
            "gcv_mode": _any_of(None, "auto", "svd", "eigen"),
            "store_cv_values": _renamed("store_cv_results"),
        }
        | _no_effect("alpha_per_target"),
    ),
    ("Lasso ElasticNet", _COORDINATES | _no_effect("warm_start")),
    ("LassoCV", _COORDINATES | _no_effect("verbose n_jobs")),
    ("LassoCV lasso_path", {"n_alphas": _only("deprecated", advice="Give the number as alphas.")}),
    (
        "lasso_path",
        _no_effect("precompute Xy copy_X coef_init verbose")
        | {"return_n_iter": _only(False, advice="Fit a Lasso, and read its n_iter_.")},
    ),
    ("LinearRegression Ridge Lasso ElasticNet LassoCV lasso_path", _ANY_SIGN),
    ("LinearRegression Ridge RidgeCV Lasso ElasticNet LassoCV", _NORMALIZE),
    (
        "LogisticRegression",
        _no_effect("dual random_state verbose warm_start n_jobs")
        | {"multi_class": _only("auto", advice="Leave it out: more than two classes always use softmax.")},
    ),
    ("SVC", _no_effect("shrinking verbose random_state")),
    # Gaussian models
    ("GaussianMixture", _no_effect("verbose verbose_interval") | _FRESH_FIT),
    (
        "LinearDiscriminantAnalysis QuadraticDiscriminantAnalysis",
        {"covariance_estimator": _only(None, advice="Use shrinkage='auto' instead.")},
    ),
    # Trees and ensembles
    (
        "DecisionTreeClassifier DecisionTreeRegressor",
        {"splitter": _only("best", advice="For randomness in the splits, set max_features.")},
    ),
    (
        "DecisionTreeClassifier DecisionTreeRegressor RandomForestClassifier RandomForestRegressor "
        "GradientBoostingClassifier GradientBoostingRegressor",
        {"min_weight_fraction_leaf": _only(0.0, advice="Use min_samples_leaf instead.")},
    ),
    (
        "DecisionTreeClassifier DecisionTreeRegressor RandomForestClassifier RandomForestRegressor "
        "HistGradientBoostingClassifier HistGradientBoostingRegressor",
        {"monotonic_cst": _UNCONSTRAINED},
    ),
    (
        "RandomForestClassifier RandomForestRegressor BaggingClassifier BaggingRegressor",
        _no_effect("n_jobs verbose") | _FRESH_FIT,
    ),
    (
        "BaggingClassifier BaggingRegressor AdaBoostClassifier AdaBoostRegressor CalibratedClassifierCV "
        "SelfTrainingClassifier",
        {"base_estimator": _renamed("estimator")},
    ),
    ("AdaBoostClassifier", {"algorithm": _only("SAMME", advice="Leave it out: the algorithm is SAMME.")}),
    (
        "GradientBoostingClassifier GradientBoostingRegressor",
        _no_effect("verbose")
        | _FRESH_FIT
        | {
            "criterion": _any_of("deprecated", "friedman_mse", "squared_error"),
            "init": _only(None, advice="Boosting starts from the best constant. Try StackingRegressor."),
        },
    ),
    # These two matter only to losses that are refused.
    ("GradientBoostingRegressor", _no_effect("alpha")),
    ("HistGradientBoostingRegressor", _no_effect("quantile")),
    (
        "HistGradientBoostingClassifier HistGradientBoostingRegressor",
        _FRESH_FIT | {"interaction_cst": _only(None, advice="Limit interactions with max_depth.")},
    ),
    ("StackingClassifier StackingRegressor VotingClassifier VotingRegressor", _no_effect("n_jobs verbose")),
    # Other models
    (
        "KNeighborsClassifier KNeighborsRegressor LocalOutlierFactor NearestNeighbors",
        _no_effect("leaf_size n_jobs") | {"algorithm": _any_of("auto", "ball_tree", "kd_tree", "brute")},
    ),
    ("NearestNeighbors", _no_effect("radius")),
    (
        "MLPClassifier MLPRegressor",
        _no_effect("verbose power_t max_fun")
        | _FRESH_FIT
        | {
            "learning_rate": _only("constant", advice="Use solver='adam', which adapts its own steps."),
            "nesterovs_momentum": _only(True, advice="Leave it out, or set momentum=0 for plain steps."),
        },
    ),
    (
        "MLPRegressor",
        {"loss": _only("squared_error", advice="For counts, fit their log with TransformedTargetRegressor.")},
    ),
    ("SelfTrainingClassifier", _no_effect("verbose")),
    ("KMeans", _no_effect("verbose copy_x") | {"algorithm": _any_of("lloyd", "elkan")}),
    (
        "AgglomerativeClustering",
        _no_effect("memory compute_full_tree compute_distances")
        | {
            "connectivity": _only(None, advice="To follow connected shapes, use linkage='single' or DBSCAN."),
            "affinity": _renamed("metric"),
        },
    ),
    (
        "PCA",
        _no_effect("copy tol iterated_power n_oversamples power_iteration_normalizer random_state")
        | {"svd_solver": _any_of("auto", "full", "covariance_eigh", "arpack", "randomized")},
    ),
    # Preprocessing
    ("StandardScaler MinMaxScaler RobustScaler Normalizer SimpleImputer", _no_effect("copy")),
    ("PolynomialFeatures", _no_effect("order")),
    ("FunctionTransformer", _no_effect("accept_sparse")),
    ("OneHotEncoder OrdinalEncoder KBinsDiscretizer TfidfVectorizer", {"dtype": _FLOAT_OUTPUT}),
    (
        "OneHotEncoder",
        {
            "sparse": _only(False, advice="The output is always dense. Leave it out."),
            "feature_name_combiner": _only("concat", advice="Rename what get_feature_names_out returns."),
        },
    ),
    ("OrdinalEncoder", {"min_frequency": _only(None, advice="Use max_categories instead.")}),
    (
        "KBinsDiscretizer",
        _no_effect("random_state")
        | {
            "subsample": _only(200_000, None, advice="All rows are used. Fit on a sample of your own."),
            "quantile_method": _only("averaged_inverted_cdf", advice="Leave it out, or use numpy.digitize."),
        },
    ),
    (
        "CountVectorizer",
        {"dtype": _only(np.int64, int, np.float64, float, advice="Call astype on the output.")},
    ),
    (
        "CountVectorizer TfidfVectorizer",
        {
            "input": _only("content", advice="Read the files first, and pass their texts."),
            "encoding": _only("utf-8", advice="Decode the bytes first, and pass strings."),
            "decode_error": _only("strict", advice="Decode the bytes first, and pass strings."),
            "preprocessor": _only(None, advice="Apply the function to the texts first."),
            "tokenizer": _only(None, advice="Use token_pattern, or join your own tokens with spaces."),
            "analyzer": _only("word", advice="For characters, use token_pattern='.' with ngram_range."),
        },
    ),
    (
        "f_regression",
        _FINITE | {"center": _only(True, advice="Leave it out: the test includes an intercept.")},
    ),
    ("mutual_info_classif mutual_info_regression", _no_effect("copy n_jobs")),
    # Composition and model selection
    (
        "Pipeline make_pipeline",
        _no_effect("memory verbose")
        | {"transform_input": _only(None, advice="Transform those arguments yourself, with pipeline[:-1].")},
    ),
    ("ColumnTransformer make_column_transformer", _no_effect("sparse_threshold n_jobs verbose")),
    (
        "ColumnTransformer",
        {"transformer_weights": _only(None, advice="Scale that part's output with a FunctionTransformer.")},
    ),
    (
        "GridSearchCV RandomizedSearchCV cross_val_predict cross_val_score cross_validate learning_curve "
        "validation_curve",
        _no_effect("verbose pre_dispatch"),
    ),
    ("cross_val_predict cross_val_score cross_validate", {"fit_params": _renamed("params")}),
    (
        "learning_curve",
        {
            "exploit_incremental_learning": _only(False, advice="Leave it out: each size is fitted afresh."),
            "return_times": _only(False, advice="For times, use cross_validate."),
        },
    ),
    (
        "partial_dependence",
        {
            "method": _only("auto", "brute", advice="Use method='brute', which works for every model."),
            "feature_names": _only(None, advice="Give features by position, or pass a data frame as X."),
        },
    ),
    # Metrics
    (
        "explained_variance_score mean_absolute_error mean_squared_error median_absolute_error r2_score "
        "root_mean_squared_error mean_absolute_percentage_error",
        {"multioutput": _only("uniform_average", advice="Score one target column at a time.")},
    ),
    ("explained_variance_score r2_score", _FINITE),
    ("mean_squared_error", {"squared": _only(True, advice="Use root_mean_squared_error instead.")}),
    ("median_absolute_error", {"sample_weight": _only(None, advice="Use mean_absolute_error for weights.")}),
    ("brier_score_loss", {"scale_by_half": _only("auto", advice="Halve or double the result yourself.")}),
    ("log_loss", {"y_pred": _renamed("y_proba")}),
    ("roc_auc_score", {"max_fpr": _only(None, 1, advice="Apply auc to a part of roc_curve.")}),
    (
        "precision_recall_curve",
        {"drop_intermediate": _only(False, advice="Leave it out: all points are kept.")},
    ),
    ("precision_recall_fscore_support", _no_effect("warn_for")),
    ("mutual_info_score", {"contingency": _only(None, advice="Pass the two arrays of labels.")}),
    ("euclidean_distances", _no_effect("X_norm_squared Y_norm_squared")),
    ("cosine_similarity linear_kernel", _no_effect("dense_output")),
    (
        "pairwise_distances",
        _no_effect("n_jobs") | {"ensure_all_finite": _only(True, advice="Use SimpleImputer first.")},
    ),
    (
        "pairwise_kernels",
        _no_effect("n_jobs")
        | {"filter_params": _only(False, advice="Pass only the kernel's own arguments.")},
    ),
    # Data
    (
        "make_classification",
        {
            "hypercube": _only(True, advice="To place the clusters yourself, use make_blobs."),
            "return_X_y": _only(True, advice="Leave it out, and unpack X and y."),
        },
    ),
    (
        "make_regression",
        _no_effect("tail_strength")
        | {
            "n_targets": _only(1, advice="Generate one target at a time."),
            "effective_rank": _only(None, advice="For correlated features, multiply X by a matrix."),
        },
    ),
]


def rules_of(owner: str) -> dict[str, Rule]:
    """Return the rules of a class, function or method, by argument."""
    return {name: rule for owners, rules in _ROWS if owner in owners.split() for name, rule in rules.items()}


def refusal(title: str, rules: dict[str, Rule], name: str, value: Any, own: Collection[str]) -> str | None:
    """Say why `title`, whose signature has the arguments `own`, cannot take this one; None if it can."""
    if name not in rules:
        nearest = "".join(f" Did you mean {near!r}?" for near in get_close_matches(name, [*own, *rules], 1))
        return f"{title} has no argument {name!r}.{nearest} Its arguments are: {', '.join(own) or 'none'}."
    if rules[name].accepts(value):
        return None
    return f"pyml's {title} does not support {name}={repr(value)[:60]}. {rules[name].advice}"
