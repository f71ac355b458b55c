"""Record what an independent run of all-MiniLM-L6-v2 gives, for the tests of `SentenceEncoder`.

It uses no code of pyml's: Hugging Face's `tokenizers` cuts the texts, and ONNX Runtime runs the ONNX export
Xenova/all-MiniLM-L6-v2. Run it in an environment of its own:

    pip install huggingface_hub "tokenizers<1" onnxruntime
    python tests/benchmarks/record_sentence_vectors.py
"""

import json
from pathlib import Path

import numpy as np
import onnxruntime
import tokenizers
from huggingface_hub import hf_hub_download

FIXTURE = Path(__file__).parent.parent / "pyml/features/fixtures/sentence_vectors.json"
REPOSITORY = "Xenova/all-MiniLM-L6-v2"
TEXTS = {
    "plain": "The coffee at breakfast was excellent.",
    "same length": "The coffee at breakfast was terrible.",
    "pieces": "An unwatchable, overhyped mockumentary",
    "accents": "Crème BRÛLÉE à İstanbul, Straße, cafe\u0301",
    "cjk": "这部电影很好看。映画はつまらなかった 좋아요",
    "other scripts": "ΟΔΟΣ Отличный фильм مرحبا नमस्ते",
    "punctuation": "It's “so-so”… (3/10)!!! $4.50+tax; a_b@c.org ¿qué? 5€",
    "spaces and controls": " tab\there\r\nnew\u00a0line\u2028zero\u200bwidth\x00nul\ufffd\x0cfeed ",
    "unknown": "good 😀 film😀 " + "x" * 101,
    "empty": "",
    "too long": "The room was small, but the view of the harbour made up for it. " * 30,
}


def reference_model():
    """Return a function from a text to its token numbers and its vector, and the tokenizer."""
    tokenizer = tokenizers.Tokenizer.from_file(hf_hub_download(REPOSITORY, "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.enable_truncation(256)  # max_seq_length in the model's sentence_bert_config.json
    session = onnxruntime.InferenceSession(hf_hub_download(REPOSITORY, "onnx/model.onnx"))

    def encode(text):
        ids = np.array([tokenizer.encode(text).ids])
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        mean = session.run(None, inputs)[0][0].mean(axis=0, dtype=np.float64)
        return ids[0].tolist(), mean / np.linalg.norm(mean)

    return encode, tokenizer


if __name__ == "__main__":
    encode, _ = reference_model()
    versions = f"tokenizers {tokenizers.__version__}, onnxruntime {onnxruntime.__version__}"
    lines = [f'"method": "{Path(__file__).name}, with {REPOSITORY}, {versions}"']
    for name, text in TEXTS.items():
        ids, vector = encode(text)
        case = {"text": text, "ids": ids, "vector": vector.round(5).tolist()}
        lines.append(f'"{name}": {json.dumps(case, separators=(",", ":"))}')
    FIXTURE.write_text("{\n" + ",\n".join(lines) + "\n}\n")
