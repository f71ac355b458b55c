"""How the build gets the sentence encoder, and what it does without it."""

import json

import pytest

from tooling import cache, encoder
from tooling.process import BuildError


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    for module in (cache, encoder):
        monkeypatch.setattr(module, "CACHE", tmp_path)
    return tmp_path


def test_with_no_hub_the_build_goes_on_and_says_how_to_add_the_encoder(empty_cache, monkeypatch, capsys):
    def failing(_):
        raise BuildError("no connection")

    monkeypatch.setattr(encoder, "installed_apart", failing)
    assert encoder.small_copy() is None
    assert "python3 build.py --encoder FOLDER" in capsys.readouterr().out
    assert (empty_cache / "encoder.log").read_text() == "no connection"
    assert not list(empty_cache.glob("encoder/*"))


def test_a_given_folder_must_hold_the_very_files(empty_cache):
    with pytest.raises(BuildError, match=r"There is no .*model\.safetensors"):
        encoder.small_copy(empty_cache)
    (empty_cache / "model.safetensors").write_bytes(b"other weights")
    with pytest.raises(BuildError, match="SHA-256"):
        encoder.small_copy(empty_cache)


def test_the_site_credits_the_encoder_and_keeps_it_out_of_the_precache(site, encoder_folder):
    served = json.loads((site / "runtime.json").read_bytes())["encoder"]["weights"]
    assert (site / served["url"]).stat().st_size == served["bytes"] < 25e6
    assert "safetensors" not in (site / "sw.js").read_text("utf-8")
    assert f"{encoder.MODEL}</a> is by" in (site / "licences.html").read_text("utf-8")
