"""What `build.py` writes, and what it refuses."""

import _imp
import gzip
import json
import re
import subprocess
import sys
from urllib.request import ProxyHandler, build_opener

import pytest

from tooling.paths import EXAMPLES, PACKAGE, ROOT

BUILD = (sys.executable, ROOT / "build.py")


def test_a_folder_that_is_not_a_site_is_left_alone(tmp_path):
    (tmp_path / "thesis.txt").write_text("years of work")
    refused = subprocess.run([*BUILD, "--out", tmp_path], capture_output=True, text=True)
    assert refused.returncode == 1
    assert "Choose an empty or new folder" in refused.stderr
    assert [file.name for file in tmp_path.iterdir()] == ["thesis.txt"]


@pytest.mark.needs_build
def test_serve_builds_the_site_and_prints_its_address(tmp_path):
    with subprocess.Popen([*BUILD, "--out", tmp_path, "serve"], stdout=subprocess.PIPE, text=True) as server:
        try:
            address = next(
                filter(None, (re.search(r"http://127\.0\.0\.1:\d+/", line) for line in server.stdout))
            )
            with build_opener(ProxyHandler({})).open(address[0]) as response:
                assert response.read() == (tmp_path / "index.html").read_bytes()
        finally:
            server.terminate()


def test_the_boot_stays_within_its_download_budget(site):
    def gzipped(names):
        return sum(len(gzip.compress((site / name).read_bytes(), 6)) for name in names)

    runtime = json.loads((site / "runtime.json").read_text())
    linked = re.findall(r'"\./(assets/[^"]+\.(?:js|css))"', (site / "index.html").read_text("utf-8"))
    ours = gzipped([*linked, *site.glob("assets/worker-*.js")])
    python = gzipped(file["url"] for file in (*runtime["boot"].values(), runtime["firstScreen"]))
    [font] = site.glob("assets/inter-latin-wght-*.woff2")
    assert linked
    assert ours <= 200_000
    assert ours + python + gzipped(["index.html", font]) <= 9_000_000


def test_a_worker_boots_with_the_standard_modules_that_pyml_imports(site):
    """Any other would cost the user a further download. If one fails this, add it to tooling/bundle.py."""
    bundle = site / json.loads((site / "runtime.json").read_text())["rest"]["stdlib"]["url"]
    index = json.loads(gzip.decompress(bundle.read_bytes()).partition(b"\n")[0])
    later = {path.removesuffix(".py").removesuffix("/__init__").replace("/", ".") for path, _ in index}
    sources = [file for file in PACKAGE.rglob("*.py") if not {"cli", "sandbox"} & set(file.parts)]
    text = "\n".join(file.read_text("utf-8") for file in sources)
    imported = set(re.findall(r"^ *(?:import|from) ([\w.]+)", text, re.MULTILINE))
    built_in = {name for name in imported if _imp.is_frozen(name)}
    assert {"email", "unittest"} <= later
    assert "dataclasses" in imported
    assert not (imported - built_in) & later


@pytest.mark.parametrize(
    "name",
    [
        *("pyodide", "Python", "Emscripten", "numpy", "micropip", "python-calamine", "preact", "katex"),
        *("@observablehq/plot", "@fontsource-variable/inter", "workbox-core"),
        *(file.name for file in sorted(EXAMPLES.glob("*.csv"))),
    ],
)
def test_the_site_credits_what_it_redistributes(site, name):
    assert re.search(
        rf"(<summary>|<dt>|<pre>){re.escape(name)}\b", (site / "licences.html").read_text("utf-8")
    )


def test_the_locks_name_no_registry():
    for lock in [ROOT / "package-lock.json", *ROOT.glob("requirements/*.txt")]:
        assert not re.search(r'"resolved"|index-url|find-links', lock.read_text("utf-8")), lock.name
