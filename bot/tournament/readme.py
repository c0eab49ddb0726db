"""The readme that AIIDE wants in an upload. Every entry carries one."""

# ruff: noqa: E501

import bot
from bot.tournament.runtime import Runtime
from bot.tournament.venues import VENUES, Manifest

_TEMPLATE = """\
# {name}

A StarCraft: Brood War bot in Python, made with Praetor {version}. It is a client of BWAPI 4.4.0.

- Race: {race}
- Bot type: {kind}
- System: {bits}-bit Windows programs. Nothing needs installing, not even Python.

## Running it

{start} from the StarCraft folder, before the game begins. It connects at once, and
then takes a few seconds to load. It reads `bwapi-data/AI` and `bwapi-data/read`, and writes only
to `bwapi-data/write`. It plays whichever race it is given.

## Source

| Folder | Holds |
|---|---|
{own}| `{ai}source/bot` | Praetor, all of it (MIT licence). It starts in `tournament/entry.py` |
| `{ai}settings.yaml` | Its settings |
| `{ai}kernels` | Parts of that source, compiled ahead of time by numba |
| `{ai}python` | Python 3.{minor}, numpy, numba, llvmlite and PyYAML, which are not ours. Most of its size is LLVM, without which numba cannot load compiled code |

## Building it

The source runs as it is. `kernels` is compiled from it, and a kernel that is missing or stale is
compiled again at the start of a game, which takes too long for a tournament. To build it all anew:

1. Install Python 3.10 or later{tools}.
2. Download python.org's "Windows embeddable package ({bits}-bit)" of Python 3.{minor}, as `python.zip`.
3. In the folder of this readme, run:

```
pip install ./{ai}source
praetor package --venue {venue} --name "{name}" --race {race} --runtime python.zip --output entry.zip --config {ai}settings.yaml{more}
```

It ends by playing the opening of a game with the new entry.
"""
_PROJECT = """\
[project]
name = "praetor-bw"
version = "{version}"
requires-python = ">=3.10"
dependencies = {dependencies}
scripts = {{ praetor = "bot.cli:main" }}

[build-system]
requires = ["hatchling"]
build-backend = "hatchling.build"

[tool.hatch.build.targets.wheel]
packages = ["bot"]
"""


def readme(manifest: Manifest, runtime: Runtime, requirements: tuple[str, ...]) -> str:
    starts_exe = VENUES[manifest.venue].starts_exe
    ai = "" if starts_exe else "AI/"
    more = [f' --bot "{ai}{manifest.bot}"'] if manifest.bot else []
    more += [f' --require "{requirement}"' for requirement in requirements]
    start = f"{manifest.name}.exe" if starts_exe else "run_proxy.bat"
    return _TEMPLATE.format(
        **manifest._asdict(),
        version=bot.__version__,
        kind="EXE" if starts_exe else "proxy",
        bits=runtime.bits,
        minor=runtime.minor,
        start=f"Start `bwapi-data/AI/{start}`",
        ai=ai,
        own=f"| `{ai}own` | This bot's own source |\n" if manifest.bot else "",
        tools=", and mingw-w64 (on Linux, Wine too)" if starts_exe else " (on Linux, Wine too)",
        more="".join(more),
    )


def project_file(dependencies: list[str]) -> str:
    """A pyproject.toml by which pip can install the entry's copy of the source."""
    listed = "[" + ", ".join(f"'{dependency}'" for dependency in dependencies) + "]"
    return _PROJECT.format(version=bot.__version__, dependencies=listed)
