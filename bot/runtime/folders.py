"""Where the bot reads and writes: in a checkout, installed, or in a tournament."""

import os
import sys
from dataclasses import dataclass
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent
_IN_CHECKOUT = (_PACKAGE.parent / "pyproject.toml").is_file()
_SHIPPED = _PACKAGE / "shipped" if (_PACKAGE / "shipped").is_dir() else _PACKAGE.parent

CONFIG = _SHIPPED / "config"
MAPS = _SHIPPED / "maps"


@dataclass(frozen=True)
class Folders:
    """None of these need exist until something is written."""

    read: Path
    """Learning files from earlier games."""
    write: Path
    """Learning files from this game, and logs."""
    cache: Path | None
    """Terrain analyses. A venue keeps none: they would soon fill its allowance."""
    replays: Path

    @classmethod
    def local(cls) -> "Folders":
        """The folders for play on the user's own machine. `PRAETOR_HOME` moves them."""
        home = os.environ.get("PRAETOR_HOME")
        data = Path(home) if home else _PACKAGE.parent if _IN_CHECKOUT else user_folder("data")
        return cls(data / "read", data / "write", cache_folder() / "terrain", data / "replays")

    @classmethod
    def tournament(cls, starcraft: Path) -> "Folders":
        data = starcraft / "bwapi-data"
        return cls(data / "read", data / "write", None, data / "write")


def kernel_folder() -> Path:
    """Where compiled kernels are kept. A tournament entry sets `PRAETOR_KERNELS` to its own."""
    if packaged := os.environ.get("PRAETOR_KERNELS"):
        return Path(packaged)
    import numba

    return cache_folder() / f"kernels-{sys.implementation.cache_tag}-{numba.__version__}"


def entries_folder() -> Path:
    """What packaging keeps. It holds Wine prefixes, which link to `/`, so never in a checkout."""
    return Path(os.environ.get("PRAETOR_CACHE") or user_folder("cache")).absolute() / "entries"


def cache_folder() -> Path:
    """What can always be made again. `PRAETOR_CACHE` moves it."""
    if chosen := os.environ.get("PRAETOR_CACHE"):
        return Path(chosen)
    return _PACKAGE.parent / ".cache" if _IN_CHECKOUT else user_folder("cache")


def user_folder(kind: str) -> Path:
    """Where this system keeps a user's `cache` or `data`."""
    import platformdirs  # a tournament entry never gets here, and does not carry it

    find = platformdirs.user_cache_path if kind == "cache" else platformdirs.user_data_path
    return find("praetor", appauthor=False)
