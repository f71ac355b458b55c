"""Run independent pieces of work: in turn with pauses, or side by side through joblib."""

from collections.abc import Callable, Mapping, Sequence
from numbers import Integral
from typing import Any, TypeAlias, TypeVar

from pyml._core.steps import Step, Work, as_part, run

Result = TypeVar("Result")

# A job can be pickled and sent to another process, which a started generator cannot.
Job: TypeAlias = Callable[[], Work[Result]]


def running_jobs(
    jobs: Sequence[Job[Result]],
    n_jobs: int | None = None,
    kind: str | None = None,
    facts: Callable[[int, Result], Mapping[str, Any]] = lambda index, result: {},
) -> Work[list[Result]]:
    """Return each job's result. After each, yield a step of this `kind` with `facts(index, result)`."""
    finished = None if n_jobs is None else _side_by_side(jobs, n_jobs)
    results = []
    for index, job in enumerate(jobs):
        result = (yield from as_part(job(), index, len(jobs))) if finished is None else finished[index]
        results.append(result)
        yield Step((index + 1) / len(jobs), kind, facts(index, result))
    return results


def _side_by_side(jobs: Sequence[Job[Result]], n_jobs: Any) -> list[Result] | None:
    if isinstance(n_jobs, bool) or not isinstance(n_jobs, Integral) or n_jobs == 0:
        raise ValueError(f"n_jobs must be None, a number of workers, or -1 for all, but is {n_jobs!r}.")
    if n_jobs == 1:
        return None
    try:
        from joblib import Parallel, delayed
    except ImportError:
        raise ImportError("n_jobs needs joblib. Install it, or leave n_jobs at None.") from None
    return list(Parallel(n_jobs=n_jobs)(delayed(_finish)(job) for job in jobs))


def _finish(job: Job[Result]) -> Result:
    return run(job())
