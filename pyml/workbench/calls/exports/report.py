"""A report as one HTML file without scripts. The page draws the pictures, and adds them to #pictures."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from html import escape

from pyml import __version__
from pyml._core.steps import Work, as_part, within
from pyml._core.wording import counted
from pyml.workbench.calls import workspace
from pyml.workbench.calls.exports.findings import Findings, column_rows, findings_for
from pyml.workbench.calls.exports.script import file_name
from pyml.workbench.common.errors import Notice, Refusal
from pyml.workbench.common.link_settings import SHOWING
from pyml.workbench.data.read_errors import without_python
from pyml.workbench.fitting.plan import Plan
from pyml.workbench.results.picture_types import Picture

# Later ones may refit the model many times, so they are included only once the user has asked for them.
_FIRST_DIAGNOSES = 2
_LONGEST_SETTING = 300
_ROLES = {
    "chosen": "left out by choice",
    "id": "left out: it looks like an id",
    "empty": "left out: it is empty",
    "split": "left out: it groups the rows",
}
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"
_STYLE = """
body { max-width: 62rem; margin: 2.5rem auto; padding: 0 1rem; background: #fff; color: #1b1f24;
  font: 15px/1.5 Inter, system-ui, sans-serif; overflow-wrap: anywhere; }
h1 { margin: 0; font-size: 1.6rem; }
h2 { margin-top: 2rem; border-bottom: 1px solid #d5d9de; font-size: 1.1rem; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: 0.2rem 1.5rem 0.2rem 0; border-bottom: 1px solid #e9ebee; text-align: left; }
th, footer { color: #555d68; }
footer { margin-top: 2rem; font-size: 0.8rem; }
.warning { padding: 0.5rem 0.8rem; border-left: 3px solid #e0a526; background: #fdf3dc; }
#pictures { display: grid; gap: 1.5rem;
  grid-template-columns: repeat(auto-fill, minmax(min(26rem, 100%), 1fr)); }
figure { margin: 0; break-inside: avoid; }
figcaption { font-weight: 600; }
figure > svg { max-width: 100%; height: auto; }
"""


@dataclass(frozen=True)
class Illustration:
    kind: str
    title: str
    picture: Picture


@dataclass(frozen=True)
class Report:
    html: str
    pictures: list[Illustration]


def export_report(settings: Mapping[str, str], on_screen: Sequence[str] = ()) -> Work[Report]:
    """`on_screen` lists the kinds of picture that the user has open, which are always included."""
    findings = yield from within(findings_for(settings), 0, 0.3)
    warnings = yield from within(findings.warnings(), 0.3, 0.4)
    pictures = yield from within(_illustrating(findings.scene.plan, on_screen), 0.4, 1)
    return Report(_page(findings, warnings), pictures)


def _illustrating(plan: Plan, on_screen: Sequence[str]) -> Work[list[Illustration]]:
    settings = plan.settings.given
    run = yield from as_part(workspace.run(settings), 0, 10)
    label = f" (a sample of {len(plan.data.table):,} rows)" if plan.data.is_sample else ""
    pictures = [Illustration(run.main.kind, plan.entry.name + label, run.main.plot)] if run.main else []
    usual = [view for view in run.views if view.place == "side"]
    usual += [view for view in run.views if view.place == "diagnose"][:_FIRST_DIAGNOSES]
    views = [*usual, *(view for view in run.views if view.kind in on_screen and view not in usual)]
    for index, view in enumerate(views):
        try:
            picture = yield from within(
                as_part(workspace.picture(settings, view.kind), index, len(views)), 0.1, 1
            )
        except Refusal:
            # It does not apply to these data.
            continue
        pictures.append(Illustration(view.kind, view.title + label, picture))
    return pictures


def _page(findings: Findings, notices: list[Notice]) -> str:
    plan, data = findings.scene.plan, findings.scene.data
    origin = file_name(plan) if data.source.kind == "file" else data.source.name
    title = f"{plan.entry.name} on {origin}"
    n_columns = data.whole.shape[1] - len(data.formulas)
    size = f"{origin} has {counted(len(data.whole), 'row')} and {counted(n_columns, 'column')}."
    warnings = [_element("p", notice.message, ' class="warning"') for notice in notices]
    return "\n".join(
        [
            '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
            f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            _element("title", title),
            f"<style>{_STYLE}</style>\n</head>\n<body>",
            _element("h1", title),
            _element("p", " ".join([findings.headline(), *findings.notes])),
            "<h2>Scores</h2>",
            _table(findings.score_rows()),
            _list(f"{score.label}: {score.help}" for score in findings.scores),
            "<h2>Warnings</h2>",
            *(warnings or ["<p>None.</p>"]),
            '<h2>Pictures</h2>\n<div id="pictures"></div>',
            "<h2>Data</h2>",
            _element("p", size if data.source.kind == "file" else f"{size} {data.source.about}"),
            _table(_column_rows(plan)),
            _list(f"New column: {name} = {formula}" for name, formula in data.formulas.items()),
            _list(map(without_python, data.whole.notes)),
            "<h2>Settings</h2>",
            _table(_setting_rows(plan)),
            f"<footer>Made with pyml {__version__}.</footer>\n</body>\n</html>\n",
        ]
    )


def _column_rows(plan: Plan) -> list[list[str]]:
    def role(name: str) -> str:
        if name in plan.features.kinds:
            return "input"
        return (
            "target" if name == plan.data.target else _ROLES.get(plan.data.left_out.get(name, ""), "left out")
        )

    header, *rows = column_rows(plan.data.whole)
    return [[*header, "Use"], *([*row, role(row[0])] for row in rows)]


def _setting_rows(plan: Plan) -> list[list[str]]:
    """List the model's controls and the split, also where they are at their defaults, and all else given."""
    settings = plan.settings
    keys = [control.key for control in plan.entry.controls_for(plan.task)]
    keys += (
        ["prep.scale", "seed"]
        if plan.task == "unsupervised"
        else ["prep.scale", "split.by", "split.test", "seed"]
    )
    keys += sorted(key for key in settings.given if key.partition(".")[0] not in SHOWING)
    texts = {"model": plan.entry.id} | {key: settings.text(key) for key in keys}
    cut = (
        [key, text[:_LONGEST_SETTING] + "…" * (len(text) > _LONGEST_SETTING)] for key, text in texts.items()
    )
    return [["Setting", "Value"], *cut]


def _element(tag: str, text: str, attributes: str = "") -> str:
    """All text that is not a constant of this file enters the page here."""
    return f"<{tag}{attributes}>{escape(text)}</{tag}>"


def _table(rows: list[list[str]]) -> str:
    lines = (
        "".join(_element("td" if index else "th", cell) for cell in row) for index, row in enumerate(rows)
    )
    return "<table>\n" + "".join(f"<tr>{line}</tr>\n" for line in lines) + "</table>"


def _list(items: Iterable[str]) -> str:
    lines = "".join(_element("li", item) for item in items)
    return f"<ul>{lines}</ul>" if lines else ""
