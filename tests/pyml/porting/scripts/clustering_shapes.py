"""Compare density-based and hierarchical clustering."""

import numpy as np
from sklearn.cluster import DBSCAN, AgglomerativeClustering
from sklearn.datasets import make_moons
from sklearn.metrics import adjusted_rand_score
from sklearn.neighbors import NearestNeighbors
from sklearn.preprocessing import StandardScaler

X, y = make_moons(n_samples=200, noise=0.06, random_state=0)
X = StandardScaler().fit_transform(X)
distances, indices = NearestNeighbors(n_neighbors=5).fit(X).kneighbors(X)
print(f"Knee near {np.percentile(distances[:, -1], 95):.3f}", indices[0])
db = DBSCAN(eps=0.3, min_samples=5, n_jobs=-1).fit(X)
print(
    "Clusters:",
    len(set(db.labels_) - {-1}),
    "Noise:",
    list(db.labels_).count(-1),
    len(db.core_sample_indices_),
)
for linkage in ("ward", "average", "single"):
    model = AgglomerativeClustering(n_clusters=2, metric="euclidean", linkage=linkage, compute_distances=True)
    print(linkage, f"{adjusted_rand_score(y, model.fit_predict(X)):.3f} {model.distances_[-1]:.3f}")
