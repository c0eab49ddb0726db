"""A program that a game needs, in a scratch folder of its own and under a keeper."""

import os
import select
import signal
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

import psutil

import bot
from bot.matches.keeper import OUTPUT_NAME
from bot.runtime.errors import InputError

_TAIL_BYTES = 256 * 1024
_KEEPER = "import sys; sys.path[0] = sys.argv.pop(1); from bot.matches.keeper import main; main()"


class Program:
    """`links` are what its folder shows. Nothing runs until `start`."""

    def __init__(self, links: Mapping[str, Path]) -> None:
        # Beside the engine's own socket, since the path of a socket must be short.
        self.folder = Path(tempfile.mkdtemp(prefix="praetor-", dir="/tmp"))
        for name, target in links.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).symlink_to(target.absolute())
        for name in ("read", "write"):
            (self.folder / "bwapi-data" / name).mkdir(parents=True, exist_ok=True)

    def start(self, command: Sequence[str], environment: Mapping[str, str]) -> None:
        root = Path(bot.__file__).parent.parent
        self._keeper = subprocess.Popen(
            [sys.executable, "-S", "-c", _KEEPER, root, self.folder, *command],
            env=environment,
            cwd=self.folder,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            bufsize=0,
            start_new_session=True,  # out of reach of Ctrl-C, and of a kill aimed at our group
        )
        assert self._keeper.stdout
        self.pid = int(self._keeper.stdout.readline() or 0)
        if not self.pid:
            self.close()
            raise InputError(f"{command[0]}: could not be started")

    def has_exited(self, within_seconds: float = 0) -> bool:
        assert self._keeper.stdout
        return bool(select.select([self._keeper.stdout], [], [], within_seconds)[0])

    def cpu_seconds(self) -> float:
        """So far, with that of the processes it has started."""
        total = 0.0
        with suppress(psutil.Error):
            first = psutil.Process(self.pid)
            for process in (first, *first.children(recursive=True)):
                with suppress(psutil.Error):
                    total += sum(process.cpu_times()[:4])
        return total

    def last_lines(self) -> list[str]:
        with (self.folder / OUTPUT_NAME).open("rb") as output:
            output.seek(max(0, output.seek(0, os.SEEK_END) - _TAIL_BYTES))
            return output.read().decode(errors="replace").strip().splitlines()

    def last_words(self) -> str:
        """The last line that it printed, which is all that a launcher says of an error."""
        lines = self.last_lines()[-20:]
        errors = [line for line in lines if line.lower().startswith("error")]
        return (errors or lines or ["it printed nothing"])[-1][:500]

    def kill(self) -> None:
        """End it now, and leave its folder until `close`."""
        with suppress(ProcessLookupError):
            os.killpg(self.pid, signal.SIGKILL)

    def close(self) -> None:
        self._keeper.communicate()
