"""Hands a ladder's unplayed games to threads of this process, or to a Dask cluster."""

from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice

from bot.lab.ladder.plan import Pairing
from bot.lab.ladder.store import Row, Store
from bot.lab.ladder.worker import POOL, Job, Result, run_job
from bot.runtime.errors import InputError

_SCHEDULER_SECONDS = 10


@dataclass(frozen=True)
class Runner:
    jobs: int | None
    """Games at a time. By default one here, and one for each thread of a cluster."""
    scheduler: str | None
    timeout_seconds: float
    keep_all: bool

    def run(self, pairings: list[Pairing], store: Store, finished: Callable[[Row], None]) -> None:
        waiting = iter(pairings)
        playing: dict[Future[Result], Pairing] = {}
        with _cluster(self.scheduler) if self.scheduler else _threads(self.jobs or 1) as places:
            executor, capacity = places
            while True:
                # Handed out one by one, so that each game starts from the latest learning files.
                for pairing in islice(waiting, (self.jobs or capacity) - len(playing)):
                    job = Job(pairing.fixture, *store.learning(pairing), self.timeout_seconds)
                    playing[executor.submit(run_job, job)] = pairing
                if not playing:
                    return
                for future in wait(playing, return_when=FIRST_COMPLETED).done:
                    finished(store.add(playing.pop(future), future.result(), self.keep_all))


@contextmanager
def _threads(jobs: int) -> Iterator[tuple[Executor, int]]:
    with ThreadPoolExecutor(jobs) as executor:
        try:
            yield executor, jobs
        finally:
            POOL.close()


@contextmanager
def _cluster(address: str) -> Iterator[tuple[Executor, int]]:
    try:
        from distributed import Client
    except ImportError:
        raise InputError("--scheduler needs Dask: pip install 'dask[distributed]'") from None
    try:
        client = Client(address, timeout=_SCHEDULER_SECONDS)
    except (OSError, ValueError) as error:
        raise InputError(f"no Dask scheduler at {address}: {error}") from None
    with client:
        client.wait_for_workers(1)
        yield client.get_executor(pure=False), sum(client.nthreads().values())
