"""Find out which columns drive a fitted model, and how."""

from pyml.inspection._dependence import partial_dependence
from pyml.inspection._permutation import permutation_importance
from pyml.inspection._shapley.values import shapley_values

__all__ = ["partial_dependence", "permutation_importance", "shapley_values"]
