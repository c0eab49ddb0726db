"""Hands jobs to workers of this process, or to a Dask cluster."""

import pickle
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from typing import TypeVar

from bot.lab.workers import POOL, Job, Result, run_job
from bot.runtime.errors import InputError

_SCHEDULER_SECONDS = 10
WORKER_SECONDS = 30
"""How long a cluster may be without a worker."""
_LOOK_SECONDS = 1

Key = TypeVar("Key")


@dataclass(frozen=True)
class Runner:
    executor: Executor
    capacity: Callable[[], int]
    """How many jobs to have under way."""
    timeout_seconds: float

    def results(self, jobs: Iterable[tuple[Key, Job]]) -> Iterator[tuple[Key, Result]]:
        """As they end. A job is taken only when it can start, and so may build on the results."""
        waiting = iter(jobs)
        running: dict[Future[Result], Key] = {}
        while True:
            for key, job in islice(waiting, max(self.capacity() - len(running), 0)):
                future = self.executor.submit(run_job, pickle.dumps(job), self.timeout_seconds)
                running[future] = key
            if not running:
                return
            for future in wait(running, _LOOK_SECONDS, FIRST_COMPLETED).done:
                yield running.pop(future), _result(future)


@contextmanager
def open_runner(jobs: int | None, scheduler: str | None, timeout: float) -> Iterator[Runner]:
    """By default one job at a time here, and one for each thread of a cluster.

    Jobs still under way at the end are given up.
    """
    if scheduler:
        with _cluster(scheduler) as (executor, threads):
            yield Runner(executor, lambda: threads() and (jobs or threads()), timeout)
        return
    with ThreadPoolExecutor(jobs or 1) as executor:
        try:
            yield Runner(executor, lambda: jobs or 1, timeout)
        finally:
            POOL.close()


def _result(future: "Future[Result]") -> Result:
    try:
        return future.result()
    except (InputError, OSError):
        raise
    except Exception as error:  # a job's own come back in its result, so this is the cluster's
        raise InputError(f"a worker could not take a job; has it this Praetor? {error!r}") from None


@contextmanager
def _cluster(address: str) -> Iterator[tuple[Executor, Callable[[], int]]]:
    try:
        from distributed import Client
    except ImportError:
        raise InputError("--scheduler needs Dask: pip install 'dask[distributed]'") from None
    try:
        client = Client(address, timeout=_SCHEDULER_SECONDS)
    except (OSError, ValueError) as error:
        raise InputError(f"no Dask scheduler at {address}: {error}") from None

    def threads() -> int:
        deadline = time.monotonic() + WORKER_SECONDS
        while not (count := sum(client.nthreads().values())):
            if time.monotonic() > deadline:
                raise InputError(
                    f"the Dask scheduler at {address} has had no worker for {WORKER_SECONDS} s; "
                    f"start one with `dask worker {address}`"
                )
            time.sleep(_LOOK_SECONDS / 5)
        return count

    with client:
        yield client.get_executor(pure=False), threads
