"""Finds the bot in a user's file."""

import importlib.util
import re
import sys
import traceback
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType

from bot.api.base import Bot
from bot.api.mistakes import BotError, race_of
from bot.runtime.errors import InputError

_PREFIX = "praetor_bot_"


def load_bot(path: Path | str) -> type[Bot]:
    """The bot that a Python file defines. The file may import its neighbours.

    Of several, it is the one that no other in the file derives from. Raises `InputError`.
    """
    try:
        file = Path(path).expanduser().resolve(strict=True)
    except (OSError, ValueError) as error:
        raise InputError(f"{path}: {getattr(error, 'strerror', error)}") from None
    if file.suffix.lower() != ".py" or not file.is_file():
        raise InputError(f"{path}: a bot is a .py file, such as the bot.py of `praetor new NAME`")
    try:
        module = _imported(file)
        bot = _bot_in(module)
        race_of(bot)
    except (Exception, SystemExit) as error:
        raise InputError(_explained(error, file, str(path))) from error
    return bot


def _imported(file: Path) -> ModuleType:
    # Not the file's own name, which may be `bot`. Kernels are cached under it, so it is stable.
    name = _PREFIX + re.sub(r"\W", "_", f"{file.parent.name}_{file.stem}", flags=re.ASCII)
    if name in sys.modules and sys.modules[name].__file__ == str(file):
        return sys.modules[name]
    _forget_namesakes(file.parent)
    spec = importlib.util.spec_from_loader(name, SourceFileLoader(name, str(file)))
    assert spec and spec.loader
    sys.modules[name] = module = importlib.util.module_from_spec(spec)
    folder = str(file.parent)
    sys.path.insert(0, folder)
    try:
        spec.loader.exec_module(module)
    except BaseException:
        del sys.modules[name]
        raise
    finally:  # last from now on, where its bot.py cannot hide this package from a new process
        sys.path.remove(folder)
        if folder not in sys.path:
            sys.path.append(folder)
    return module


def _forget_namesakes(folder: Path) -> None:
    """Let two bots in one process each have their own `helpers.py`."""
    bots = [module for name, module in sys.modules.items() if name.startswith(_PREFIX)]
    others = {Path(str(module.__file__)).parent for module in bots} - {folder}
    for name, module in list(sys.modules.items()) if others else ():
        top, source = name.partition(".")[0], Path(getattr(module, "__file__", None) or "")
        is_theirs = any(
            source == other / f"{top}.py" or source.is_relative_to(other / top) for other in others
        )
        if is_theirs and top != "bot":
            del sys.modules[name]


def _bot_in(module: ModuleType) -> type[Bot]:
    found = {
        value: None
        for value in vars(module).values()
        if isinstance(value, type) and issubclass(value, Bot)
        if not value.__module__.startswith("bot.")
    }
    own = [bot for bot in found if bot.__module__ == module.__name__] or list(found)
    leaves = [bot for bot in own if not any(bot in other.__mro__[1:] for other in own)]
    if not leaves:
        raise BotError("no bot is defined here: write `class MyBot(Bot):`")
    if len(leaves) > 1:
        names = " and ".join(bot.__name__ for bot in leaves)
        raise BotError(f"{names} are each a bot: keep one to a file")
    return leaves[0]


def _explained(error: BaseException, file: Path, shown: str) -> str:
    """One line, with the last place in the user's folder that led to the error."""
    places = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
    message = str(error) if isinstance(error, BotError) else f"{type(error).__name__}: {error}"
    if isinstance(error, SyntaxError):
        places.append((str(error.filename), error.lineno))
        message = f"SyntaxError: {error.msg}"
    for name, line in reversed(places):
        if Path(name).parent == file.parent:
            return f"{Path(shown).with_name(Path(name).name)}, line {line}: {message}"
    return f"{shown}: {message}"
