"""The score for each number of neighbours, from the training rows alone."""

import numpy as np

from pyml import metrics
from pyml._core.steps import Step, Work, within
from pyml._core.types import Floats, Indices
from pyml.workbench.common.errors import Refusal
from pyml.workbench.common.wording import number
from pyml.workbench.results.fitted_state import Scene
from pyml.workbench.results.picture_types import Axis, Changes, Handle, Key, Line, Plot, Rule, axis_for
from pyml.workbench.views.neighbours import asks_neighbours
from pyml.workbench.views.neighbours.around import without_self
from pyml.workbench.views.shared.fitted_rows import sampling_note
from pyml.workbench.views.shared.registry import dragging, view

_COUNTS = (*range(1, 16), 20, 25, 30, 40, 50, 70, 100, 150, 200)
_MOST_CELLS = 500_000


@view("neighbour_count", "Choosing k", asks_neighbours, rank=10)
def score_by_count(scene: Scene) -> Work[Plot]:
    k, n_rows = scene.model.n_neighbors, len(scene.prepared.X)
    if n_rows < 3:
        raise Refusal("Comparing values of k takes at least 3 training examples.", prompt=True)
    # Far past this, the score falls so low that it would flatten the rest of the curve.
    useful = [count for count in _COUNTS if count <= max(15, k, n_rows // 3)]
    counts = np.unique(np.minimum([*useful, k], n_rows - 1))
    judged = np.random.default_rng(0).permutation(n_rows)[: max(50, min(1000, _MOST_CELLS // counts[-1]))]
    own, left_out = yield from scene.remember("counts", lambda: _scoring(scene, judged, counts))
    label = "R²" if scene.plan.task == "regression" else "Accuracy"
    best = int(left_out.argmax())
    verdict = f"The best leave-one-out score is at k = {counts[best]:,}: {number(left_out[best])}."
    return Plot(
        summary=f"{label} against the number of neighbours. {verdict}",
        caption="In the training score, each example is its own neighbour, so a small k scores too well. "
        f"{verdict} No test example is used.{sampling_note(len(judged), n_rows)}",
        legend=[Key("Training", "train", "line"), Key("Leave-one-out", "test", "line")],
        x=Axis("Neighbours k", (0.85, 1.15 * max(k, counts[-1])), "log"),
        y=axis_for(label, own, left_out, margin=0.1),
        layers=[
            Rule("x", k, f"k = {k:,}"),
            Line(counts, own, "train"),
            Line(counts, left_out, "test"),
            Handle(k, float(np.interp(k, counts, left_out)), "Neighbours k", "neighbour_count", along="x"),
        ],
    )


@dragging("neighbour_count", asks_neighbours)
def drag_count(scene: Scene, index: int, x: float, y: float) -> Changes:
    return {"n_neighbors": str(min(max(round(x), 1), len(scene.prepared.X), _COUNTS[-1]))}


def _scoring(scene: Scene, judged: Indices, counts: Indices) -> Work[Floats]:
    """Search once, for the most neighbours. Return the scores (2, counts) with and without the row itself."""
    model, actual = scene.model, scene.data.y[scene.prepared.rows[judged]]
    found = yield from within(model._neighbor_steps(scene.prepared.X[judged], int(counts[-1]) + 1), 0, 0.8)
    searches = found, without_self(found, judged)
    score = metrics.r2_score if scene.plan.task == "regression" else lambda a, b: np.mean(a == b)
    scores = np.empty((2, len(counts)))
    for index, k in enumerate(counts):
        answers = (model._predict_from(d[:, :k], rows[:, :k]) for d, rows in searches)
        scores[:, index] = [score(actual, scene.prepared.scale.restored(answer)) for answer in answers]
        yield Step(0.8 + 0.2 * index / len(counts))
    return scores
