"""Results as pandas data frames, for those who ask for them. Nothing else imports pandas."""

from typing import Any

import numpy as np

from pyml._core.types import Data


def import_pandas(needed_by: str) -> Any:
    try:
        import pandas
    except ImportError:
        raise ImportError(f"{needed_by} needs pandas. Install it, or work with arrays.") from None
    return pandas


def as_frame(transformer: Any, output: Data, X: Data) -> Any:
    """Label a transformer's output with its feature names, and with the index of the input X."""
    pandas = import_pandas("set_output(transform='pandas')")
    if isinstance(output, pandas.DataFrame):
        return output
    has_labels = isinstance(X, pandas.DataFrame | pandas.Series)
    if hasattr(transformer, "get_feature_names_out"):
        names = transformer.get_feature_names_out()
    else:
        names = getattr(output, "columns", None)
    frame = pandas.DataFrame(np.asarray(output), index=X.index if has_labels else None, columns=names)
    return frame.infer_objects()
