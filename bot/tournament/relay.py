"""Seats an installed entry, a Windows program, at a server that this process has joined."""

import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

import psutil

import bot
from bot.bridge.transport import FRAME_READY, Transport
from bot.runtime.errors import InputError
from bot.tournament import windows
from bot.tournament.installing import Installed
from bot.tournament.venues import VENUES

SILENCE_SECONDS = 300
_LEAVING_SECONDS = 20
_WINDOWS_END = (
    "import sys; sys.path.insert(0, sys.argv[1]); "
    "from bot.tournament.windows_end import relay; relay(sys.argv[2])"
)


class EntryGone(InputError):
    """The entry ended, or stopped answering."""


class Relay:
    """A transport that shows each frame to the entry before it hands the frame back.

    `memory_file` is the file behind the server's memory. Call `start`, and in any case `close`.
    """

    def __init__(
        self, server: Transport, memory_file: Path, entry: Installed, system: windows.Windows
    ) -> None:
        self.memory = server.memory
        self.wall_ms = self.cpu_ms = 0.0
        """What the entry took over the last frame that it answered. CPU time needs Linux."""
        self.peak_bytes = 0
        self._server, self._entry, self._system = server, entry, system
        self._starter: subprocess.Popen[bytes] | None = None
        self._process: psutil.Process | None = None
        self._heard_at, self._is_shown = time.monotonic(), False
        source = system.path(Path(bot.__file__).parent.parent)
        command = [str(entry.python), "-B", "-c", _WINDOWS_END, source, system.path(memory_file)]
        self._lock = system.lock()
        self._lock.acquire()  # until it is joined, or another entry might join it
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        self._end = system.start(command, entry.starcraft, bufsize=0, **pipes)
        self._printed = [windows.Printed(self._end.stderr).text]
        threading.Thread(target=self._watch, daemon=True).start()

    def start(self) -> float:
        """Start the entry as its runner does. Returns the seconds until it had connected."""
        self._hear()
        started = time.monotonic()
        self._starter = self._start_entry()
        self._hear()
        seconds = time.monotonic() - started
        self._lock.release()
        self._process = next(iter(self._pythons()), None)
        return seconds

    def wait(self) -> None:
        self._server.wait()
        self._is_shown = False

    def show(self) -> None:
        """Have the entry answer the frame in hand, unless it has."""
        if self._is_shown:
            return
        assert self._end.stdin
        wall, cpu = time.perf_counter(), self._cpu_seconds()
        self._heard_at = time.monotonic()
        with suppress(OSError):
            self._end.stdin.write(FRAME_READY)
        self._hear()
        self.wall_ms = (time.perf_counter() - wall) * 1000
        self.cpu_ms = max(0.0, self._cpu_seconds() - cpu) * 1000
        self._is_shown = True

    def reply(self) -> None:
        self.show()
        self._server.reply()

    def close(self) -> None:
        """Let the entry go, and end it if it will not. The server is left as it is."""
        self._lock.release(force=True)
        if self._process and sys.platform == "linux":
            with suppress(OSError, IndexError):
                status = Path(f"/proc/{self._process.pid}/status").read_text()
                self.peak_bytes = int(status.split("VmHWM:")[1].split()[0]) * 1024
        for stream in (self._end.stdin, self._end.stdout):
            assert stream
            stream.close()
        for program in filter(None, (self._end, self._starter)):
            with suppress(subprocess.TimeoutExpired):
                program.wait(_LEAVING_SECONDS if self._is_shown else 0)
            program.kill()
            program.wait()
        for process in self._pythons():
            with suppress(psutil.Error):
                process.kill()

    def _start_entry(self) -> "subprocess.Popen[bytes]":
        """BASIL's runner sends an entry's output to a file, and AIIDE's to a pipe."""
        entry, log = self._entry, self._entry.starcraft.with_name("bot.log")
        streams = {"stdin": subprocess.DEVNULL, "stderr": subprocess.STDOUT}
        with log.open("ab") as file:
            output = file if VENUES[entry.manifest.venue].starts_exe else subprocess.PIPE
            starter = self._system.start(entry.command, entry.starcraft, stdout=output, **streams)
        self._printed.append(lambda: log.read_text("utf-8", "replace"))
        if starter.stdout:
            self._printed.append(windows.Printed(starter.stdout).text)
        return starter

    def _hear(self) -> None:
        assert self._end.stdout
        if not self._end.stdout.read(1):
            is_silent = time.monotonic() - self._heard_at > SILENCE_SECONDS
            with suppress(subprocess.TimeoutExpired):
                (self._starter or self._end).wait(2)  # for its last words
            words = windows.last_error("".join(text() for text in self._printed))
            what = "stopped answering" if is_silent else "ended"
            raise EntryGone(f"the entry {what}: {words or 'it printed nothing'}")
        self._heard_at = time.monotonic()

    def _watch(self) -> None:
        """`_hear` blocks for as long as the Windows end lives."""
        while self._end.poll() is None:
            has_ended = self._starter and self._starter.poll() is not None
            if has_ended or time.monotonic() - self._heard_at > SILENCE_SECONDS:
                self._end.kill()
            time.sleep(0.5)

    def _pythons(self) -> list[psutil.Process]:
        """The entry's own. Under Wine they are nobody's children, but they share its folder."""
        folder = str(self._entry.starcraft.resolve())
        return [
            process
            for process in psutil.process_iter(["cwd", "cmdline"])
            if process.info["cwd"] == folder
            and "bot.tournament.entry" in (process.info["cmdline"] or ())
        ]

    def _cpu_seconds(self) -> float:
        if self._process and sys.platform == "linux":
            with suppress(OSError):
                return time.clock_gettime(~self._process.pid << 3 | 2)  # clock_getcpuclockid
        return 0.0
