"""The lines of a script that repeat the Shapley values of one row."""

from typing import Any

import numpy as np

from pyml._core.steps import Work
from pyml.table import Table
from pyml.workbench.calls.exports.source import Call, Code, Source
from pyml.workbench.calls.predicting.row_reasons import one_row
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.results.reasons import EVALUATIONS, explainer_for


def printing_reasons(source: Source, scene: Scene, position: int) -> Work[None]:
    """`position` is in the whole table. The row is written out, since a filter or a sample may drop it."""
    explainer = yield from explainer_for(scene)
    row = one_row(scene.data.whole, position)[scene.plan.features.columns]
    label = (yield from explainer.explaining_one(row)).label
    source.section(
        "Why one row gets its prediction, against typical rows: quantiles of the training columns."
    )
    source.assign("row", _written(source, row))
    source.assign("typical", _written(source, explainer.background))
    options: dict[str, Any] = {} if label is None else {"label": label, "response_method": explainer.method}
    arguments = (Code(_path(explainer.model, explainer.core)), Code("row"), Code("typical"))
    function = source.imported("inspection.shapley_values")
    source.assign("[effects]", Call(function, arguments, options | {"max_evaluations": EVALUATIONS}))
    if explainer.gives_factors:
        source.add("effects = np.exp(effects)  # factors, since the model is on a log scale", needs="numpy")
    elif (stretch := explainer.units[0]) != 1:
        source.add(f"effects *= {stretch!r}  # from the standardised target to the data's units")
    source.add("for name, effect in zip(row.columns, effects):", '    print(f"effect of {name}:", effect)')


def _written(source: Source, table: Table) -> Call:
    source.add(needs="numpy")
    columns = {}
    for name, kind in table.kinds.items():
        values, dtype = table[name], {"number": "float", "date": str(table[name].dtype)}.get(kind, "object")
        cells = np.datetime_as_string(values) if kind == "date" else values
        columns[name] = Call("np.array", (cells,), {"dtype": dtype})
    return Call(source.imported("table.Table"), (columns, table.kinds))


def _path(model: Any, inner: Any) -> str:
    """Return the expression that leads from `model` through its wrappers to `inner`."""
    path = "model"
    while model is not inner:
        path += "." + next(
            name for name, own in vars(model).items() if own is model._wrapped and name[-1] == "_"
        )
        model = model._wrapped
    return path
