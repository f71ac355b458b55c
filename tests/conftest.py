"""What every test shares: the reference data, the built site, seeded Hypothesis and the `--full` flag."""

import os
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

ROOT = Path(__file__).parent.parent

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=30,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# These files compare with scikit-learn, SciPy or pandas, or start a process: none of that exists in Pyodide.
collect_ignore_glob = ["*_reference.py"] if sys.platform == "emscripten" else []


def pytest_addoption(parser):
    parser.addoption("--full", action="store_true", help="also run the large-data and install tests")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        if {"site", "browser"}.intersection(item.fixturenames):
            item.add_marker("needs_build")
    if not config.getoption("--full"):
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("full")])
        items[:] = [item for item in items if not item.get_closest_marker("full")]


@pytest.fixture(scope="session")
def reference_data():
    """The folder of published data sets, which the project may not redistribute."""
    folder = Path(os.environ.get("PYML_REFERENCE_DATA", ROOT.parent / "shared" / "data"))
    if not folder.is_dir():
        pytest.skip("the reference data is absent; set PYML_REFERENCE_DATA to its folder")
    return folder


@pytest.fixture
def encoder_folder(monkeypatch):
    """The site's copy of the sentence encoder, from a build's cache. It is made the usual one."""
    copies = Path(os.environ.get("PYML_CACHE", ROOT / ".cache")).glob("encoder/*/vocab.txt")
    if not (newest := max(copies, key=lambda file: file.stat().st_mtime, default=None)):
        pytest.skip("the sentence encoder is absent; build the site once, with a connection to the hub")
    monkeypatch.setenv("PYML_ENCODER", str(newest.parent))
    return newest.parent


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The folder that PYML_SITE names, or else a new build."""
    from tooling.site import build_site  # Not at the top, since this file is also read in Pyodide.

    if built := os.environ.get("PYML_SITE"):
        return Path(built).resolve()
    folder = tmp_path_factory.mktemp("site")
    build_site(folder)
    return folder
