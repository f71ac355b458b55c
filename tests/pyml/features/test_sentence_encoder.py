"""SentenceEncoder against an independent run of its model; the fixture states its method."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest

import pyml
from pyml.base import clone, fitting
from pyml.feature_extraction._sentences import encoder, weights
from pyml.feature_extraction._sentences.wordpiece import token_ids
from pyml.feature_extraction.text import SentenceEncoder
from pyml.linear_model import LogisticRegression
from pyml.model_selection import cross_val_score
from pyml.pipeline import make_pipeline

RECORDED = json.loads((Path(__file__).parent / "fixtures/sentence_vectors.json").read_bytes())
CASES = {name: case for name, case in RECORDED.items() if name != "method"}
TEXTS = [case["text"] for case in CASES.values()]
VECTORS = np.array([case["vector"] for case in CASES.values()])
WORDS, LIKED = ["great", "awful", "lovely", "terrible", "wonderful", "dreadful"], [1, 0] * 3


@pytest.fixture
def encoded_texts(encoder_folder, monkeypatch):
    """Every text that goes through the network from now on."""
    seen, encoding = [], encoder.encoding
    encoder.memory_of.cache_clear()
    monkeypatch.setattr(encoder, "encoding", lambda texts, own: seen.extend(texts) or encoding(texts, own))
    return seen


def test_the_tokens_are_those_of_the_reference(encoder_folder):
    vocabulary = weights.read_folder(encoder_folder).vocabulary
    assert {name: token_ids(case["text"], vocabulary) for name, case in CASES.items()} == {
        name: case["ids"] for name, case in CASES.items()
    }
    assert len(CASES["too long"]["ids"]) == 256


@pytest.mark.slow
def test_the_original_weights_give_the_reference_vectors(monkeypatch):
    monkeypatch.delenv("PYML_ENCODER", raising=False)
    if not (folder := weights.usual_folder()):
        pytest.skip(f"the hub's files are absent; run {weights.DOWNLOAD_COMMAND}")
    # The fixture has five decimals.
    np.testing.assert_allclose(SentenceEncoder(folder).fit_transform(TEXTS), VECTORS, atol=1e-5)


@pytest.mark.slow
def test_the_sites_copy_gives_nearly_the_reference_vectors(encoder_folder):
    vectors = SentenceEncoder(encoder_folder).fit_transform(iter(TEXTS))
    np.testing.assert_allclose(np.linalg.norm(vectors, axis=1), 1, atol=1e-6)
    assert (vectors * VECTORS).sum(axis=1).min() > 0.995
    assert sum(file.stat().st_size for file in encoder_folder.iterdir()) < 25e6


def test_a_missing_text_is_an_empty_one_and_other_values_are_refused(encoder_folder):
    model = SentenceEncoder()
    empty, *missing = model.transform(["", None, np.nan, " \n"])
    np.testing.assert_allclose(missing, [empty] * 3, atol=1e-6)
    assert model.transform([]).shape == (0, 384)
    for bad, message in (("one text", "in a list"), ([3], "must hold texts"), ([["a", "b"]], "one column")):
        with pytest.raises(ValueError, match=message):
            model.transform(bad)
    with pytest.raises(ValueError, match="folder must be"):
        SentenceEncoder(3).fit(["a"])


def test_folds_and_refits_encode_no_text_twice(encoded_texts):
    model = make_pipeline(SentenceEncoder(), LogisticRegression())
    cross_val_score(model, WORDS * 2, LIKED * 2, cv=3)
    clone(model).fit(WORDS, LIKED).predict(WORDS)
    assert sorted(encoded_texts) == sorted(WORDS)


def test_only_the_least_recently_used_vectors_are_forgotten(encoded_texts, monkeypatch):
    monkeypatch.setattr(encoder, "_MOST_REMEMBERED", 2)
    for texts in (["a", "b"], ["a", "c"], ["a", "b"]):
        SentenceEncoder().transform(texts)
    assert encoded_texts == ["a", "b", "c", "b"]
    assert SentenceEncoder().transform(WORDS).shape == (6, 384)


def test_a_fit_pauses_within_a_text_and_reports_its_progress(encoded_texts):
    progress = [step.progress for step in fitting(SentenceEncoder(), ["one", "and two"])]
    assert progress == sorted(progress)
    assert len(set(progress)) > 12
    assert progress[-1] == 1


def test_a_model_file_names_the_encoder_and_holds_no_weights(encoder_folder, tmp_path):
    model = make_pipeline(SentenceEncoder(encoder_folder), LogisticRegression()).fit(WORDS, LIKED)
    pyml.save(model, path := tmp_path / "model.json")
    assert "https://huggingface.co/sentence-transformers/all-MiniLM-L6-v2" in path.read_text()
    assert path.stat().st_size < 20_000
    assert pyml.load(path).predict(["excellent", "horrible"]).tolist() == [1, 0]


def test_absent_files_are_named_with_where_to_get_them(tmp_path, monkeypatch):
    (tmp_path / "vocab.txt").touch()
    with pytest.raises(FileNotFoundError, match=r"lacks model\.safetensors\. Run .*hf download"):
        SentenceEncoder(tmp_path).fit(["a"])
    monkeypatch.delenv("PYML_ENCODER", raising=False)
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path))
    with pytest.raises(FileNotFoundError, match=r"not found.*PYML_ENCODER"):
        SentenceEncoder().fit(["a"])


def test_damaged_files_and_those_of_another_model_are_refused(encoder_folder, tmp_path):
    content = (encoder_folder / "model.safetensors").read_bytes()
    marked = weights.read_safetensors(content)["embeddings.LayerNorm.weight"]
    shutil.copyfile(encoder_folder / "vocab.txt", tmp_path / "vocab.txt")
    for spoilt, message in (
        (content[:5_000_000], "damaged or incomplete"),
        (b"<html>Not found</html>", "damaged or incomplete"),
        (content.replace(marked.tobytes(), (2 * marked).tobytes()), "not those of"),
    ):
        (tmp_path / "model.safetensors").write_bytes(spoilt)
        with pytest.raises(ValueError, match=message):
            SentenceEncoder(tmp_path).fit(["a"])
