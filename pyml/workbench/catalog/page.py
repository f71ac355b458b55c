"""The names by which a link arranges the page. A name that is not listed here gets a notice."""

from pyml.workbench.catalog import MODELS

TABS = ("diagnose", "explain", "compare", "tune", "predict", "table", "code")
# `hide=` takes these, the tabs, and the key of any setting.
PARTS = ("data", "sources", "model", "models", "scores", "inside", "timeline", "axes", "draw", "tabs")

CLASS_KEYS = ("view.positive", "view.class")
COLUMN_KEYS = ("view.x", "view.y", "view.dependence")
# Every key of the groups that change only what is shown.
PAGE_KEYS = (
    *CLASS_KEYS,
    *COLUMN_KEYS,
    *("view.tab", "view.picture", "view.file", "view.step", "view.axes", "view.frame"),
    *("view.threshold", "view.cell", "view.component", "view.layer", "view.weight_x", "view.weight_y"),
    *("compare.models", "compare.runs", "compare.metric", "tune.x", "tune.y", "tune.metric"),
    *(f"code.{model}" for model in MODELS),
    *("predict.row", "embed", "hide", "project", "project.sheets"),
)
