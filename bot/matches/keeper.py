"""The process that owns one OpenBW launcher: `python -m bot.matches.keeper LAUNCHER FOLDER`.

A launcher plays on after its client has gone, and leaves its socket and memory when it is killed.
So the keeper waits until its standard input closes, which it does however Praetor ends, and then
removes the launcher and all its traces. It prints the launcher's pid, and a line when it exits.
"""

import contextlib
import os
import shutil
import signal
import subprocess
import sys
import threading
from pathlib import Path

from bot.bridge import transport

OUTPUT_NAME = "launcher.log"


def keep(program: str, folder: Path) -> None:
    for ending in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
        signal.signal(ending, lambda *_: sys.exit())
    with contextlib.ExitStack() as cleanup:
        cleanup.callback(shutil.rmtree, folder, ignore_errors=True)
        with (folder / OUTPUT_NAME).open("wb") as output:
            launcher = subprocess.Popen(
                [program],
                cwd=folder,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
                restore_signals=False,  # it inherits our indifference to SIGPIPE
            )
        cleanup.callback(_remove, launcher)
        print(launcher.pid, flush=True)
        threading.Thread(target=_announce_exit, args=[launcher.pid], daemon=True).start()
        sys.stdin.buffer.read()


def _announce_exit(pid: int) -> None:
    with contextlib.suppress(OSError):
        os.waitid(os.P_PID, pid, os.WEXITED | os.WNOWAIT)  # unreaped, its pid cannot be reused
        os.write(sys.stdout.fileno(), b"exited\n")


def _remove(launcher: "subprocess.Popen[bytes]") -> None:
    with contextlib.suppress(ProcessLookupError):
        os.killpg(launcher.pid, signal.SIGKILL)
    launcher.wait()
    Path(transport.channel_path(launcher.pid)).unlink(missing_ok=True)
    (transport.POSIX_SHM / transport.memory_name(launcher.pid)).unlink(missing_ok=True)
    if not any(Path(transport.channel_path(pid)).exists() for pid in transport.waiting_servers()):
        with contextlib.suppress(OSError):  # it may be another user's
            (transport.POSIX_SHM / transport.TABLE_NAME).unlink()


if __name__ == "__main__":
    keep(sys.argv[1], Path(sys.argv[2]))
