"""Check and correct probabilities, so that of the rows given 20%, about 20% are positive."""

from pyml.calibration._classifier import CalibratedClassifierCV
from pyml.calibration._curve import calibration_curve

__all__ = ["CalibratedClassifierCV", "calibration_curve"]
