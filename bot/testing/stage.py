"""A bot, and frames made by hand for it to see."""

from collections.abc import Iterable
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np

from bot.agent import Agent, Briefing
from bot.api import Bot, load_bot
from bot.api.praetor import Praetor
from bot.bridge.codes import Do, EventType
from bot.bridge.observation import BULLET, UNIT, Event, Game, Observation, Player, Stock
from bot.bridge.writer import Command
from bot.economy import Buyable
from bot.orders import AttackArea, Mission, Order
from bot.rules import MapData, Race, Tech, UnitType, Upgrade, techs, upgrades
from bot.runtime.budget import Budget
from bot.runtime.settings import load_settings
from bot.runtime.trace import Note, Trace
from bot.testing.maps import flat_map
from bot.testing.props import ENEMY, ME, as_rows, neutral
from bot.world import Holder, World

Prop = SimpleNamespace
EAST = AttackArea((1900, 1000), None)
_FIRST_ID = 1000  # a map's neutrals have the ids below
_BOUGHT_BY: dict[int, type[Buyable]] = {
    **dict.fromkeys((Do.TRAIN, Do.MORPH, Do.BUILD, Do.BUILD_ADDON), UnitType),
    Do.RESEARCH: Tech,
    Do.UPGRADE: Upgrade,
}


class Stage:
    """Some units, or lists of them, and a bot that sees them. The bot's errors are raised.

    `bot` is a class or its file. `settings` are as for `--set`. The map is `flat_map()` by default,
    where our first depot belongs at (224, 1072). We start with 1,000 minerals, 1,000 gas and
    200 free supply.
    """

    def __init__(
        self,
        *cast: Prop | list[Prop],
        bot: type[Bot] | Path | str = Praetor,
        game_map: MapData | None = None,
        our_race: Race | None = None,
        enemy_race: Race = Race.TERRAN,
        settings: Iterable[str] = (),
        researched: Iterable[Tech] = (),
    ) -> None:
        bot = bot if isinstance(bot, type) else load_bot(bot)
        game_map = game_map or flat_map()
        race = bot.race if our_race is None else our_race
        us = Player("us", Race.PROTOSS if race is Race.RANDOM else race)
        start = game_map.start_tiles[0] if game_map.start_tiles else None
        self.game = Game(game_map, (us, Player("them", enemy_race)), ME, (ENEMY,), (), start, 3)
        self.trace = Trace()
        self.trace.wants_claims = True
        briefing = Briefing(load_settings(None, ["runtime.fatal_errors=true", *settings]), seed=1)
        self.agent = Agent(self.game, briefing, Budget(), self.trace, bot=bot)
        self.world, self.gate = self.agent.world, self.agent.gate
        self.bot: Any = self.agent.bot
        """The bot itself."""
        self.frame = -1
        self.units = [
            neutral(kind, x, y, id=unit_id, resources=amount)
            for unit_id, kind, x, y, amount in game_map.neutrals.tolist()
        ]
        """What the next frame shows."""
        self.bullets: list[Prop] = []
        """The shots and spells that the next frame shows."""
        self.events: list[Event] = []
        self.stock = Stock(1000, 1000, 0, 400)
        """Change it as in `stage.stock = stage.stock._replace(minerals=50)`."""
        self.upgrades = np.zeros(upgrades.COUNT, np.int32)
        self.researched = np.zeros(techs.COUNT, bool)
        self.researched[list(researched)] = True
        self.visible = np.ones(game_map.size_tiles, bool)
        """Which tiles are in sight, by `[x, y]`."""
        self.commands: list[Command] = []
        """Those of the last call of `play` or `fight`."""
        self.notes: list[Note] = []
        """All that the bot has noted."""
        self._actions: dict[int, str] = {}
        self._next_id = _FIRST_ID
        self.add(*cast)

    def add(self, *cast: Prop | list[Prop]) -> None:
        """Put more units on the stage."""
        for part in cast:
            for unit in part if isinstance(part, list) else [part]:
                unit.id, self._next_id = self._next_id, self._next_id + 1
                self.units.append(unit)

    def hide(self, unit: Prop) -> None:
        """Take a unit out of sight, as fog or a burrow would."""
        self.units.remove(unit)

    def kill(self, unit: Prop) -> None:
        """Have a unit die on the next frame."""
        self.hide(unit)
        self.events.append(Event(EventType.UNIT_DESTROY, unit.id, 0))

    def observation(self) -> Observation:
        """Make the next frame, without showing it to the bot."""
        self.frame += 1
        events, self.events = self.events, []
        return Observation(
            self.frame, as_rows(self.units, UNIT), as_rows(self.bullets, BULLET), events,
            self.stock, self.upgrades, self.researched, np.zeros_like(self.upgrades),
            self.visible, np.zeros_like(self.visible),
        )  # fmt: skip

    def look(self, frames: int = 1) -> World:
        """Show the world some frames, with no decisions. Its grids follow every 8th frame."""
        for _ in range(frames):
            seen = self.observation()
            self.trace.begin(seen.frame)
            self.gate.begin(seen)
            self.world.update(seen)
        return self.world

    def play(self, frames: int = 1) -> list[Command]:
        """Run the whole bot, and return its commands."""
        self.commands = []
        for _ in range(frames):
            self.agent.step(self.observation())
            self._collect()
        return self.commands

    def fight(
        self, order: Order = EAST, frames: int = 1, members: list[Prop] | None = None
    ) -> list[Command]:
        """Run Praetor's unit boss alone, with `members` or the army as one squad.

        A squad with no enemy in sight is controlled only on every 8th frame, from the first.
        """
        self.commands = []
        for _ in range(frames):
            self.look()
            missions = [Mission(0, self._enlist(members), order)]
            self.bot.micro.update(
                missions, self.bot.strategy.stance, self.bot.economy.building_sites
            )
            self._collect()
        return self.commands

    @property
    def purchases(self) -> list[Buyable]:
        """What `commands` train, build and research."""
        return [_BOUGHT_BY[c.do](c.extra) for c in self.commands if c.do in _BOUGHT_BY]

    def command_of(self, unit: Prop) -> Command | None:
        """The last of `commands` that went to a unit. It has `do`, `target`, `x` and `y`."""
        return next((c for c in reversed(self.commands) if c.unit == unit.id), None)

    def action_of(self, unit: Prop) -> str | None:
        """The name of the action that last claimed a unit."""
        return self._actions.get(unit.id)

    def actions_of(self, cast: Iterable[Prop]) -> set[str | None]:
        """The same, for several."""
        return {self.action_of(unit) for unit in cast}

    def _enlist(self, members: list[Prop] | None) -> tuple[int, ...]:
        ids = self.world.army.id.tolist() if members is None else [unit.id for unit in members]
        for unit in ids:
            self.world.ledger.take(unit, Holder.TACTICS)
        return tuple(ids)

    def _collect(self) -> None:
        self.commands += self.gate.commands
        self.notes += self.trace.notes
        self._actions.update({claim.unit: claim.action for claim in self.trace.claims})
