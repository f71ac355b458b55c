"""Compress handwritten digits."""

import numpy as np
from sklearn.datasets import load_digits
from sklearn.decomposition import PCA

digits = load_digits()
print(digits.images.shape, digits["data"].shape)
pca = PCA(n_components=2, svd_solver="full", random_state=42)
projected = pca.fit_transform(digits.data)
print(projected[:2].round(2), pca.explained_variance_ratio_.round(4))
pca = PCA(0.9).fit(digits.data)
restored = pca.inverse_transform(pca.transform(digits.data))
print(pca.n_components_, f"{np.cumsum(pca.explained_variance_ratio_)[-1]:.4f}")
print(f"Reconstruction error: {np.mean((digits.data - restored) ** 2):.3f}")
