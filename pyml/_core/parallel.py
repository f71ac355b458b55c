"""Run independent pieces of work: in turn with pauses, or side by side through joblib."""

import sys
from collections.abc import Callable, Mapping, Sequence
from numbers import Integral
from typing import Any, TypeAlias, TypeVar

from pyml._core.steps import Step, Work, as_part, run

Result = TypeVar("Result")

# A job can be pickled and sent to another process, which a started generator cannot.
Job: TypeAlias = Callable[..., Work[Result]]


def running_jobs(
    jobs: Sequence[Job[Result]],
    n_jobs: int | None = None,
    kind: str | None = None,
    facts: Callable[[int, Result], Mapping[str, Any]] = lambda index, result: {},
    *,
    data: Sequence[Any] = (),
) -> Work[list[Result]]:
    """Return each `job(*data)`'s result. After each, yield a step of this `kind` with `facts(index, result)`.

    Large inputs that the jobs share belong in `data`. Dask sends a task's own arguments to each worker
    once, but copies whatever is inside a job with every task.
    """
    finished = _side_by_side(jobs, data, n_jobs) if _is_parallel(n_jobs) else None
    results = []
    for index, job in enumerate(jobs):
        result = (yield from as_part(job(*data), index, len(jobs))) if finished is None else finished[index]
        results.append(result)
        yield Step((index + 1) / len(jobs), kind, facts(index, result))
    return results


def _is_parallel(n_jobs: Any) -> bool:
    if n_jobs is None:
        # None leaves the choice to `parallel_config`, which only a program that imported joblib can be in.
        joblib = sys.modules.get("joblib")
        return joblib is not None and joblib.effective_n_jobs(None) > 1
    if isinstance(n_jobs, bool) or not isinstance(n_jobs, Integral) or n_jobs == 0:
        raise ValueError(f"n_jobs must be None, a number of workers, or -1 for all, but is {n_jobs!r}.")
    return bool(n_jobs != 1)


def _side_by_side(jobs: Sequence[Job[Result]], data: Sequence[Any], n_jobs: int | None) -> list[Result]:
    try:
        from joblib import Parallel, delayed
    except ImportError:
        raise ImportError("n_jobs needs joblib. Install it, or leave n_jobs at None.") from None
    return list(Parallel(n_jobs=n_jobs)(delayed(_finish)(job, *data) for job in jobs))


def _finish(job: Job[Result], *data: Any) -> Result:
    return run(job(*data))
