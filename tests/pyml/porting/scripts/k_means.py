"""Choose the number of clusters by the elbow and the silhouette."""

import numpy as np
from sklearn.cluster import KMeans
from sklearn.datasets import make_blobs
from sklearn.metrics import adjusted_rand_score, silhouette_score

X, truth = make_blobs(n_samples=200, centers=4, cluster_std=0.6, random_state=0)
for k in range(2, 5):
    kmeans = KMeans(
        n_clusters=k, init="k-means++", n_init=10, max_iter=300, algorithm="lloyd", random_state=0
    )
    labels = kmeans.fit_predict(X)
    print(f"k={k}: inertia {kmeans.inertia_:.1f}, silhouette {silhouette_score(X, labels):.3f}")
print(np.sort(kmeans.cluster_centers_[:, 0]).round(2), adjusted_rand_score(truth, labels))
