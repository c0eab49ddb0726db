"""The Python source that goes into an entry: Praetor's, its settings, and a user's own bot."""

import importlib.metadata
import json
import os
import shutil
from collections.abc import Iterator
from pathlib import Path

import yaml

import bot
from bot.runtime.errors import InputError
from bot.runtime.folders import CONFIG, MAPS
from bot.runtime.settings import Settings
from bot.tournament.entry import SETTINGS_NAME
from bot.tournament.readme import project_file

OWN_FOLDER = "own"
MAX_OWN_FILES, MAX_OWN_BYTES = 2000, 50_000_000
_OWN_KINDS = (
    ".py",
    ".yaml",
    ".yml",
    ".json",
    ".toml",
    ".csv",
    ".txt",
    ".md",
    ".npy",
    ".npz",
    ".pkl",
)
_NOT_OWN = ("__pycache__", "read", "write", "replays", "ladders", "tests", "site-packages")
_SIGNS_OF_A_PYTHON = {"pyvenv.cfg", "python.exe", "conda-meta"}
_PACKAGE = Path(bot.__file__).parent


def copy_praetor(source: Path) -> None:
    """Every race, with its data files."""
    left_out = shutil.ignore_patterns("__pycache__", "shipped")
    shutil.copytree(_PACKAGE, source / "bot", ignore=left_out)
    for folder in (CONFIG, MAPS):
        shutil.copytree(folder, source / "bot" / "shipped" / folder.name)
    required = importlib.metadata.requires("praetor-bw") or []
    dependencies = [line for line in required if "extra ==" not in line]
    (source / "pyproject.toml").write_text(project_file(dependencies))


def write_settings(settings: Settings, ai: Path) -> None:
    plain = json.loads(json.dumps(settings.to_plain()))
    del plain["openbw"]  # paths of this machine
    if settings.strategy.folder:
        shutil.copytree(Path(settings.strategy.folder).expanduser(), ai / "strategies")
        plain["strategy"]["folder"] = "strategies"
    (ai / SETTINGS_NAME).write_text(yaml.safe_dump(plain, sort_keys=False))


def own_files(bot_file: Path) -> list[Path]:
    """The source and data files beside a user's bot and below it, from its folder."""
    folder, files, size = bot_file.resolve().parent, [], 0
    for path in _walk(folder):
        files.append(path.relative_to(folder))
        size += path.stat().st_size
        if len(files) > MAX_OWN_FILES or size > MAX_OWN_BYTES:
            limits = f"{MAX_OWN_FILES:,} files or {MAX_OWN_BYTES // 10**6} MB"
            raise InputError(f"{folder}: over {limits} would go in; give the bot its own folder")
    return sorted({*files, Path(bot_file.resolve().name)})


def copy_own(bot_file: Path, files: list[Path], ai: Path) -> str:
    """Returns where the bot's file now is, from `ai`."""
    bot_file = bot_file.resolve()
    for file in files:
        (ai / OWN_FOLDER / file).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(bot_file.parent / file, ai / OWN_FOLDER / file)
    return f"{OWN_FOLDER}/{bot_file.name}"


def _walk(top: Path) -> Iterator[Path]:
    for name, folders, files in os.walk(top):
        here = Path(name)
        if here != top and (here == _PACKAGE or _SIGNS_OF_A_PYTHON & {*folders, *files}):
            folders.clear()
            continue
        folders[:] = [f for f in folders if not f.startswith(".") and f not in _NOT_OWN]
        for file in files:
            if not file.startswith(".") and file.lower().endswith(_OWN_KINDS):
                yield here / file
