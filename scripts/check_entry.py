"""Checks an entry end to end, under Wine.

    python scripts/check_entry.py --runtime PATH [--clock cpu] [options of `praetor package`]

It packages the bot, unzips the entry into a fresh prefix, makes it read-only, and starts it as
AIIDE does against the arena, which is served there over a Windows mapping and named pipe. Then
`write` is copied to `read`, and a second game is started through the `.exe` of the other venues.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path
from typing import Any

from bot.runtime.folders import Folders
from bot.tournament import starter, windows
from bot.tournament.entry import PORTABLE_ENVIRONMENT
from bot.tournament.package import kernel_store
from bot.tournament.runtime import open_runtime

UNPRIVILEGED = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"]
"""Root could otherwise write in a read-only folder."""
CONNECT_SECONDS, READY_SECONDS = 0.5, 10
SERVER = """
import sys
from bot import arena
from bot.arena import server
from bot.runtime.kernels import warm

def announce_then_exchange(channel):
    server._exchange = exchange
    print("joined", flush=True)
    answered = exchange(channel)
    print("answered", flush=True)
    return answered

exchange, server._exchange = server._exchange, announce_then_exchange
warm()
game = arena.Arena(arena.read_map(arena.DEFAULT_MAP), sys.argv[1], 0)
arena.serve(game, ready=lambda: print("ready", flush=True))
"""


def play(starcraft: Path, start: list[str], server: list[str], wine: dict[str, str], store: Path):
    """One game. Wall times are from starting the entry, as the server sees them."""
    environment = {**wine, **PORTABLE_ENVIRONMENT, "PRAETOR_KERNELS": str(store)}
    pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(server, env=environment, stderr=subprocess.STDOUT, **pipes) as arena:

        def await_line(word: bytes) -> float:
            if (line := arena.stdout.readline()).strip() != word:
                sys.exit(f"the arena failed: {(line + arena.stdout.read()).decode()}")
            return time.monotonic()

        await_line(b"ready")
        started = time.monotonic()
        entry = subprocess.Popen(start, cwd=starcraft, env=wine, stderr=subprocess.STDOUT, **pipes)
        connected, ready = await_line(b"joined") - started, await_line(b"answered") - started
        output = entry.communicate()[0].decode(errors="replace")
    log = (starcraft / "bwapi-data/write/praetor.log").read_text("utf-8")
    cpu_connected, cpu_ready = map(float, re.findall(r"([\d.]+) s when", log))
    return {
        "connected_s": {"wall": round(connected, 2), "cpu": cpu_connected},
        "ready_s": {"wall": round(ready, 2), "cpu": cpu_ready},
        "kernels_compiled": int(re.findall(r"(\d+) kernels compiled", log)[-1]),
        "end": re.findall(r"frame \d+ end: .*", log)[-1],
        "exit_code": entry.returncode,
        "output": output,
    }


def stamps(prefix: Path, write: Path) -> dict[Path, int]:
    """When each file that the entry must leave alone was last changed."""
    files = (path for path in (prefix / "drive_c").rglob("*") if write not in path.parents)
    return {path: path.stat().st_mtime_ns for path in files if path.is_file()}


def games_learnt(folder: Path) -> int:
    return sum(len(json.loads(path.read_bytes())["games"]) for path in folder.glob("*.json"))


def is_writable(folder: Path, wine: dict[str, str]) -> bool:
    subprocess.run(["wine", "cmd", "/c", "mkdir probe"], cwd=folder, env=wine, capture_output=True)
    return (folder / "probe").exists()


def check(entry: Path, prefix: Path, wine: dict[str, str], store: Path, opponent: str):
    starcraft = prefix / "drive_c" / "Star Craft"
    data = starcraft / "bwapi-data"
    ai, read, write = data / "AI", data / "read", data / "write"
    with zipfile.ZipFile(entry) as archive:
        archive.extractall(data)
    shutil.copy(ai / "python" / "python.exe", ai / "python" / starter.HIDDEN_PYTHON)
    starter.build_exe(ai / "Praetor.exe", windows.bitness(ai / "python" / "python.exe"))
    subprocess.run(["chmod", "-R", "a-w", ai], check=True)
    if is_writable(ai, wine):
        sys.exit("the entry's folder could not be made read-only")
    server = ["wine", str(ai / "python" / "python.exe"), "-B", "-c", SERVER, opponent]
    games = []
    for start in (["cmd", "/c", r"bwapi-data\AI\run_proxy.bat"], [r"bwapi-data\AI\Praetor.exe"]):
        before = stamps(prefix, write)
        game = play(starcraft, ["wine", *start], server, wine, store)
        game["stray_writes"] = [str(p) for p, _ in stamps(prefix, write).items() - before.items()]
        games.append({**game, "games_learnt": games_learnt(write)})
        shutil.rmtree(read)
        write.rename(read)
        write.mkdir()
    return games


def failures(games: list[dict[str, Any]], clock: str) -> list[str]:
    demands = {
        "connects in time": all(game["connected_s"][clock] <= CONNECT_SECONDS for game in games),
        "is ready in time": all(game["ready_s"][clock] <= READY_SECONDS for game in games),
        "compiles nothing": not any(game["kernels_compiled"] for game in games),
        "writes only to write": not any(game["stray_writes"] for game in games),
        "exits cleanly": not any(game["exit_code"] for game in games),
        "plays whole games": all(re.search("(win|loss), 0 errors", game["end"]) for game in games),
        "keeps what it learnt": [game["games_learnt"] for game in games] == [1, 2],
    }
    return [demand for demand, met in demands.items() if not met]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runtime", type=Path, required=True)
    parser.add_argument("--opponent", default="idle", help="a sparring partner")
    parser.add_argument("--clock", choices=["wall", "cpu"], default="wall", help="to judge by")
    options, for_package = parser.parse_known_args()
    with tempfile.TemporaryDirectory(prefix="praetor-check-") as name:
        scratch = Path(name)
        entry, prefix = scratch / "entry.zip", scratch / "prefix"
        package = [sys.executable, "-m", "bot", "package", "--venue", "aiide", "--json"]
        package += ["--runtime", options.runtime, "--output", entry, *for_package]
        if not (report := subprocess.run(package, stdout=subprocess.PIPE).stdout):
            sys.exit("the entry could not be packaged")
        sizes = json.loads(report)
        cache = Folders.local().cache.parent.absolute() / "entries"
        store = kernel_store(open_runtime(options.runtime, scratch / "runtime"), cache)
        wine = windows.wine_environment(prefix)
        # An idle Windows program keeps Wine's own services up, as a running game would.
        with subprocess.Popen(
            ["wine", "cmd"], env=wine, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL
        ):
            try:
                games = check(entry, prefix, wine, store, options.opponent)
            finally:
                subprocess.run(["wineserver", "-k"], env=wine)  # this prefix's alone
    unmet = failures(games, options.clock)
    print(json.dumps({"entry": sizes, "games": games, "unmet": unmet}, indent=1))
    sys.exit(bool(unmet))


if __name__ == "__main__":
    if os.geteuid() == 0 and "PRAETOR_UNPRIVILEGED" not in os.environ:
        os.environ["PRAETOR_UNPRIVILEGED"] = "1"
        os.execvp(UNPRIVILEGED[0], [*UNPRIVILEGED, sys.executable, *sys.argv])
    main()
