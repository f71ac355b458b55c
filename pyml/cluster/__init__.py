"""Models that group rows without labels."""

from pyml.cluster._agglomerative import AgglomerativeClustering
from pyml.cluster._dbscan import DBSCAN
from pyml.cluster._kmeans import KMeans

__all__ = ["DBSCAN", "AgglomerativeClustering", "KMeans"]
