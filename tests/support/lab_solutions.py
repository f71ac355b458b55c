"""Each lab solved differently from the textbook: with loops and lists, and the other choice in ties."""

TREE = {
    "gini": "return [1 - sum(share * share for share in row) for row in p]",
    "best_split": """\
best, least = None, np.inf
for feature in range(X.shape[1]):
    values = np.unique(X[:, feature])
    for threshold in (values[:-1] + values[1:]) / 2:
        yes = X[:, feature] <= threshold
        if yes.sum() < leaf or (~yes).sum() < leaf:
            continue
        n_L, n_R = w[yes].sum(), w[~yes].sum()
        G_L, G_R = impurity(np.array([w[yes] @ Y[yes] / n_L, w[~yes] @ Y[~yes] / n_R]))
        G = (n_L * G_L + n_R * G_R) / w.sum()
        if G <= least:
            best, least = [feature, threshold], G
return best""",
    "grow": """\
node = {"height": 0, "rows": len(X), "value": list(w @ Y / w.sum())}
if depth == 0 or max(node["value"]) > 1 - 1e-12 or not (question := split(X, Y, w)):
    return node
feature, threshold = question
yes = X[:, feature] <= threshold
left, right = (grow(X[side], Y[side], w[side], depth - 1, split) for side in (yes, ~yes))
node.update(feature=feature, threshold=threshold, left=left, right=right)
node["height"] = 1 + max(left["height"], right["height"])
return node""",
}

OTHER_SOLUTIONS = {
    "tree": TREE,
    "gradient-descent": {
        "squared_loss": "return sum((a - b) ** 2 for a, b in zip(y, y_hat)) / (2 * len(y))",
        "gradient": "return [np.mean((y_hat - y) * column) for column in X.T]",
        "descend": "return [b - eta * s for b, s in zip(beta, slope)]",
    },
    "logistic": {
        "sigmoid": "return (1 + np.tanh(z / 2)) / 2",
        "softmax": "return [[1 / np.exp(row - score).sum() for score in row] for row in z]",
        "log_loss": """\
p = np.clip(p, 1e-15, 1 - 1e-15)
if Y.shape[1] == 1:
    return -np.mean(Y * np.log(p) + (1 - Y) * np.log(1 - p))
return -np.sum(Y * np.log(p)) / len(Y)""",
        "gradient": "return np.mean([np.outer(x, error) for x, error in zip(X, p - Y)], axis=0)",
    },
    "knn": {
        "euclidean": "return [np.linalg.norm(B - a, axis=1) for a in A]",
        "nearest": "return [np.lexsort([-np.arange(len(row)), row])[:k].tolist() for row in distances]",
        "vote": "return [np.bincount(row, w, len(classes)) / sum(w) for row, w in zip(labels, weights)]",
    },
    "adaboost": {
        "weighted_error": "return np.average(wrong, weights=w)",
        "vote_weight": "import math\nreturn math.log(math.sqrt((n_classes - 1) * (1 / epsilon - 1)))",
        "reweight": "w[wrong] *= np.exp(2 * alpha)\nw /= w.sum()\nreturn w",
    },
    "kmeans": {
        "nearest_centroid": """\
backwards = np.column_stack([np.linalg.norm(X - centroid, axis=1) for centroid in centroids[::-1]])
return (len(centroids) - 1 - backwards.argmin(axis=1)).tolist()""",
        "move_centroids": """\
return [X[labels == j].mean(axis=0) if j in labels else centroid for j, centroid in enumerate(centroids)]""",
        "sse": "return sum(np.linalg.norm(x - centroids[j]) ** 2 for x, j in zip(X, labels))",
    },
    "pca": {
        "covariance": "return sum(np.outer(x - mean, x - mean) for x in X) / (len(X) - 1)",
        "principal_axes": """\
values, vectors = np.linalg.eig(S)
order = np.argsort(-values.real)
return values[order].astype(complex), [(-1) ** i * vectors[:, i] for i in order]""",
        "project": "return np.column_stack([(X - mean) @ u for u in axes])",
        "reconstruct": "return (mean + np.einsum('ik,kj->ij', Z, axes)).tolist()",
    },
    "backpropagation": {
        "forward": """\
if len(W) == 1:
    return X, X @ W[0] + b[0]
return X, *forward(g(X @ W[0] + b[0]), W[1:], b[1:], g)""",
        "backward": """\
deltas = [delta]
for layer in range(len(W) - 1, 0, -1):
    deltas.insert(0, derivative(a[layer]) * (W[layer] @ deltas[0].T).T)
return [[x.T @ d for x, d in zip(a, deltas)], [sum(d) for d in deltas]]""",
    },
}
