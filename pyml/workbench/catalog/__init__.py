"""Everything that the workspace offers: data, models and their controls, with the defaults of a link."""

from pyml.workbench.catalog import ensembles, linear, nonlinear, unsupervised
from pyml.workbench.catalog.controls import Task
from pyml.workbench.catalog.entry import Entry

FAMILIES: dict[str, tuple[Entry, ...]] = {
    "Linear": linear.ENTRIES,
    "Curved": nonlinear.ENTRIES,
    "Ensembles": ensembles.ENTRIES,
    "Without a target": unsupervised.ENTRIES,
}
MODELS = {entry.id: entry for entries in FAMILIES.values() for entry in entries}

# In place of a model's id, it asks for the search for the best model.
AUTO = "auto"
DEFAULT_SOURCE = "moons"
DEFAULT_MODELS: dict[Task, str] = {"classification": "tree", "regression": "tree", "unsupervised": "kmeans"}
