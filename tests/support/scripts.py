"""Runs the scripts in `tests/pyml/porting/scripts`, which are written for scikit-learn, on either package."""

import contextlib
import io
import re
from pathlib import Path

import numpy as np

FOLDER = Path(__file__).parent.parent / "pyml" / "porting" / "scripts"
SCRIPTS = {file.stem: file.read_text("utf-8") for file in sorted(FOLDER.glob("*.py"))}


def output_of(name, package):
    """Return what a script prints, with only its import lines changed."""
    code = re.sub(r"^from sklearn\b", f"from {package}", SCRIPTS[name], flags=re.M)
    with contextlib.redirect_stdout(io.StringIO()) as output, np.printoptions(suppress=True):
        exec(compile(code, name, "exec"), {"__name__": "__main__"})
    return output.getvalue()
