"""The errors and warnings that pyml raises beyond Python's own."""

__all__ = [
    "CollinearityWarning",
    "ConvergenceWarning",
    "DataConversionWarning",
    "FitFailedWarning",
    "NotFittedError",
    "UndefinedMetricWarning",
]


class NotFittedError(ValueError, AttributeError):
    """A model was used before `fit` was called."""


class ConvergenceWarning(UserWarning):
    """A solver stopped short of the optimum, or there is no optimum to reach."""


class CollinearityWarning(UserWarning):
    """Some columns are combinations of others, so their weights are not determined."""


class DataConversionWarning(UserWarning):
    """Input was reshaped to what the model needs."""


class FitFailedWarning(UserWarning):
    """Some fits of a cross-validation or a search failed, and were given the error score."""


class UndefinedMetricWarning(UserWarning):
    """A metric has no value on these rows, such as precision with no predicted positives."""


class _WeightsNotFoundError(FileNotFoundError):
    """The sentence encoder has no weights for these `texts`. In a browser, the page then encodes them."""

    def __init__(self, message: str, texts: list[str] | None = None) -> None:
        super().__init__(message)
        self.texts = texts or []
