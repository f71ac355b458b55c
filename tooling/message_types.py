"""Write the page's types of all that Python sends it: `python -m tooling.message_types`.

They come from the annotations of the calls, of the worker's reports and of the catalog, so a field that is
renamed in Python fails `tsc` wherever the page still uses the old name.
"""

import inspect
import sys
import textwrap
import typing
from collections.abc import Callable, Mapping
from typing import Any

from pyml.workbench.catalog.__main__ import Catalog
from pyml.workbench.worker import methods
from pyml.workbench.worker.reports import JobReport
from tooling.paths import MESSAGE_TYPES
from tooling.process import BuildError
from tooling.typescript import Property, Translator

_HEADER = "// Written by tooling/message_types.py from the annotations in pyml/workbench. Do not edit."


def message_types(calls: Mapping[str, Callable[..., Any]]) -> str:
    """Return a TypeScript module, whose `Methods` gives the arguments and the result of each call."""
    modules = [sys.modules[name] for name in sorted(sys.modules) if name.startswith("pyml.workbench.")]
    translator = Translator(modules)
    entries = "".join(f"{name}: {_signature(call, translator)};\n" for name, call in calls.items())
    translator.type_of(JobReport, "JobReport")
    translator.type_of(Catalog, "Catalog")
    declarations = {"Methods": _braced(entries), **dict(sorted(translator.declarations.items()))}
    exports = [f"export type {name} = {text};" for name, text in declarations.items()]
    return "\n\n".join([_HEADER, *exports]) + "\n"


def _signature(call: Callable[..., Any], translator: Translator) -> str:
    hints = typing.get_type_hints(call)
    arguments = [
        Property(name, hints[name], is_optional=parameter.default is not parameter.empty)
        for name, parameter in inspect.signature(call).parameters.items()
    ]
    _step, _sent, result = typing.get_args(hints["return"])
    return _braced(
        f"arguments: {translator.object_type(arguments, call.__name__)};\n"
        f"result: {translator.type_of(result, f'The result of {call.__name__}')};\n"
    )


def _braced(lines: str) -> str:
    return f"{{\n{textwrap.indent(lines, '  ')}}}"


if __name__ == "__main__":
    try:
        text = message_types(methods.functions())
    except BuildError as error:
        sys.exit(str(error))
    # Another build's `tsc` may be reading it.
    if not MESSAGE_TYPES.exists() or MESSAGE_TYPES.read_text("utf-8") != text:
        MESSAGE_TYPES.write_text(text, "utf-8")
