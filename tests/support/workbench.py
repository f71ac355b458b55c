"""The workspace's calls, made natively as the worker makes them."""

from urllib.parse import parse_qsl

from pyml._core.steps import run
from pyml.workbench.catalog import MODELS
from pyml.workbench.worker.methods import METHODS

DATA_FOR = {"classification": "moons", "regression": "sine", "unsupervised": "blobs"}
MODELS_AND_TASKS = [(model, task) for model, entry in MODELS.items() for task in entry.classes]


def call(method, settings, **arguments):
    """`settings` are a mapping, or written as in a link."""
    given = dict(parse_qsl(settings, keep_blank_values=True)) if isinstance(settings, str) else settings
    return run(METHODS[method](settings=given, **arguments))


def concluded(name, settings):
    """Plan a study, run each of its trials, and conclude, as the page does."""
    batches = call("plan_study", settings, name=name).batches
    outcomes = [[call("run_trial", **vars(trial)) for trial in batch] for batch in batches]
    return call("conclude_study", settings, name=name, outcomes=outcomes)
