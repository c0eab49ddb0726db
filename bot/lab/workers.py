"""Does jobs in processes that are reused, and replaced if a job hangs or crashes.

A job carries its files with it both ways, so that it may run on another machine.
"""

import contextlib
import faulthandler
import os
import pickle
import queue
import shutil
import socket
import subprocess
import sys
import tempfile
import threading
import traceback
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Protocol

import bot
from bot.lab.files import Files, read_files
from bot.runtime.errors import InputError
from bot.runtime.kernels import warm

HUNG_SECONDS = 150
"""Between two calls of `show_life`. A silent engine is given up sooner, so this is our own hang."""
KEPT = "kept"
"""What a job leaves in this folder of its scratch folder comes back, even if it crashes."""
_SERVE = f"import sys; sys.path[0] = sys.argv.pop(1); from {__name__} import serve; serve()"


class Job(Protocol):
    def prepare(self) -> None:
        """Check that this machine can do it, and import its kernels. This is off its clock."""

    def run(self, scratch: Path) -> Any: ...


@dataclass
class Result:
    value: Any = None
    crashed: str | None = None
    """`praetor`, `engine` or `timeout`."""
    reason: str = ""
    kept: Files = field(default_factory=dict)


def run_job(job: bytes, timeout_seconds: float) -> Result:
    """What a thread, or a Dask worker, runs for one pickled job.

    A worker that cannot so much as start it raises `InputError`, since that is no result.
    """
    return POOL.run(job, timeout_seconds)


def show_life(_frame: int = 0) -> None:
    # The watchdog needs no interpreter lock, so it fires inside a kernel too, and says where.
    faulthandler.dump_traceback_later(HUNG_SECONDS, exit=True)


class _Worker:
    def __init__(self) -> None:
        self._folder = Path(tempfile.mkdtemp(prefix="praetor-worker-"))
        self._output = self._folder / "output.log"
        with self._output.open("ab") as output:
            self.process = subprocess.Popen(
                [sys.executable, "-c", _SERVE, Path(bot.__file__).parent.parent, self._folder],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=output,
                start_new_session=True,  # Ctrl-C must not look like a crash of the game
            )

    def run(self, job: bytes, timeout_seconds: float) -> Result:
        scratch = self._folder / "job"
        shutil.rmtree(scratch, ignore_errors=True)
        (scratch / KEPT).mkdir(parents=True)
        self._output.write_bytes(b"")
        result = self._ask(job, timeout_seconds)
        result.kept = read_files(scratch / KEPT)
        for log in (*sorted(scratch.glob("*/write/praetor.log")), self._output):
            if content := log.read_bytes():
                result.kept[log.name] = result.kept.get(log.name, b"") + content
        return result

    def close(self) -> None:
        self.process.kill()
        with contextlib.suppress(OSError):
            self.process.communicate()
        shutil.rmtree(self._folder, ignore_errors=True)

    def _ask(self, job: bytes, timeout_seconds: float) -> Result:
        assert self.process.stdin and self.process.stdout
        timed_out = threading.Event()

        def give_up() -> None:
            timed_out.set()
            self.process.kill()

        timer = threading.Timer(timeout_seconds, give_up)
        timer.daemon = True
        try:
            self.process.stdin.write(pickle.dumps(job))
            self.process.stdin.flush()
            if refusal := pickle.load(self.process.stdout):
                raise InputError(f"a worker on {socket.gethostname()} cannot play: {refusal}")
            timer.start()
            return pickle.load(self.process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            code = self.process.wait()
        finally:
            timer.cancel()
        if timed_out.is_set():
            return Result(None, "timeout", f"not over after {timeout_seconds:g} s")
        hung = b"Timeout (" in self._output.read_bytes()
        return Result(None, "praetor", "it hung" if hung else f"its process ended with code {code}")


class _Pool:
    """The workers of this process: one for each job that it has run at the same time."""

    def __init__(self) -> None:
        self._idle: list[_Worker] = []
        self._busy: set[_Worker] = set()
        self._lock = threading.Lock()

    def run(self, job: bytes, timeout_seconds: float) -> Result:
        with self._lock:
            worker = self._idle.pop() if self._idle else _Worker()
            self._busy.add(worker)
        try:
            return worker.run(job, timeout_seconds)
        finally:
            with self._lock:
                if worker in self._busy and worker.process.poll() is None:
                    self._idle.append(worker)
                else:
                    worker.close()
                self._busy.discard(worker)

    def close(self) -> None:
        with self._lock:
            while self._busy:
                self._busy.pop().process.kill()
            while self._idle:
                self._idle.pop().close()


POOL = _Pool()


def serve() -> None:
    """A worker process: jobs in, results out, until its owner goes."""
    folder = Path(sys.argv[1])
    results = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    faulthandler.enable()
    jobs: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(jobs, folder), daemon=True).start()

    def answer(value: object) -> None:
        results.write(pickle.dumps(value))
        results.flush()

    while True:
        try:
            job = pickle.loads(jobs.get())
            job.prepare()
            warm()
        except Exception as error:
            answer(str(error) if isinstance(error, InputError) else repr(error))
        else:
            answer(None)
            answer(_do(job, folder / "job"))


def _listen(jobs: "queue.SimpleQueue[bytes]", folder: Path) -> None:
    with contextlib.suppress(EOFError, pickle.UnpicklingError):
        while True:
            jobs.put(pickle.load(sys.stdin.buffer))
    shutil.rmtree(folder, ignore_errors=True)
    os._exit(1)


def _do(job: Job, scratch: Path) -> Result:
    try:
        return Result(job.run(scratch))
    except InputError as error:
        return Result(None, "engine", str(error))
    except Exception as error:
        traceback.print_exc()
        return Result(None, "praetor", repr(error))
    finally:
        faulthandler.cancel_dump_traceback_later()
