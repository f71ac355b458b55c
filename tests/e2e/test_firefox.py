"""Firefox trains a model, and runs a user's code in the sandbox.

Playwright cannot drive a stock Firefox, so a page that frames the site reports.
"""

import json
import shutil
import subprocess
from urllib.parse import unquote, urlencode

import pytest

from tests.support.browser import PATIENCE_MS, metric, open_link
from tests.support.editor import REACH, REACHED_NOTHING
from tests.support.sandbox import textbook_source
from tests.support.servers import listening
from tooling.browser import installed_firefox
from tooling.server import serving

LINK = "#/play?data=penguins&model=logistic"

WATCHER = """<!doctype html>
<iframe src="pyml/%s" width="1366" height="768"></iframe>
<script>
  let library;
  const watch = setInterval(() => {
    const site = frames[0].document;
    const state = site.documentElement.dataset.engine;
    if (state !== "ready" && state !== "failed") return;
    const score = () => Number(site.querySelector("[data-metric=accuracy][data-split=test]")?.dataset.value);
    const run = site.querySelector("[data-run]");
    if (run && library === undefined) {
      library = score();
      return run.click();
    }
    clearInterval(watch);
    const report = {
      alert: site.querySelector("[role=alert]")?.textContent ?? "",
      pictures: site.querySelectorAll("[data-view]").length,
      accuracy: library,
      ownAccuracy: score(),
      printed: site.querySelector("[data-output]")?.textContent ?? "",
    };
    fetch("%s" + encodeURIComponent(JSON.stringify(report)));
  }, 100);
</script>"""

# A new profile would otherwise call its makers' servers.
PREFERENCES = """
user_pref("network.dns.disabled", true);
user_pref("network.proxy.type", 0);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("datareporting.policy.dataSubmissionEnabled", false);
"""


@pytest.mark.skipif(not installed_firefox(), reason="Firefox is not installed")
def test_firefox_trains_a_model_to_the_score_of_chromium(site, shared_page, tmp_path):
    served, profile = tmp_path / "served", tmp_path / "profile"
    shutil.copytree(site, served / "pyml")
    profile.mkdir()
    (profile / "user.js").write_text(PREFERENCES)
    with listening() as (listener, paths), serving(served) as address:
        code = REACH % (f"{listener}python", f"{address}pyml/catalog.json") + textbook_source("logistic")
        link = f"{LINK}&{urlencode({'view.tab': 'code', 'code.logistic': code})}"
        (served / "index.html").write_text(WATCHER % (link, listener))
        command = [installed_firefox(), "--headless", "--no-remote", "--profile", profile, address]
        with subprocess.Popen(command) as firefox:
            try:
                report = json.loads(unquote(paths.get(timeout=PATIENCE_MS / 1000)[1:]))
            finally:
                firefox.terminate()
    open_link(shared_page, LINK)
    assert report["alert"] == ""
    assert report["pictures"] > 0
    assert report["accuracy"] == report["ownAccuracy"] == metric(shared_page, "accuracy")
    assert report["printed"].split() == REACHED_NOTHING
