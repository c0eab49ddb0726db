"""Praetor as it was at a commit: unpacked into the cache once, and played as a client."""

import io
import json
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Sequence
from importlib import metadata
from pathlib import Path
from urllib.parse import unquote, urlparse

import filelock

import bot
from bot.matches.rivals import Rival
from bot.runtime.errors import InputError
from bot.runtime.folders import cache_folder

# Its budget goes by CPU time, as that of a player in this process does, so that a busy machine
# favours neither. The clock is a default argument, bound as the module is imported.
_START = """
import sys, time
sys.path[0] = sys.argv.pop(1)
wall, time.perf_counter = time.perf_counter, time.thread_time
import bot.runtime.budget
time.perf_counter = wall
from bot.cli import main
main()
"""
_CONNECT = ("connect", "--pid", "{pid}", "--seed", "{seed}", "--matches", "1", "--json")


def veteran(name: str, commit: str, race: str, changes: Sequence[str]) -> Rival:
    """`changes` are as `--set` takes them, and that commit's own code judges them."""
    folder = _install(commit)
    start = (sys.executable, "-c", _START, str(folder))
    settings = [word for change in changes for word in ("--set", change)]
    if settings or not (folder / "compiled").exists():
        _try_out(name, [*start, "play", "--frames", "1", *settings])
        (folder / "compiled").touch()
    return Rival(name, race, command=(*start, *_CONNECT, *settings))


def _install(commit: str) -> Path:
    shelf = cache_folder() / "commits"
    shelf.mkdir(parents=True, exist_ok=True)
    with filelock.FileLock(shelf / "lock"):
        is_hash = len(commit) >= 7 and set(commit) <= set("0123456789abcdef")
        if is_hash and len(known := list(shelf.glob(f"{commit}*"))) == 1:
            return known[0]
        repository, whole = _find(commit, shelf)
        if not (shelf / whole).exists():
            partial = shelf / "partial"
            shutil.rmtree(partial, ignore_errors=True)
            content = _git(repository, "archive", "--format=zip", whole) or b""
            zipfile.ZipFile(io.BytesIO(content)).extractall(partial)
            partial.rename(shelf / whole)
        return shelf / whole


def _find(commit: str, shelf: Path) -> tuple[Path, str]:
    """A repository that has the commit, and the commit's whole hash."""

    def resolve(repository: Path) -> str | None:
        found = _git(
            repository, "rev-parse", "--verify", "--end-of-options", f"{commit}^{{commit}}"
        )
        whole = (found or b"").decode().strip()
        is_praetor = whole and _git(repository, "ls-tree", whole, "bot/cli/connect.py")
        return whole if is_praetor else None

    if not shutil.which("git"):
        raise InputError(f"praetor@{commit} needs git on the PATH")
    origin = _origin()
    local = [Path(unquote(urlparse(origin).path))] if origin.startswith("file:") else []
    for repository in (Path(bot.__file__).parent.parent, *local, Path.cwd()):
        if whole := resolve(repository):
            return repository, whole
    if origin and not local:
        clone = shelf / "origin.git"
        if not clone.exists():
            _git(shelf, "init", "--bare", clone.name)
        _git(clone, "fetch", "--force", "--tags", "--", origin, "refs/heads/*:refs/heads/*")
        if whole := resolve(clone):
            return clone, whole
    raise InputError(
        f"praetor@{commit}: no such commit; run this in a clone of Praetor that has it"
    )


def _origin() -> str:
    """The folder or git URL that pip installed Praetor from, if either."""
    try:
        source = json.loads(
            metadata.distribution("praetor-bw").read_text("direct_url.json") or "{}"
        )
    except metadata.PackageNotFoundError:
        return ""
    return source["url"] if "vcs_info" in source or "dir_info" in source else ""


def _git(repository: Path, *arguments: str) -> bytes | None:
    done = subprocess.run(["git", "-C", repository, *arguments], capture_output=True)
    return None if done.returncode else done.stdout


def _try_out(name: str, command: Sequence[str]) -> None:
    """One frame in the arena compiles its kernels, and shows that it runs."""
    with tempfile.TemporaryDirectory(prefix="praetor-") as home:
        environment = {**os.environ, "PRAETOR_HOME": home}
        done = subprocess.run(command, env=environment, capture_output=True, text=True)
    if done.returncode:
        words = (done.stderr.strip().splitlines() or ["it does not run"])[-1]
        raise InputError(f"{name}: {words.removeprefix('praetor: ')}")
