"""A report as one HTML file without scripts. The page draws the pictures, and adds them to their sections."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from html import escape

from pyml import __version__
from pyml._core.steps import Work, within
from pyml._core.wording import counted
from pyml.workbench.calls.exports.findings import Findings, column_rows, findings_for
from pyml.workbench.calls.exports.illustrations import Illustration, comparing, illustrating, weighing_columns
from pyml.workbench.calls.exports.script import file_name
from pyml.workbench.calls.exports.summary import summary_of
from pyml.workbench.calls.predicting.row_reasons import explain_row
from pyml.workbench.common.errors import Notice
from pyml.workbench.common.link_settings import SHOWING
from pyml.workbench.common.wording import number
from pyml.workbench.data.read_errors import without_python
from pyml.workbench.fitting.plan import Plan
from pyml.workbench.results.cross_validation import Spread
from pyml.workbench.studies.compare import Comparison
from pyml.workbench.studies.study import Outcome

_SECTIONS = {
    "explain": "What the predictions depend on",
    "diagnose": "Where it is right and wrong",
    "side": "The model",
}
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
h2, dt { break-after: avoid; }
tr, dd { break-inside: avoid; }
ul { padding-left: 1.1rem; color: #555d68; font-size: 0.85rem; }
dl { display: grid; grid-template-columns: max-content 1fr; gap: 0.6rem 1.5rem; }
dt { grid-column: 1; font-weight: 600; }
dd { grid-column: 2; max-width: 46rem; margin: 0; }
.warning { padding: 0.1rem 0.8rem; border-left: 3px solid #e0a526; background: #fdf3dc; }
.pictures { display: grid; gap: 1.5rem; margin-top: 1rem;
  grid-template-columns: repeat(auto-fill, minmax(min(26rem, 100%), 1fr)); }
@media (max-width: 34rem) { dl { display: block; } dd { margin-bottom: 0.6rem; } table { font-size: 0.75rem; }
  th, td { padding-right: 0.5rem; } }
@media print { body { margin: 0; font-size: 12px; } .pictures { grid-template-columns: 1fr 1fr; } }
figure { margin: 0; break-inside: avoid; }
figcaption { font-weight: 600; }
figure > svg { max-width: 100%; height: auto; }
"""


@dataclass(frozen=True)
class Report:
    html: str
    pictures: list[Illustration]


def export_report(
    settings: Mapping[str, str],
    on_screen: Sequence[str] = (),
    compared: Sequence[Sequence[Outcome | None]] = (),
    row: int | None = None,
) -> Work[Report]:
    """`on_screen` lists the kinds of picture that the user has open, which are always included.

    `compared` holds the outcomes that the Compare tab already has, laid out as its batches are.
    `row` is the position in the whole table of a row whose reasons are wanted.
    """
    findings = yield from within(findings_for(settings), 0, 0.1)
    warnings = yield from within(findings.warnings(), 0.1, 0.2)
    importances = yield from within(weighing_columns(findings.scene), 0.2, 0.3)
    summary = yield from within(summary_of(findings, importances), 0.3, 0.3)
    pictures = yield from within(illustrating(findings.scene.plan, on_screen, importances), 0.3, 0.5)
    if row is not None:
        why = yield from within(explain_row(settings, row), 0.5, 0.5)
        pictures.append(Illustration("waterfall", f"{why.title}. {why.outcome}", why.plot, "explain"))
    comparison = yield from within(comparing(findings.scene.plan, compared), 0.5, 1)
    if comparison and comparison.picture:
        pictures.append(Illustration("compare", "The score of each fold", comparison.picture, "compare"))
    if (data := findings.scene.data).is_sample:
        label = f" (a sample of {len(data.table):,} rows)"
        pictures = [replace(picture, title=picture.title + label) for picture in pictures]
    sections = [
        *_summary_section(findings, summary, warnings),
        "<h2>Scores</h2>",
        _table(findings.score_rows()),
        _list(_meanings(findings)),
        *(_comparison_section(comparison) if comparison else []),
        *(
            _element("h2", title) + _gallery(section)
            for section, title in _SECTIONS.items()
            if any(picture.section == section for picture in pictures)
        ),
    ]
    return Report(_page(findings, sections), pictures)


def _summary_section(findings: Findings, summary: Mapping[str, str], warnings: Sequence[Notice]) -> list[str]:
    cautions = [_element("dd", notice.message, ' class="warning"') for notice in warnings]
    return [
        '<h2>Summary</h2>\n<dl id="summary">',
        *(_element("dt", heading) + _element("dd", text) for heading, text in summary.items()),
        "<dt>Cautions</dt>",
        *(cautions or ["<dd>The automatic checks found no problem.</dd>"]),
        *(["<dt>Notes</dt>", _element("dd", " ".join(findings.notes))] if findings.notes else []),
        "</dl>",
    ]


def _meanings(findings: Findings) -> Iterator[str]:
    yield from (f"{score.label}: {score.help}" for score in findings.scores)
    if findings.intervals:
        yield "95% interval: The test set is a sample. The true score is probably in this range."


def _comparison_section(comparison: Comparison) -> list[str]:
    def cell(spread: Spread | None) -> str:
        if spread is None:
            return "–"
        return number(spread.mean) + f" ± {number(spread.deviation, 2)}" * comparison.has_folds

    rows = [["Model", *(label for _, label, _ in comparison.metrics)]]
    for line in comparison.standings:
        if line.scores:
            details = ", ".join(filter(None, ["this report's" * line.is_current, line.detail]))
            name = f"{line.name} ({details})" if details else line.name
            rows.append([name, *(cell(line.scores.get(metric)) for metric, _, _ in comparison.metrics)])
    return [
        "<h2>Compared with other models</h2>",
        _element("p", comparison.method),
        _table(rows),
        _gallery("compare"),
    ]


def _gallery(section: str) -> str:
    return f'<div id="{section}" class="pictures"></div>'


def _page(findings: Findings, sections: Sequence[str]) -> str:
    plan, data = findings.scene.plan, findings.scene.data
    origin = file_name(plan) if data.source.kind == "file" else data.source.name
    title = f"{plan.entry.name} on {origin}"
    n_columns = data.whole.shape[1] - len(data.formulas)
    size = f"{origin} has {counted(len(data.whole), 'row')} and {counted(n_columns, 'column')}."
    return "\n".join(
        [
            '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
            f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            _element("title", title),
            f"<style>{_STYLE}</style>\n</head>\n<body>",
            _element("h1", title),
            *sections,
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
    if "text" in plan.features.kinds.values():
        keys += ["prep.text"] if plan.embeds_text else ["prep.text", "prep.words"]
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
