from pyml.formula import FormulaTransformer

ESTIMATORS = [(FormulaTransformer({"double": "2 * x0"}), {})]
