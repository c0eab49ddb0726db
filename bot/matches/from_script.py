"""One game, started by a line of Python."""

import sys
from collections.abc import Iterable
from pathlib import Path

from bot.api import Bot
from bot.api.mistakes import BotError, race_of
from bot.matches.referee import GAME_FRAMES
from bot.matches.session import Report
from bot.replay.recorder import Recorder, check_writable
from bot.runtime import kernels
from bot.runtime.documents import Node
from bot.runtime.folders import Folders
from bot.runtime.settings import load_settings


def run_game(
    bot: type[Bot],
    opponent: type[Bot] | str | Path = "",
    *,
    engine: str = "arena",
    map: str | Path = "",
    seed: int = 0,
    frames: int = GAME_FRAMES,
    record: str | Path | None = None,
    settings: Iterable[str] = (),
) -> Report:
    """Play one game, as `praetor play` does, and return how it went.

    Args:
        bot: Your class, or `Praetor`.
        opponent: Another class, or whatever `--opponent` takes. By default `marines` in the
            arena, and `idle` on OpenBW.
        engine: `arena` or `openbw`.
        map: As for `--map`. OpenBW needs a `.scx` or `.scm` file.
        seed: In the arena, equal seeds give equal games.
        frames: The game is a draw after this frame.
        record: A file to keep a recording in, for `praetor view`.
        settings: Changes such as `"tactics.attack=false"`.
    """
    # A bot's file that imports `run_game` must load in an entry, which cannot start an engine.
    from bot.matches.game import NO_LEARNING, Fixture, check, play_game
    from bot.matches.players import ARENA, OPENBW, Own

    engine = Node(engine, "run_game").choice("engine", (ARENA, OPENBW))
    changes = [settings] if isinstance(settings, str) else settings
    chosen = load_settings(None, [*([NO_LEARNING] if engine == ARENA else []), *changes])

    def seated(bot: type[Bot]) -> Own:
        _check_class(bot)
        return Own(bot.name, race_of(bot).name.lower(), chosen, bot)

    other = str(opponent) if isinstance(opponent, str | Path) else seated(opponent)
    fixture = check(Fixture(engine, str(map), other, chosen, seed, frames, player=seated(bot)))
    recording = Path(record) if record else None
    if recording:
        check_writable(recording)
    _warm()
    watchers = [Recorder(recording)] if recording else []
    replay = recording.with_suffix(".rep") if recording and recording.suffix != ".rep" else None
    return play_game(fixture, Folders.local(), watchers, replay).report


def _check_class(bot: type[Bot]) -> None:
    if isinstance(bot, Bot):
        raise BotError(f"run_game takes the class, without brackets: run_game({bot.name})")
    if not (isinstance(bot, type) and issubclass(bot, Bot)):
        raise BotError(f"run_game takes a class that derives from Bot, not {bot!r}")


def _warm() -> None:
    has_told = bool(kernels.cache_misses())

    def tell(done: int, total: int) -> None:
        nonlocal has_told
        if kernels.cache_misses() and not has_told:
            has_told = True
            print("Compiling kernels, which takes up to a minute, once.", file=sys.stderr)

    kernels.warm(tell)
