"""The reference data beside the checkout. Tests that need it skip where it is absent."""

from pathlib import Path

import pytest

from bot.bridge.memory import read_dump
from bot.bridge.reader import Reader

SHARED = Path(__file__).resolve().parents[2] / "shared"
needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="../shared is absent")


def dumps(folder="*"):
    return sorted(SHARED.glob(f"maps/{folder}/*.frame0.bin"))


def shared_map(name):
    (path,) = SHARED.glob(f"maps/*/{name}.frame0.bin")
    return Reader(read_dump(path)).game.map
