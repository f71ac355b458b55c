"""What is said of a whole file's predictions, in the page and on the command line alike."""

from collections.abc import Mapping
from typing import Any

from pyml._core.types import Array
from pyml._core.wording import counted
from pyml.workbench.calls.predicting.outputs import LOWER, PREDICTION
from pyml.workbench.common.wording import percent, threshold_text
from pyml.workbench.fitting.answers import threshold_of


def tally_in_words(model: Any, outputs: Mapping[str, Array], positive: Any = None) -> str:
    """Count the rows of the positive class, or explain the bounds. A threshold names its own class."""
    at = ""
    if cut := threshold_of(model):
        positive, at = model.classes_.tolist()[cut[0]], f", at a threshold of {threshold_text(cut[1])}"
    if positive is not None:
        predicted = outputs[PREDICTION]
        count = predicted.tolist().count(positive)
        verb = "is" if count == 1 else "are"
        return f"{count:,} of {counted(len(predicted), 'row')} {verb} predicted as {str(positive)!r}{at}."
    if LOWER in outputs and hasattr(model, "coverage"):
        return f"For about {percent(model.coverage)} of rows, the true value lies between lower and upper."
    return ""
