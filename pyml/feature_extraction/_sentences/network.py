"""The forward pass of a BERT encoder, and the mean of its token vectors.

Each token starts as a learned vector for its piece plus one for its position. Each layer lets every token
take in the others (attention), and then passes it through a small network of its own (feed-forward).
The texts of a batch have equally many tokens, so no padding and no mask is needed. Numbers are float32.
"""

import numpy as np

from pyml._core.steps import Step, Work
from pyml._core.types import Array, Indices
from pyml._math._fast.simd import exp_in_place
from pyml._math.linalg import row_products
from pyml.feature_extraction._sentences.weights import Weights

WIDTH = 384
_LAYERS = 6
_HEADS = 12


def sentence_vectors(ids: Indices, weights: Weights) -> Work[Array]:
    """Return a vector of length 1 for each text: (texts, 384), from the token numbers (texts, tokens)."""
    x = weights.rows("embeddings.word_embeddings.weight", ids)  # (texts, tokens, 384)
    x += weights.rows("embeddings.position_embeddings.weight", np.arange(ids.shape[1]))
    x += weights["embeddings.token_type_embeddings.weight"][0]
    x = _layer_norm(x, weights, "embeddings")
    for index in range(_LAYERS):
        layer = f"encoder.layer.{index}"
        attended = _attention(x, weights, f"{layer}.attention.self")
        x += _linear(attended, weights, f"{layer}.attention.output.dense")
        x = _layer_norm(x, weights, f"{layer}.attention.output")
        yield Step((index + 1 / 3) / _LAYERS)
        hidden = _gelu(_linear(x, weights, f"{layer}.intermediate.dense"))  # (texts, tokens, 1536)
        yield Step((index + 2 / 3) / _LAYERS)
        x += _linear(hidden, weights, f"{layer}.output.dense")
        x = _layer_norm(x, weights, f"{layer}.output")
        yield Step((index + 1) / _LAYERS)
    means = x.mean(axis=1)
    vectors: Array = means / np.linalg.norm(means, axis=1, keepdims=True)
    return vectors


def _attention(x: Array, weights: Weights, name: str) -> Array:
    """softmax(QKᵀ / √32) V for each of 12 heads of 32 numbers: every token is a weighted mean of values."""
    queries, keys, values = (
        _linear(x, weights, f"{name}.{part}").reshape(*x.shape[:2], _HEADS, -1).swapaxes(1, 2)
        for part in ("query", "key", "value")
    )  # Each is (texts, heads, tokens, 32).
    scores = queries @ keys.swapaxes(2, 3) / (WIDTH / _HEADS) ** 0.5  # (texts, heads, tokens, tokens)
    shares = exp_in_place(scores - scores.max(axis=-1, keepdims=True))
    shares /= shares.sum(axis=-1, keepdims=True)
    attended: Array = (shares @ values).swapaxes(1, 2).reshape(x.shape)
    return attended


def _linear(x: Array, weights: Weights, name: str) -> Array:
    """xWᵀ + b for each token. Nearly all the time goes here."""
    products = row_products(x.reshape(-1, x.shape[-1]), weights[f"{name}.weight"])
    outputs: Array = products.reshape(*x.shape[:2], -1) + weights[f"{name}.bias"]
    return outputs


def _layer_norm(x: Array, weights: Weights, name: str) -> Array:
    """Standardise the numbers of each token, then scale and shift them by learned amounts."""
    standard = (x - x.mean(axis=-1, keepdims=True)) / np.sqrt(x.var(axis=-1, keepdims=True) + 1e-12)
    scaled: Array = standard * weights[f"{name}.LayerNorm.weight"] + weights[f"{name}.LayerNorm.bias"]
    return scaled


def _gelu(x: Array) -> Array:
    """x·Φ(x), a smooth ReLU. NumPy lacks Φ, so this is formula 26.2.17 of Abramowitz and Stegun (±1e-7)."""
    t = 1 / (1 + 0.2316419 * np.abs(x))
    series = t * (0.319381530 + t * (-0.356563782 + t * (1.781477937 + t * (-1.821255978 + t * 1.330274429))))
    tail = series * exp_in_place(-x * x / 2) / (2 * np.pi) ** 0.5  # 1 − Φ(|x|)
    activated: Array = np.maximum(x, 0) - np.abs(x) * tail
    return activated
