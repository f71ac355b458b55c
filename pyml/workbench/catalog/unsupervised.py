"""Models that need no target."""

from pyml.workbench.catalog.controls import Choice, Slider, Switch, by_ratio, evenly, options
from pyml.workbench.catalog.entry import Entry

_CLUSTERS = Slider(
    "n_clusters",
    "Clusters k",
    "More clusters always lower the SSE, but each is a smaller group.",
    "3",
    evenly(1, 12),
)

ENTRIES = (
    Entry(
        "kmeans",
        "k-means",
        "Assigns each point to its nearest centroid, moves the centroids, and repeats.",
        {"unsupervised": "cluster.KMeans"},
        (
            _CLUSTERS,
            Choice(
                "init",
                "Start",
                "k-means++ puts the first centroids far apart, so it ends in a poor local minimum less "
                "often.",
                "k-means++",
                (("k-means++", "k-means++"), ("random", "Random")),
            ),
            Slider(
                "n_init",
                "Number of starts",
                "Starts this many times, and keeps the best.",
                "1",
                evenly(1, 10),
                when={"init": ("k-means++", "random")},
            ),
        ),
        scale_matters=True,
    ),
    Entry(
        "hierarchical",
        "Hierarchical clustering",
        "Starts with every point alone, and keeps merging the two nearest groups.",
        {"unsupervised": "cluster.AgglomerativeClustering"},
        (
            _CLUSTERS,
            Choice(
                "linkage",
                "Linkage",
                "Single follows chains of points; the others prefer compact groups.",
                "ward",
                options(ward="Ward", average="Average", complete="Complete", single="Single"),
            ),
        ),
        scale_matters=True,
        comfortable_rows=5_000,
    ),
    Entry(
        "dbscan",
        "DBSCAN",
        "Grows clusters through dense regions, and leaves the other points as noise.",
        {"unsupervised": "cluster.DBSCAN"},
        (
            Slider(
                "eps",
                "Radius ε",
                "A larger radius joins clusters, and leaves less noise.",
                "0.5",
                (*evenly(0.05, 1, 0.05), *evenly(1.2, 3, 0.2), *by_ratio(4, 20)),
            ),
            Slider(
                "min_samples",
                "Minimum points",
                "A core point has this many points within ε. A larger number leaves more noise.",
                "5",
                by_ratio(1, 100, whole=True),
            ),
        ),
        scale_matters=True,
        comfortable_rows=10_000,
    ),
    Entry(
        "mixture",
        "Gaussian mixture",
        "Fits k normal distributions, and shares each point among them by probability.",
        {"unsupervised": "mixture.GaussianMixture"},
        (
            Slider(
                "n_components",
                "Components k",
                "More components fit closer; the BIC shows whether the fit improves enough.",
                "3",
                evenly(1, 12),
            ),
            Choice(
                "covariance_type",
                "Covariance",
                "Full allows any ellipse, tied one for all, diagonal no tilt, and spherical only circles.",
                "full",
                options(full="Full", tied="Tied", diag="Diagonal", spherical="Spherical"),
            ),
            Choice(
                "init_params",
                "Start",
                "From k-means, EM needs fewer steps and ends in a poor local maximum less often.",
                "kmeans",
                options(kmeans="k-means", random_from_data="Random"),
            ),
            Slider(
                "n_init",
                "Number of starts",
                "Starts this many times, and keeps the best.",
                "1",
                evenly(1, 10),
            ),
            Slider(
                "reg_covar",
                "Added variance",
                "Added to every variance, so that no component shrinks to a point or a line.",
                "1e-06",
                ("1e-06", *by_ratio(0.0001, 1)),
            ),
        ),
        scale_matters=True,
        fits_covariances=True,
    ),
    Entry(
        "pca",
        "PCA",
        "Finds the directions in which the data has the most variance.",
        {"unsupervised": "decomposition.PCA"},
        (
            Slider(
                "n_components",
                "Components",
                "More components keep more of the variance.",
                "1",
                (*evenly(1, 10), "15", "20", "30", "50", "none"),
            ),
            Switch("center", "Centre first", "Without centring, the first axis points at the mean.", "true"),
        ),
        scale_matters=True,
    ),
    Entry(
        "lof",
        "Local outlier factor",
        "Flags points whose surroundings are sparser than their neighbours' are.",
        {"unsupervised": "neighbors.LocalOutlierFactor"},
        (
            Slider(
                "n_neighbors",
                "Neighbours k",
                "More neighbours judge each point against a wider area.",
                "20",
                by_ratio(1, 100, whole=True),
            ),
            Slider(
                "contamination",
                "Outlier share",
                "Flags this share of the examples; auto flags factors above 1.5.",
                "auto",
                ("auto", *by_ratio(0.01, 0.5)),
            ),
        ),
        fixed={"novelty": "true"},
        scale_matters=True,
        comfortable_rows=10_000,
    ),
)
