"""The names by which a link arranges the page. A name that is not listed here gets a notice."""

from pyml.workbench.catalog import MODELS

TABS = ("diagnose", "explain", "compare", "tune", "predict", "explore", "table", "picture", "code")
# `hide=` takes these, the tabs, and the key of any setting.
PARTS = {
    "data": "The data panel",
    "sources": "Only the choice of data",
    "model": "The model panel",
    "models": "Only the choice of model",
    "scores": "The scores",
    "inside": "The side picture",
    "timeline": "The timeline",
    "axes": "The menus of axes",
    "draw": "The drawing tools",
    "tabs": "The tabs",
}

CLASS_KEYS = ("view.positive", "view.class")
COLUMN_KEYS = ("view.x", "view.y", "view.dependence", "view.column", "view.other", "view.words")
# Every key of the groups that change only what is shown.
PAGE_KEYS = (
    *CLASS_KEYS,
    *COLUMN_KEYS,
    *("view.tab", "view.explore", "view.picture", "view.file", "view.step", "view.axes", "view.frame"),
    *("view.threshold", "view.cell", "view.component", "view.layer", "view.weight_x", "view.weight_y"),
    *("compare.models", "compare.runs", "compare.metric", "tune.x", "tune.y", "tune.metric"),
    *(f"code.{model}" for model in MODELS),
    *("predict.row", "segments.names", "embed", "present", "hide", "project", "project.sheets"),
)
