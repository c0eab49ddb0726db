"""Who can take a seat, and what a user calls them."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from bot.api import Bot, load_bot
from bot.matches.commits import veteran
from bot.matches.rivals import RACES, read_rival
from bot.matches.rivals import Rival as Rival
from bot.matches.seats import shown_name
from bot.runtime.documents import fold
from bot.runtime.errors import InputError, unknown_name
from bot.runtime.settings import PROFILES, Settings, load_settings

PRAETOR, SELF, IDLE, WORKER_RUSH = "praetor", "self", "idle", "worker_rush"
ARENA, OPENBW = "arena", "openbw"
DEFAULT_RACE = "protoss"
_CHANGE = re.compile(r"\+(?=\w+\.\w+=)")


@dataclass(frozen=True)
class Own:
    """Plays in this process: Praetor with some settings, or a user's bot."""

    name: str
    race: str
    settings: Settings
    bot: Path | type[Bot] | None = None
    """The user's file, or a class. Only a file can go to another process."""

    def bot_class(self) -> type[Bot] | None:
        if isinstance(self.bot, Path):
            return load_bot(self.bot)
        return self.bot

    def changed(self, section: str, **values: Any) -> "Own":
        part = replace(getattr(self.settings, section), **values)
        return replace(self, settings=replace(self.settings, **{section: part}))


@dataclass(frozen=True)
class Script:
    """`idle`, the worker rush, or one of the arena's sparring partners."""

    name: str
    race: str | None = None
    """If not the engine's choice."""


Player = Own | Script | Rival


def titles(first: Player, second: Player) -> list[str]:
    """Their names in the game, by which learning files and the replay tell them apart."""
    one, two = ("Praetor" if p.name == PRAETOR else p.name for p in (first, second))
    return [one, f"2 {two}" if shown_name(one) == shown_name(two) else two]


def read_player(
    text: str,
    settings: Settings,
    race: str | None = None,
    engine: str = OPENBW,
    changes: Sequence[str] = (),
) -> Player:
    """`WHO`, then perhaps `:RACE`, and then perhaps changes of its own, as `+a.b=value`.

    `settings` are those of `praetor` and of a `.py` file. `changes` go on top of a settings file.
    `race` is for a player that does not name one itself.
    """
    who, *own_changes = [text] if os.path.exists(text) else _CHANGE.split(text)  # noqa: PTH110
    stem, _, ending = who.rpartition(":")
    named_race = fold(ending) if stem and fold(ending) in RACES else None
    who = stem if named_race else who
    suffix = text[len(who) :]
    race = named_race or race

    def own(name: str, base: Settings, bot: Path | None = None, usual: str = DEFAULT_RACE) -> Own:
        changed = Settings.from_plain(base.to_plain(), own_changes) if own_changes else base
        return Own(name + suffix, race or usual, changed, bot)

    if fold(who) in (PRAETOR, SELF):
        return own(fold(who), settings)
    scripts = _scripts_of(engine)
    is_commit = who.lower().startswith(f"{PRAETOR}@")
    # Not by a Path, which raises on a name that is too long.
    is_folder = fold(who) not in (*scripts, *PROFILES) and os.path.isdir(who)  # noqa: PTH112
    if (is_commit or is_folder) and engine != OPENBW:
        raise InputError(f"{who}: a bot folder or a commit plays only with --engine openbw")
    if is_commit:
        commit = who.partition("@")[2]
        name = f"{PRAETOR}@{commit}{suffix}"
        return veteran(name, commit, named_race or DEFAULT_RACE, own_changes)
    path = Path(who)
    if fold(who) in PROFILES or path.suffix.lower() in (".yaml", ".yml"):
        return own(path.stem if path.suffix else fold(who), load_settings(who, changes))
    if path.suffix.lower() == ".py":
        kind = load_bot(path)
        return own(kind.name, settings, path.resolve(), kind.race.name.lower())
    if own_changes:
        raise InputError(f"{text}: only Praetor and a .py bot have settings to change")
    if fold(who) in scripts:
        if named_race and fold(who) != IDLE:
            raise InputError(f"{who} has a race of its own")
        return Script(fold(who), race if fold(who) == IDLE else None)
    if is_folder:
        rival = read_rival(path)
        return replace(rival, name=rival.name + suffix, race=named_race or rival.race)
    unknown = unknown_name("player", who[:200], (*scripts, SELF, PRAETOR, *PROFILES))
    raise InputError(f"{unknown}, or name praetor@COMMIT, a .yaml or .py file, or a bot folder")


def _scripts_of(engine: str) -> tuple[str, ...]:
    if engine == OPENBW:
        return IDLE, WORKER_RUSH
    from bot.arena import PARTNERS

    return tuple(PARTNERS)
