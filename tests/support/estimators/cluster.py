from pyml.cluster import AgglomerativeClustering, KMeans
from pyml.mixture import GaussianMixture

ESTIMATORS = [
    (
        KMeans(n_clusters=2),
        {"check_sample_weight_equivalence_on_dense_data": "the random start depends on the rows' order"},
    ),
    (GaussianMixture(3), {}),
    (GaussianMixture(3, covariance_type="diag"), {}),
    (AgglomerativeClustering(), {}),
    (AgglomerativeClustering(linkage="average"), {}),
    (AgglomerativeClustering(linkage="single"), {}),
]
