"""The process that owns one launcher or client bot. Its arguments are a folder and a command.

A launcher plays on after its client has gone, and leaves its socket and memory when it is killed.
So the keeper waits until its standard input closes, which it does however Praetor ends, and then
removes the program and all its traces. It prints the program's pid, and a line when it exits.
"""

import contextlib
import os
import shutil
import signal
import subprocess
import sys
import threading
from collections.abc import Sequence
from pathlib import Path

from bot.bridge import transport

OUTPUT_NAME = "output.log"


def keep(folder: Path, command: Sequence[str]) -> None:
    for ending in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
        signal.signal(ending, lambda *_: sys.exit())
    with contextlib.ExitStack() as cleanup:
        cleanup.callback(shutil.rmtree, folder, ignore_errors=True)
        with (folder / OUTPUT_NAME).open("wb") as output:
            program = subprocess.Popen(
                command,
                cwd=folder,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
                restore_signals=False,  # it inherits our indifference to SIGPIPE
            )
        cleanup.callback(_remove, program)
        print(program.pid, flush=True)
        threading.Thread(target=_announce_exit, args=[program.pid], daemon=True).start()
        sys.stdin.buffer.read()


def _announce_exit(pid: int) -> None:
    with contextlib.suppress(OSError):
        # Unreaped, its pid cannot be reused, and its CPU time can still be read.
        os.waitid(os.P_PID, pid, os.WEXITED | os.WNOWAIT)
        os.write(sys.stdout.fileno(), b"exited\n")


def _remove(program: "subprocess.Popen[bytes]") -> None:
    with contextlib.suppress(ProcessLookupError):
        os.killpg(program.pid, signal.SIGKILL)
    program.wait()
    Path(transport.channel_path(program.pid)).unlink(missing_ok=True)
    (transport.POSIX_SHM / transport.memory_name(program.pid)).unlink(missing_ok=True)
    if not any(Path(transport.channel_path(pid)).exists() for pid in transport.waiting_servers()):
        with contextlib.suppress(OSError):  # it may be another user's
            (transport.POSIX_SHM / transport.TABLE_NAME).unlink()


def main() -> None:
    keep(Path(sys.argv[1]), sys.argv[2:])
