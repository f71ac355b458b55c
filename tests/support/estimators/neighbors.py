from pyml.neighbors import LocalOutlierFactor

ESTIMATORS = [
    (LocalOutlierFactor(), {}),
    (LocalOutlierFactor(novelty=True), {}),
]
