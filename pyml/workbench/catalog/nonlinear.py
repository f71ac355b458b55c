"""Single models that can follow a curved pattern."""

from pyml.workbench.catalog.common import (
    CLASS_WEIGHT,
    EARLY_STOPPING,
    LEAF_SIZE,
    PRUNING,
    depth,
    passes,
    penalty,
)
from pyml.workbench.catalog.controls import CLASSIFICATION, Choice, Slider, by_ratio, evenly, options
from pyml.workbench.catalog.data import BINS, CATEGORIES, MISSING, TEXT, WORDS
from pyml.workbench.catalog.entry import Entry, both

ENTRIES = (
    Entry(
        "knn",
        "Nearest neighbours",
        "Looks up the k most similar training examples, and lets them vote.",
        both("neighbors.KNeighbors"),
        (
            Slider(
                "n_neighbors",
                "Neighbours k",
                "More neighbours make the prediction smoother; one memorises the data.",
                "5",
                (*evenly(1, 15), "20", "25", "30", "40", "50", "70", "100", "150", "200"),
            ),
            Choice(
                "weights",
                "Votes",
                "By distance, nearer neighbours have more weight.",
                "uniform",
                options(uniform="Equal", distance="By distance"),
            ),
            Choice(
                "metric",
                "Distance",
                "Decides which examples count as near.",
                "euclidean",
                tuple(
                    (name, name.title())
                    for name in ("euclidean", "manhattan", "cosine", "mahalanobis", "hamming", "jaccard")
                ),
            ),
        ),
        scale_matters=True,
        comfortable_rows=20_000,
    ),
    Entry(
        "naive_bayes",
        "Naive Bayes",
        "In each class, fits a normal distribution to each numeric feature and counts each category. Then "
        "it multiplies them.",
        {"classification": "naive_bayes.MixedNB"},
        (
            Slider(
                "var_smoothing",
                "Smoothing",
                "Adds this share of the largest variance to every variance.",
                "1e-09",
                ("1e-09", "1e-06", *by_ratio(0.001, 10)),
            ),
            CATEGORIES,
            Slider(
                "alpha",
                "Added count α",
                "Added to every count, so that a level which a class never had is still possible.",
                "1",
                ("0", *by_ratio(0.01, 100)),
                needs="categories",
            ),
        ),
        plain_class="naive_bayes.GaussianNB",
    ),
    Entry(
        "multinomial_nb",
        "Multinomial naive Bayes",
        "Counts how often each word or category occurs in each class. Made for text.",
        {"classification": "naive_bayes.MultinomialNB"},
        (
            Slider(
                "alpha",
                "Smoothing α",
                "Adds this to every count, so that a rare word is weaker evidence.",
                "1",
                by_ratio(0.01, 100),
            ),
            BINS,
        ),
        fixed={TEXT.key: "counts", WORDS.key: "auto"},
        takes_counts=True,
    ),
    Entry(
        "qda",
        "Quadratic discriminant analysis",
        "Fits a normal distribution to each class, each with its own covariance.",
        {"classification": "discriminant_analysis.QuadraticDiscriminantAnalysis"},
        (
            Slider(
                "reg_param",
                "Regularisation",
                "Moves each covariance towards a sphere of variance 1, so that no variance is zero.",
                "0.01",
                ("0", *by_ratio(0.0001, 1)),
            ),
        ),
        scale_matters=True,
        drops_first_level=True,
        fits_covariances=True,
    ),
    Entry(
        "tree",
        "Decision tree",
        "Asks yes-or-no questions, each the one that lowers the impurity most.",
        both("tree.DecisionTree"),
        (
            depth("4"),
            LEAF_SIZE,
            Slider(
                "max_leaf_nodes",
                "Maximum leaves",
                "With a limit, the most useful splits are made first.",
                "none",
                (*by_ratio(2, 200, whole=True), "none"),
            ),
            *PRUNING,
            Choice(
                "criterion",
                "Impurity",
                "Two measures of how mixed a node is; they seldom disagree.",
                "gini",
                options(gini="Gini", entropy="Entropy"),
                tasks=CLASSIFICATION,
            ),
            CLASS_WEIGHT,
            MISSING,
        ),
    ),
    Entry(
        "id3",
        "ID3",
        "A tree with a branch for each category, grown by information gain.",
        {"classification": "tree.ID3Classifier"},
        (depth("none"), BINS),
        takes_categories=True,
    ),
    Entry(
        "svm",
        "Support vector machine",
        "The decision boundary with the widest margin. It depends only on the support vectors.",
        {"classification": "svm.SVC"},
        (
            Slider(
                "C",
                "Cost C",
                "A larger C allows fewer points inside the margin; ∞ allows none.",
                "1",
                (*by_ratio(0.01, 10_000), "inf"),
            ),
            Choice(
                "kernel",
                "Kernel",
                "Decides which shapes the decision boundary can take.",
                "rbf",
                options(linear="Linear", poly="Polynomial", rbf="RBF"),
            ),
            Slider(
                "gamma",
                "Gamma γ",
                "With a larger γ each example affects a smaller region, so the decision boundary is less "
                "smooth.",
                "scale",
                ("scale", *by_ratio(0.01, 100)),
                when={"kernel": ("rbf", "poly")},
            ),
            Slider(
                "degree",
                "Degree",
                "A higher degree allows more complex curves.",
                "3",
                evenly(1, 6),
                when={"kernel": ("poly",)},
            ),
            CLASS_WEIGHT,
        ),
        fixed={"coef0": "1"},
        scale_matters=True,
        comfortable_rows=10_000,
    ),
    Entry(
        "mlp",
        "Neural network",
        "Layers of small linear models, with a non-linear activation function between them.",
        both("neural_network.MLP"),
        (
            Choice(
                "hidden_layer_sizes",
                "Hidden layers",
                "More units and layers can fit more complex shapes.",
                "8,8",
                tuple(
                    (sizes, f"{sizes.replace(',', ' → ')} {'unit' if sizes == '1' else 'units'}")
                    for sizes in ("1", "2", "4", "8", "32", "4,4", "8,8", "16,16", "8,8,8")
                ),
            ),
            Choice(
                "activation",
                "Activation",
                "ReLU joins straight pieces; tanh and the sigmoid curve smoothly.",
                "tanh",
                options(relu="ReLU", tanh="Tanh", logistic="Sigmoid"),
            ),
            Slider(
                "learning_rate_init",
                "Learning rate",
                "A larger rate learns faster; too large a rate makes the loss grow.",
                "0.03",
                by_ratio(0.0001, 1),
            ),
            passes("700"),
            penalty("0.0001", "A larger penalty keeps the weights small and the shape smooth.", most=10),
            EARLY_STOPPING,
        ),
        scale_matters=True,
    ),
)
