"""What one stage of a k-means run tells the timeline."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any

import numpy as np

from pyml._core.types import Floats
from pyml.cluster._centres import cluster_errors
from pyml.cluster._lloyd import Lloyd


class StepFacts(Mapping[str, Any]):
    """The numbers of a stage, worked out when first read: its SSE costs more than the stage itself."""

    def __init__(self, run: Lloyd, kind: str, previous_centres: Floats) -> None:
        self._state = run.rows, run.weights, run.labels, run.centres
        self._known: dict[str, Any] = {"iteration": run.iteration, "centers": run.centres}
        if kind == "assign":
            self._known |= {"moved": len(run.moved), "moved_rows": run.moved}
        else:
            self._known |= {"previous_centers": previous_centres, "shifts": run.shifts}
            self._known["refilled"] = run.refilled

    @cached_property
    def _facts(self) -> dict[str, Any]:
        errors = cluster_errors(*self._state)
        sizes = np.bincount(self._state[2], minlength=len(errors))
        return self._known | {"sizes": sizes, "sse": float(errors.sum()), "cluster_sse": errors}

    def __getitem__(self, name: str) -> Any:
        return self._facts[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._facts)

    def __len__(self) -> int:
        return len(self._facts)
