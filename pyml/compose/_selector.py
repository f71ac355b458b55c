"""Choose the columns of a data frame by their names or types."""

import re
from dataclasses import KW_ONLY, dataclass
from typing import Any

from pyml._core.types import Data


@dataclass(frozen=True)
class make_column_selector:
    """A function of a pandas data frame that lists some of its columns, for `ColumnTransformer`.

    A column is chosen if the regular expression `pattern` occurs in its name, and its type passes
    `dtype_include` and `dtype_exclude`, which are as in pandas's `select_dtypes`. A model file can hold a
    type that is given by name, such as "number".
    """

    pattern: str | None = None
    _: KW_ONLY
    dtype_include: Any = None
    dtype_exclude: Any = None

    def __call__(self, df: Data) -> list[Any]:
        if not hasattr(df, "select_dtypes"):
            raise ValueError("make_column_selector needs a pandas data frame. Otherwise, list the columns.")
        if self.dtype_include is not None or self.dtype_exclude is not None:
            df = df.iloc[:0].select_dtypes(include=self.dtype_include, exclude=self.dtype_exclude)
        return [name for name in df.columns if re.search(self.pattern or "", str(name))]
