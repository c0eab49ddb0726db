"""Installs an entry by the steps of its venue's runner, and refuses what the runner would."""

import shutil
from dataclasses import dataclass
from pathlib import Path

from bot.runtime.errors import InputError
from bot.tournament import archives, starter, windows
from bot.tournament.venues import MANIFEST_NAME, VENUES, Manifest


@dataclass(frozen=True)
class Installed:
    """An entry in a StarCraft folder that holds nothing else."""

    starcraft: Path
    manifest: Manifest
    command: tuple[str, ...]
    """What the runner starts, in the StarCraft folder."""

    @property
    def data(self) -> Path:
        return self.starcraft / "bwapi-data"

    @property
    def python(self) -> Path:
        hidden = self.data / "AI" / "python" / starter.HIDDEN_PYTHON
        return hidden if hidden.exists() else hidden.with_name("python.exe")

    def strays(self, before: dict[Path, int]) -> list[str]:
        """The files outside `write/` that have changed since `stamps` gave `before`."""
        changed = {path for path, _ in self.stamps().items() ^ before.items()}
        return sorted(path.relative_to(self.starcraft).as_posix() for path in changed)

    def stamps(self) -> dict[Path, int]:
        files = (path for path in self.starcraft.rglob("*") if path.is_file())
        write = self.data / "write"
        return {path: path.stat().st_mtime_ns for path in files if write not in path.parents}


def install(upload: Path, starcraft: Path, learnt: Path | None = None) -> Installed:
    """`learnt` is the `read/` folder of earlier games. `write/` starts empty, as at every venue."""
    data, unzipped = starcraft / "bwapi-data", starcraft / "upload"
    archives.unzip(upload, unzipped)
    manifest = _manifest(upload, unzipped)
    starts_exe = VENUES[manifest.venue].starts_exe
    data.mkdir(parents=True)
    for name in ("AI",) if starts_exe else ("AI", "read"):
        source = unzipped if starts_exe else unzipped / name
        if not source.is_dir():
            raise InputError(f"{upload}: {manifest.venue} wants {name}/ at the top of the zip")
        source.rename(data / name)
    shutil.rmtree(unzipped, ignore_errors=True)
    for name in ("read", "write"):
        (data / name).mkdir(exist_ok=True)
    if learnt and learnt.is_dir():
        shutil.copytree(learnt, data / "read", dirs_exist_ok=True)
    command = _exe_command if starts_exe else _proxy_command
    installed = Installed(starcraft, manifest, command(upload, data / "AI", manifest))
    if not installed.python.is_file():
        raise InputError(f"{upload}: its Python is missing")
    if (bits := windows.bitness(installed.python)) not in VENUES[manifest.venue].bits:
        raise InputError(f"{upload}: {manifest.venue} runs no {bits}-bit program")
    return installed


def _manifest(upload: Path, unzipped: Path) -> Manifest:
    for ai in (unzipped, unzipped / "AI"):
        try:
            return Manifest.load(ai)
        except (FileNotFoundError, NotADirectoryError):
            continue
        except (OSError, ValueError, RecursionError) as error:
            raise InputError(f"{upload}: {MANIFEST_NAME} cannot be used: {error}") from None
    raise InputError(f"{upload}: no {MANIFEST_NAME} is in it; make it with `praetor package`")


def _exe_command(upload: Path, ai: Path, manifest: Manifest) -> tuple[str, ...]:
    found = [path for path in ai.glob("*.exe") if "BWAPI" not in path.name]
    if len(found) != 1:
        raise InputError(f"{upload}: {manifest.venue} wants one .exe at its top, not {len(found)}")
    return (str(found[0].absolute()),)


def _proxy_command(upload: Path, ai: Path, manifest: Manifest) -> tuple[str, ...]:
    for name in ("run_proxy.bat", f"{manifest.name}.dll"):
        if not (ai / name).is_file():
            raise InputError(f"{upload}: {manifest.venue} wants AI/{name}")
    return "cmd", "/c", r"bwapi-data\AI\run_proxy.bat"
