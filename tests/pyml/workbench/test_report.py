"""The report's summary, its comparison, and pictures that invite nobody to drag them."""

import re
from html import unescape

import pytest

from tests.support.own_files import opened_as, rare_event
from tests.support.workbench import call

# One other model on two folds keeps the comparison quick.
QUICK = {"compare.models": "tree", "split.folds": "2"}


def summary(report):
    return {
        heading: unescape(text)
        for heading, text in re.findall("<dt>([^<]*)</dt>\\s*<dd[^>]*>([^<]*)", report.html)
    }


def test_a_classifiers_report_opens_with_what_a_manager_asks():
    settings = opened_as(rare_event(), "buys", model="logistic", **QUICK)
    report = call("export_report", settings)
    said, auc = summary(report), call("run", settings).scores[0].test
    interval = call("score_intervals", settings)["auc"]
    assert report.html.index("Summary") < report.html.index("Scores")
    assert said["What it predicts"].startswith(
        "The model predicts buys (No and Yes) from 2 features (signal and"
    )
    ends = f"{interval.low:.3g} to {interval.high:.3g}"
    quality = f"AUC is {auc:.3g} (95% interval: {ends}), against 0.5 for guessing."
    assert quality in said["How good it is"]
    assert said["What matters most"].startswith("The model relies most on signal.")
    assert said["Cautions"] == call("review", settings)[0].message
    sections = {picture.kind: picture.section for picture in report.pictures}
    assert {
        "permutation_importance": "explain",
        "roc": "diagnose",
        "compare": "compare",
    }.items() <= sections.items()
    assert all(f'id="{section}"' in report.html for section in sections.values())
    assert "worst_rows" not in sections
    assert "<td>Decision tree</td>" in report.html


def test_the_comparison_reuses_what_the_page_has_fitted():
    settings = {"data": "sine", "model": "linear", **QUICK}
    known = [[{"validation": {"r2": 0.1234, "rmse": 1, "mae": 1}}] * 2, [None, None]]
    assert "<td>0.123 ± 0</td>" in call("export_report", settings, compared=known).html


def test_a_clusterers_report_counts_its_clusters():
    report = call("export_report", "data=iris&model=kmeans&n_clusters=2&prep.scale=false")
    assert summary(report)["What it found"].startswith(
        "It found 2 clusters, of 97 and 53 examples. They are well"
    )
    assert "Compared" not in report.html


@pytest.mark.parametrize("model", ["pca", "lof", "dbscan"])
def test_every_role_has_a_summary(model):
    assert list(summary(call("export_report", f"data=iris&model={model}")))[:2] == [
        "What it does",
        "What it found",
    ]
