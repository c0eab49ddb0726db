"""Plays a ladder's games in processes that are reused, and replaced if a game hangs or crashes.

A job carries its files with it both ways, so that it may run on another machine.
"""

import contextlib
import faulthandler
import os
import pickle
import queue
import shutil
import subprocess
import sys
import tempfile
import threading
import traceback
from dataclasses import dataclass, field, replace
from pathlib import Path

import bot
from bot.matches.game import Fixture, Outcome, check, play_game
from bot.matches.session import Watcher
from bot.matches.watchers import Pulse
from bot.replay.recorder import Recorder
from bot.runtime.errors import InputError
from bot.runtime.folders import Folders
from bot.runtime.kernels import warm

HUNG_SECONDS = 150
"""For a hundred frames. A silent engine is given up sooner, so this catches our own hangs."""

Files = dict[str, bytes]
"""Contents by relative path."""


@dataclass(frozen=True)
class Job:
    fixture: Fixture
    learning: Files
    rival_learning: Files
    timeout_seconds: float


@dataclass
class Result:
    outcome: Outcome | None = None
    crashed: str | None = None
    """`praetor`, `rival`, `engine` or `timeout`."""
    reason: str = ""
    evidence: Files = field(default_factory=dict)
    """Recordings and logs."""
    rival_learning: Files = field(default_factory=dict)


def read_files(folder: Path) -> Files:
    found = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


def write_files(folder: Path, files: Files) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        partial = path.with_name(f"{path.name}.partial")
        partial.write_bytes(content)
        partial.replace(path)


class _Worker:
    def __init__(self) -> None:
        self._folder = Path(tempfile.mkdtemp(prefix="praetor-ladder-"))
        self._output = self._folder / "output.log"
        search_path = [str(Path(bot.__file__).parent.parent), os.environ.get("PYTHONPATH")]
        with self._output.open("ab") as output:
            self.process = subprocess.Popen(
                [sys.executable, "-c", f"from {__name__} import serve; serve()", self._folder],
                env={**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, search_path))},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=output,
                start_new_session=True,  # Ctrl-C must not look like a crash of the game
            )

    def play(self, job: Job) -> Result:
        game = self._folder / "game"
        shutil.rmtree(game, ignore_errors=True)
        self._output.write_bytes(b"")
        write_files(game / "read", job.learning)
        write_files(game / "rival" / "read", job.rival_learning)
        write_files(game / "rival" / "write", {})
        result = self._ask(job)
        result.evidence = read_files(game / "replays")
        for log in (*game.glob("write/*.log"), self._output):
            if content := log.read_bytes():
                result.evidence[log.name] = content
        result.rival_learning = read_files(game / "rival" / "write")
        return result

    def close(self) -> None:
        self.process.kill()
        self.process.communicate()
        shutil.rmtree(self._folder, ignore_errors=True)

    def _ask(self, job: Job) -> Result:
        assert self.process.stdin and self.process.stdout
        timed_out = threading.Event()

        def give_up() -> None:
            timed_out.set()
            self.process.kill()

        timer = threading.Timer(job.timeout_seconds, give_up)
        timer.daemon = True
        try:
            pickle.load(self.process.stdout)  # it is ready: compiling is not on the game's clock
            timer.start()
            self.process.stdin.write(pickle.dumps(job.fixture))
            self.process.stdin.flush()
            return pickle.load(self.process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            code = self.process.wait()
        finally:
            timer.cancel()
        if timed_out.is_set():
            return Result(None, "timeout", f"not over after {job.timeout_seconds:g} s")
        hung = b"Timeout (" in self._output.read_bytes()
        return Result(None, "praetor", "it hung" if hung else f"its process ended with code {code}")


class _Pool:
    """The workers of this process: one for each game that it has run at the same time."""

    def __init__(self) -> None:
        self._idle: list[_Worker] = []
        self._busy: set[_Worker] = set()
        self._lock = threading.Lock()

    def play(self, job: Job) -> Result:
        with self._lock:
            worker = self._idle.pop() if self._idle else _Worker()
            self._busy.add(worker)
        try:
            return worker.play(job)
        finally:
            with self._lock:
                self._busy.remove(worker)
                if worker.process.poll() is None:
                    self._idle.append(worker)
                else:
                    worker.close()

    def close(self) -> None:
        with self._lock:
            for worker in self._busy:
                worker.process.kill()
            while self._idle:
                self._idle.pop().close()


POOL = _Pool()


def run_job(job: Job) -> Result:
    """What a thread, or a Dask worker, runs for one game."""
    return POOL.play(job)


def serve() -> None:
    """A worker process: fixtures in, results out, until its owner goes."""
    folder = Path(sys.argv[1])
    results = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    faulthandler.enable()
    fixtures: queue.SimpleQueue[Fixture] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(fixtures, folder), daemon=True).start()
    warm()
    while True:
        results.write(pickle.dumps("ready"))
        results.flush()
        results.write(pickle.dumps(_play(fixtures.get(), folder / "game")))


def _listen(fixtures: "queue.SimpleQueue[Fixture]", folder: Path) -> None:
    with contextlib.suppress(EOFError, pickle.UnpicklingError):
        while True:
            fixtures.put(pickle.load(sys.stdin.buffer))
    shutil.rmtree(folder, ignore_errors=True)
    os._exit(1)


def _play(fixture: Fixture, scratch: Path) -> Result:
    def wind_watchdog(_frame: int) -> None:
        # It needs no interpreter lock, so it fires inside a kernel too, and says where.
        faulthandler.dump_traceback_later(HUNG_SECONDS, exit=True)

    places = {name: scratch / name for name in ("read", "write", "replays")}
    folders = replace(Folders.local(), **places)
    folders.replays.mkdir()
    watchers: list[Watcher] = [Pulse(wind_watchdog), Recorder(folders.replays / "game.rec")]
    try:
        check(fixture)  # on a cluster, this machine may lack what the ladder's own has
        warm()
        wind_watchdog(0)
        outcome = play_game(
            fixture, folders, watchers, folders.replays / "game.rep", scratch / "rival"
        )
    except InputError as error:
        return Result(None, "engine", str(error))
    except Exception as error:
        traceback.print_exc()
        return Result(None, "praetor", repr(error))
    finally:
        faulthandler.cancel_dump_traceback_later()
    failure = outcome.extras.get("rival_crash")
    return Result(outcome, "rival" if failure else None, failure or "")
