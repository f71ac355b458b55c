"""prep.text=embedding: every model, its pictures and exports, and the calls by which the page encodes."""

import json

import numpy as np
import pytest

from pyml._core.steps import run
from pyml.cli import main
from pyml.feature_extraction._sentences.encoder import memory_of
from pyml.feature_extraction.text import SentenceEncoder
from pyml.workbench.calls.sentence_vectors import encode_texts, keep_vectors, plan_encoding
from pyml.workbench.catalog import MODELS
from pyml.workbench.results.fitted_state import scene_for
from pyml.workbench.results.reasons import explainer_for
from pyml.workbench.worker import jobs
from tests.support.own_files import as_csv, from_csv, opened_as, printed_scores, remembered
from tests.support.workbench import call

GOOD = ["great", "lovely", "wonderful", "excellent", "superb", "brilliant", "perfect", "delightful"]
BAD = ["awful", "terrible", "dreadful", "horrible", "poor", "dull", "boring", "bad"]
# No word that tells the classes apart occurs in two different texts, so word counts could not generalise.
REVIEWS = {
    "review": [f"{word} film" for word in GOOD + BAD] * 2,
    "liked": (["yes"] * 8 + ["no"] * 8) * 2,
    "stars": [4.5 + at / 50 for at in range(8)] * 4,
}
READING = {"read.kinds": json.dumps({"review": "text"}), "prep.text": "embedding"}


def reviews(target="liked", **settings):
    columns = {name: REVIEWS[name] for name in ("review", target) if name}
    return opened_as(columns, target, **{"v": "2", "model": "logistic"} | READING | settings)


@pytest.fixture
def no_encoder(monkeypatch, tmp_path):
    monkeypatch.delenv("PYML_ENCODER", raising=False)
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path))
    memory_of.cache_clear()
    yield
    memory_of.cache_clear()


@pytest.mark.slow
@pytest.mark.parametrize("model", MODELS)
def test_every_model_gets_the_vectors(encoder_folder, model):
    entry = MODELS[model]
    target = (
        "liked" if "classification" in entry.classes else "stars" if "regression" in entry.classes else None
    )
    quick = {control.key: "2" for control in entry.controls if control.key in ("n_estimators", "max_iter")}
    settings = reviews(target, model=model, **quick, **({} if target else {"data.target": ""}))
    assert "all-MiniLM-L6-v2" in " ".join(call("run", settings).notes)
    scene = run(scene_for(settings))
    if entry.bins_numbers:
        assert scene.prepared.X.shape[1] == 384 * (4 if entry.takes_counts else 1)
    else:
        texts = scene.plan.features["review"][scene.prepared.rows]
        np.testing.assert_array_equal(scene.prepared.X, SentenceEncoder().transform(texts))


@pytest.mark.slow
def test_words_and_reasons_speak_of_the_text_and_not_of_its_numbers(encoder_folder):
    settings = reviews(**{"split.test": "0"})
    against, in_favour = call("picture", settings, kind="words").summary.split("liked = yes:")
    assert all(word in against for word in BAD)
    assert all(word in in_favour for word in GOOD)
    scene = run(scene_for(settings))
    reasons = run(run(explainer_for(scene)).explaining_one(scene.plan.features.take([0])))
    assert len(reasons.effects) == 1
    assert reasons.cause(0).startswith("review")


@pytest.mark.slow
def test_the_script_and_the_saved_model_name_the_encoder_and_work(
    encoder_folder, tmp_path, capsys, monkeypatch
):
    data, new, saved = tmp_path / "rows.csv", tmp_path / "new.csv", str(tmp_path / "model.json")
    data.write_bytes(as_csv({name: REVIEWS[name] for name in ("review", "liked")}))
    new.write_bytes(as_csv({"review": ["I loved it", "A waste of time", ""], "n": [1, 2, 3]}))
    script = call("export_script", reviews())
    assert "hf download sentence-transformers/all-MiniLM-L6-v2" in script
    monkeypatch.setattr("sys.argv", ["script", str(data)])
    exec(script, {})
    assert printed_scores(capsys.readouterr().out)["test accuracy"] == call("run", reviews()).scores[0].test

    options = [f"--set={key}={text}" for key, text in READING.items()]
    assert main(["fit", str(data), "--target", "liked", "--model", "logistic", "--out", saved, *options]) == 0
    capsys.readouterr()
    assert main(["predict", saved, str(new)]) == 0
    assert [row["prediction"] for row in from_csv(capsys.readouterr().out.encode())][:2] == ["yes", "no"]

    monkeypatch.setenv("PYML_ENCODER", str(tmp_path))
    assert main(["predict", saved, str(new)]) == 1
    assert "https://huggingface.co/sentence-transformers/all-MiniLM-L6-v2" in capsys.readouterr().err


def test_a_worker_asks_once_for_all_texts_and_then_fits_without_weights(encoder_folder, no_encoder):
    def last_report():
        jobs.start(1, "run", json.dumps({"settings": reviews(seed="7")}))
        return json.loads(jobs.advance(1, 600)[0])["value"]

    texts = last_report()["texts"]
    assert texts == REVIEWS["review"][:16]
    files = [remembered((encoder_folder / name).read_bytes()) for name in ("model.safetensors", "vocab.txt")]
    keep_vectors(texts, run(encode_texts(texts, *files)).tobytes())
    assert last_report()["type"] == "result"


def test_long_work_is_estimated_first_and_shared_out_whole():
    texts = [f"Review {number} of a film that has ten tokens" for number in range(1000)]
    plan = run(plan_encoding(texts, READING, workers=1, download=23_000_000))
    assert "1,000 texts takes about 20 seconds, after a download of 23 MB" in plan.question
    assert sorted(row for batch in plan.batches for row in batch.rows) == list(range(1000))
    assert sum(batch.share for batch in plan.batches) == pytest.approx(1)
    assert run(plan_encoding(texts, READING, workers=2, download=0)).seconds == plan.seconds / 2
    assert run(plan_encoding(texts[:20], READING, workers=1, download=0)).question is None


def test_a_site_without_the_encoder_says_how_to_add_it():
    with pytest.raises(ValueError, match="--encoder FOLDER") as refusal:
        run(plan_encoding(["a"], READING, workers=1, download=None))
    assert refusal.value.details["cures"][0]["changes"] == {"prep.text": None}
