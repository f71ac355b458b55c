"""The methods of pyml's dataclasses, compiled by the build.

`dataclasses` writes each class's methods as text and passes that to `exec`. In a browser that takes 2 ms a
class, and the first picture imports more than a hundred.
"""

import dataclasses
import marshal
from typing import Any


def use_compiled(table: bytes) -> None:
    """`table` is a marshalled dict from such texts to their bytecode. Any other text is compiled as usual."""
    compiled: dict[str, bytes] = marshal.loads(table)

    def execute(text: str, *namespaces: dict[str, Any]) -> None:
        exec(marshal.loads(compiled[text]) if text in compiled else text, *namespaces)

    # A module's own name comes before the builtin.
    vars(dataclasses)["exec"] = execute
