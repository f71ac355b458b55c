"""A script that repeats an experiment with public names only, and prints the scores of the workspace."""

from collections.abc import Mapping
from pathlib import PureWindowsPath

from pyml import __version__
from pyml._core.steps import Work
from pyml.feature_extraction._sentences.weights import DOWNLOAD_COMMAND, SOURCE
from pyml.workbench.calls.exports.script_final_model import print_coverage, wrap_model
from pyml.workbench.calls.exports.script_reasons import printing_reasons
from pyml.workbench.calls.exports.script_scores import print_scores
from pyml.workbench.calls.exports.source import Call, Code, Source, quoted
from pyml.workbench.data.dataset import compared_columns
from pyml.workbench.data.load import CLASS_NAMES, generator_arguments, read_overrides
from pyml.workbench.fitting.experiment import unfitted_pipeline
from pyml.workbench.fitting.plan import Plan
from pyml.workbench.fitting.split import Split
from pyml.workbench.fitting.text_encoding import texts_to_embed
from pyml.workbench.results.fitted_state import finished_scene
from pyml.workbench.results.scores import scores_of

_ENCODER_USAGE = f"""

SentenceEncoder needs the weights of {SOURCE}.
Download them once, or name a folder that has them, as in SentenceEncoder("folder"):

    pip install huggingface_hub
    {DOWNLOAD_COMMAND}

The page uses a copy that is rounded to 8 bits, so its scores can differ slightly from these."""


def export_script(settings: Mapping[str, str], row: int | None = None) -> Work[str]:
    """With a `row`, a position in the whole table, the script also prints that row's reasons."""
    scene = yield from finished_scene(settings)
    scores = yield from scores_of(scene)
    plan, source = scene.plan, Source()
    _load(source, plan)
    _apply_formulas(source, plan)
    _choose_rows(source, plan)
    _choose_columns(source, plan)
    if plan.task != "unsupervised":
        _split(source, plan, scene.prepared.split)
    _build(source, plan)
    wrap_model(source, scene)
    _fit(source, plan, scene.prepared.split)
    print_scores(source, scene, scores)
    print_coverage(source, scene)
    if row is not None:
        yield from printing_reasons(source, scene, row)
    usage = (
        "\nRun it beside the data file, or give that file's path." if plan.data.source.kind == "file" else ""
    )
    usage += _ENCODER_USAGE if texts_to_embed(plan) else ""
    return source.text(
        f"{plan.entry.name}, as fitted in the pyml workspace.\n\nNeeds pyml {__version__}.{usage}\n"
    )


def file_name(plan: Plan) -> str:
    """Return the name of the opened file. It comes from a link, so any folders are cut off."""
    return PureWindowsPath(plan.settings.text("data.name")).name or "data.csv"


def _load(source: Source, plan: Plan) -> None:
    origin, whole = plan.data.source, plan.data.whole
    source.section("The data.")
    if origin.kind == "file":
        source.add(f"path = sys.argv[1] if len(sys.argv) > 1 else {quoted(file_name(plan))}", needs="sys")
        source.assign(
            "table", Call(source.imported("read_table"), (Code("path"),), read_overrides(plan.settings))
        )
    elif origin.kind == "example":
        source.assign("table", Call(source.imported("datasets.load_table"), (origin.id,)))
    elif origin.kind == "drawn":
        columns = {name: whole[name] for name in whole}
        source.assign("table", Call(source.imported("table.Table"), (columns, whole.kinds)))
    else:
        making = Call(source.imported("datasets.generate"), (origin.id,), generator_arguments(plan.settings))
        source.assign("points, targets", making)
        made = {"y": Code("targets")}
        if origin.task == "classification":
            made = {"y": Code("points[:, 1]"), "class": Code(f'["{CLASS_NAMES}"[code] for code in targets]')}
        source.assign("table", Call(source.imported("table.Table"), ({"x": Code("points[:, 0]")} | made,)))


def _apply_formulas(source: Source, plan: Plan) -> None:
    if plan.data.formulas:
        source.section("New columns. Rows to predict need them too: add_columns(new_rows, formulas).")
        source.assign("formulas", dict(plan.data.formulas))
        source.add(f"table = {source.imported('formula.add_columns')}(table, formulas)")
    if condition := plan.settings.text("data.filter").strip():
        source.section("Only these rows are modelled.")
        source.assign("kept", Call(source.imported("formula.rows_where"), (Code("table"), condition)))
        source.add("table = table.take(kept)")


def _choose_rows(source: Source, plan: Plan) -> None:
    data = plan.data
    if plan.settings.text("data.duplicates") == "drop":
        source.section("Keep the first of each set of equal rows. Missing values count as equal.")
        compared = compared_columns(data.whole, data.identifiers)
        source.assign("compared", _without([name for name in data.identifiers if name not in compared]))
        source.add(
            "first = {}",
            "for position, cells in enumerate(zip(*(compared[name].tolist() for name in compared))):",
            "    first.setdefault(tuple(cell if cell == cell else None for cell in cells), position)",
            "table = table.take(list(first.values()))",
        )
    if data.sample_label:
        source.section(data.sample_label)
        source.add(
            f"shuffled = np.random.default_rng({plan.seed}).permutation(len(table))",
            f"table = table.take(np.sort(shuffled[:{len(data.table)}]))",
            f"print({quoted(data.sample_label)})",
            needs="numpy",
        )


def _choose_columns(source: Source, plan: Plan) -> None:
    data = plan.data
    needs_target = plan.task != "unsupervised" or len(data.classes) > 1
    source.section("The columns to learn from" + (", and the target." if needs_target else "."))
    others = [name for name in data.table if name not in plan.features.kinds]
    source.assign("X", _without(others))
    if not needs_target:
        return
    is_text = data.table[str(data.target)].dtype == object
    source.add(f"y = table[{quoted(str(data.target))}]")
    if data.has_target.all():
        source.add("rows = np.arange(len(table))", needs="numpy")
    else:
        has_target = "[label is not None for label in y]" if is_text else "~np.isnan(y)"
        source.add(f"rows = np.flatnonzero({has_target})  # those that have a target", needs="numpy")
    if data.y.dtype.kind == "i":
        source.add("y = np.nan_to_num(y, nan=-1).astype(int)  # the numbers name classes")
    elif data.task == "classification" and not is_text:
        source.add('y = np.array([f"{value:.15g}" for value in y], dtype=object)  # the numbers name classes')


def _without(columns: list[str]) -> Call | Code:
    return Call("table.drop", (columns,)) if columns else Code("table")


def _split(source: Source, plan: Plan, split: Split) -> None:
    method = plan.settings.text("split.by")
    if len(split.test):
        shape = {"stratify": Code("y[rows]")} if plan.task == "classification" else {}
        if method != "random":
            column = Code(f"table[{quoted(plan.settings.text('split.column'))}][rows]")
            shape = {"groups" if method == "group" else "times": column}
        source.section("Hold out the test rows.")
        sizes = {"test_size": plan.settings.number("split.test"), "random_state": plan.seed}
        source.assign("train, test", _splitting(source, "rows", sizes | shape))
    else:
        source.add("train = rows  # none are held out")
    if _hides_labels(plan, split):
        source.section("Only some of the training rows keep their labels.")
        kept = {"train_size": len(split.train), "random_state": plan.seed, "stratify": Code("y[train]")}
        source.assign("train, hidden", _splitting(source, "train", kept))


def _splitting(source: Source, rows: str, keywords: Mapping[str, object]) -> Call:
    return Call(source.imported("model_selection.train_test_split"), (Code(rows),), dict(keywords))


def _hides_labels(plan: Plan, split: Split) -> bool:
    return len(split.unlabelled) > int((~plan.data.has_target).sum())


def _build(source: Source, plan: Plan) -> None:
    source.section("How each kind of column becomes numbers.")
    pipeline = unfitted_pipeline(plan)
    (first, encoder), *later = pipeline.steps
    parts = []
    for kind, steps, columns in encoder.transformers:
        source.assign(f"{kind}_columns", columns)
        source.assign(f"{kind}_steps", steps)
        parts.append((kind, Code(f"{kind}_steps"), Code(f"{kind}_columns")))
    source.assign("preparation", encoder.set_params(transformers=parts))
    source.section("The preparation is part of the model, so it learns from the training rows alone.")
    source.assign("model", pipeline.set_params(steps=[(first, Code("preparation")), *later]))


def _fit(source: Source, plan: Plan, split: Split) -> None:
    if plan.task == "unsupervised":
        source.add("model.fit(X)")
    elif plan.entry.takes_unlabelled and len(split.unlabelled):
        parts = ["train"]
        parts += [] if plan.data.has_target.all() else ["np.setdiff1d(np.arange(len(table)), rows)"]
        parts += ["hidden"] if _hides_labels(plan, split) else []
        source.add(
            f"given = np.concatenate([{', '.join(parts)}])",
            "labels = y[given]",
            f"labels[len(train) :] = {None if plan.data.y.dtype == object else -1}  # unlabelled",
            "model.fit(X.take(given), labels)",
        )
    else:
        source.add("model.fit(X.take(train), y[train])")
