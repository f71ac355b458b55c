"""The commands. Each turns its arguments into the settings of a link, and asks the workbench."""

import hashlib
import json
import shlex
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

from pyml._core.steps import Work, run
from pyml._core.wording import counted
from pyml._saving import _file as model_file
from pyml.cli.ranking import compared, searched
from pyml.cli.sentence_vectors import encode_for_fitting, encode_for_predicting
from pyml.cli.terminal import aligned, cure_lines, say, showing_progress
from pyml.table import Note
from pyml.table._messages import without_advice
from pyml.table._read import bytes_of, reading
from pyml.workbench.calls.exports.findings import PARTS, Findings, column_rows, findings_for
from pyml.workbench.calls.exports.model import about_model, model_to_save
from pyml.workbench.calls.exports.rows import writing_rows
from pyml.workbench.calls.ignored_settings import ignored_in_command
from pyml.workbench.calls.in_use import decision_facts, in_use
from pyml.workbench.calls.predicting.outputs import outputs_for, takes_new_rows, with_segment
from pyml.workbench.calls.predicting.reasons import reason_columns, saved_explainer
from pyml.workbench.calls.predicting.saved import behind_formulas, schema_for
from pyml.workbench.calls.predicting.schema import reading_new_file
from pyml.workbench.calls.predicting.spreadsheet import for_download, writing_csv
from pyml.workbench.calls.predicting.tally import tally_in_words
from pyml.workbench.calls.predicting.unseen import notes_on_unseen
from pyml.workbench.catalog import AUTO
from pyml.workbench.catalog.roles import cluster_count
from pyml.workbench.common.link_settings import LINK_VERSION, Settings
from pyml.workbench.data import file_cache
from pyml.workbench.data.load import read_overrides
from pyml.workbench.data.read_errors import cure_for, opening, without_python
from pyml.workbench.fitting.plain_words import refusing_plainly
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.views.clusters import has_clusters
from pyml.workbench.views.clusters.segments import MOST_CARDS, card_in_words, segment_cards


def inspect(arguments: Namespace) -> None:
    content, overrides = bytes_of(arguments.file), _reading_overrides(arguments)
    with opening(content, overrides):
        table = showing_progress("Reading", reading(content, **overrides))
    lines = [f"{counted(len(table), 'row')}, {counted(table.shape[1], 'column')}", ""]
    lines += aligned(column_rows(table), text_columns=2)
    lines += [""] if table.notes else []
    say(*lines, *_note_lines(table.notes), to=sys.stdout)


def fit(arguments: Namespace) -> None:
    _check_outputs(arguments)
    settings, search = _fit_settings(arguments), None
    encode_for_fitting(settings)
    if settings.get("model") == AUTO:
        search, best = searched(settings)
        settings |= best
        if not arguments.json:
            options = [
                f"--set {shlex.quote(f'{key}={text}')}" for key, text in best.items() if key != "model"
            ]
            again = " ".join(["To fit it without the search:", "--model", best["model"], *options])
            say(*search.lines(), again, "", to=sys.stdout)
    findings = showing_progress("Fitting", refusing_plainly(findings_for(settings), settings, keys=True))
    if arguments.out:
        model_file.write(model_to_save(findings.scene), arguments.out, run(about_model(findings.scene)))
    if arguments.rows_out:
        rows = showing_progress("Writing", for_download(partial(writing_rows, findings.scene)))
        Path(arguments.rows_out).write_bytes(rows)
    segments = run(_segments_of(findings.scene))
    added = [said.message for said in run(in_use(findings.scene))]
    notes = [*added, *findings.notes, *findings.scene.data.whole.notes]
    if not arguments.json:
        lines = [findings.headline(), "", *aligned(findings.score_rows(), text_columns=1)]
        files = {"model": arguments.out, "rows": arguments.rows_out}
        saved = [f"Saved the {what} as {name}." for what, name in files.items() if name]
        for paragraph in (segments, list(_note_lines(notes)), saved):
            lines += ["", *paragraph] if paragraph else []
        say(*lines, to=sys.stdout)
        # The checks may fit the model several more times, and the scores should not wait for them.
        sys.stdout.flush()
    ignored = ignored_in_command(findings.scene.plan, cross_validates=search is not None)
    warnings = [*ignored, *showing_progress("Checking", findings.warnings())]
    if arguments.json:
        said = {"warnings": list(map(asdict, warnings)), "notes": list(map(without_python, notes))}
        found: dict[str, Any] = {"search": search.as_json()} if search else {}
        found |= {"segments": segments} if segments else {}
        print(json.dumps(_as_json(findings) | found | said, indent=2))
        return
    for notice in warnings:
        advice = cure_lines(map(asdict, notice.cures))
        say("", f"Warning ({notice.kind}): {notice.message}", *advice, to=sys.stdout)


def compare(arguments: Namespace) -> None:
    settings = _fit_settings(arguments)
    encode_for_fitting(settings)
    is_search = AUTO in (settings.get("model"), settings.get("compare.models"))
    ranking = searched(settings)[0] if is_search else compared(settings)
    if arguments.json:
        print(json.dumps(ranking.as_json(), indent=2))
    else:
        say(*ranking.lines(), to=sys.stdout)


def predict(arguments: Namespace) -> None:
    saved = behind_formulas(model_file.read(arguments.model))
    if not takes_new_rows(saved.model):
        raise ValueError("This model has no rule for new rows. To assign them to clusters, fit kmeans.")
    content, overrides = bytes_of(arguments.file), _reading_overrides(arguments)
    with opening(content, overrides):
        schema = showing_progress("Reading", schema_for(saved, content, overrides))
        table, grid = showing_progress("Reading", reading_new_file(content, schema, overrides))
    encode_for_predicting(saved.model, table)
    outputs = showing_progress("Predicting", outputs_for(saved.model, table))
    outputs = with_segment(outputs, saved.about.get("segments", []))
    notes = [*table.notes, *notes_on_unseen(table, schema, saved.model)]
    if arguments.reasons is not None:
        explainer, cautions = run(saved_explainer(saved, schema, table))
        reasons, note = showing_progress("Explaining", reason_columns(explainer, table, arguments.reasons))
        outputs, notes = outputs | reasons, [*notes, *cautions, note]
    if sample := saved.about.get("sample"):
        notes.insert(0, f"On the model's training: {sample}")
    say(*_note_lines(notes, kinds_are_settled=True), to=sys.stderr)
    if tally := tally_in_words(saved.model, outputs):
        say(tally, to=sys.stderr)
    # Bytes, so that the file is UTF-8 whatever the terminal's encoding.
    writing = writing_csv(grid, outputs, lambda text: sys.stdout.buffer.write(text.encode()))
    if sys.stdout.isatty():
        run(writing)
    else:
        showing_progress("Writing", writing)


COMMANDS = {"inspect": inspect, "fit": fit, "compare": compare, "predict": predict}


def _note_lines(notes: Iterable[str], *, kinds_are_settled: bool = False) -> Iterator[str]:
    """Word each note's other reading as an option, in place of the Python that it ends with."""
    for note in notes:
        if not (isinstance(note, Note) and note.label):
            yield f"Note: {note}"
            continue
        yield f"Note: {without_advice(note, note.label)}"
        if not (kinds_are_settled and "kinds" in note.overrides):
            yield from cure_lines([asdict(cure_for(note.label, note.overrides))])


def _reading_overrides(arguments: Namespace) -> dict[str, Any]:
    given = dict(arguments.set)
    for key in given:
        if not key.startswith("read.") or key.count(".") > 1:
            raise ValueError(f"{arguments.command} takes only settings such as read.encoding, not {key!r}.")
    return read_overrides(Settings(given))


def _fit_settings(arguments: Namespace) -> dict[str, str]:
    given = dict(arguments.set)
    if given.get("data", "file") != "file":
        raise ValueError("The data is FILE, so data cannot be set. Leave that setting out.")
    if "split.column" in given and given.get("split.by", "random") == "random":
        raise ValueError("A random split would ignore split.column. Set split.by to group or time.")
    for key, text in {"data.target": arguments.target, "model": arguments.model}.items():
        if text is not None and given.setdefault(key, text) != text:
            raise ValueError(f"{key} is given twice, as {text!r} and as {given[key]!r}. Leave one out.")
    content = bytes_of(arguments.file)
    content_hash = hashlib.sha256(content).hexdigest()[:32]
    file_cache.remember(content_hash, content)
    return (
        {"v": str(LINK_VERSION)}
        | given
        | {"data": "file", "data.file": content_hash, "data.name": Path(arguments.file).name}
    )


def _check_outputs(arguments: Namespace) -> None:
    """Refuse now what would otherwise be found after a long fit."""
    data = Path(arguments.file)
    wanted = [("--out", "model", arguments.out), ("--rows-out", "rows", arguments.rows_out)]
    for option, what, name in wanted:
        if not name:
            continue
        out = Path(name)
        if out.is_dir() or not out.parent.is_dir():
            raise ValueError(f"Cannot save the {what} as {name!r}. Name a file in a folder that exists.")
        if out.exists() and data.exists() and out.samefile(data):
            raise ValueError(f"{option} names the data file, which would be lost. Choose another name.")
    outs = [Path(name).resolve() for *_, name in wanted if name]
    if len(set(outs)) < len(outs):
        raise ValueError("--out and --rows-out name the same file. Give each its own name.")


def _segments_of(scene: Scene) -> Work[list[str]]:
    if not (has_clusters(scene) and 0 < cluster_count(scene.model) <= MOST_CARDS):
        return []
    return list(map(card_in_words, (yield from segment_cards(scene)).cards))


def _as_json(findings: Findings) -> dict[str, Any]:
    scene = findings.scene
    return {
        "model": scene.plan.entry.id,
        "task": scene.plan.task,
        "rows": len(scene.data.whole),
        "sample": len(scene.data.table) if scene.data.is_sample else None,
        "split": {part: len(rows) for part, rows in vars(scene.prepared.split).items()},
        "scores": {part: findings.values(part) for part in PARTS},
        **run(decision_facts(scene)),
    }
