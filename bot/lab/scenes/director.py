"""Our bot in a scene, where the file's orders may stand in for the layers above the unit boss."""

from collections.abc import Callable
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

from bot.agent import Agent, Briefing
from bot.api import Bot
from bot.arena.board import center_px
from bot.bridge.observation import Game
from bot.lab.scenes.cues import SQUAD_ORDERS
from bot.lab.scenes.scene import BOTH_BOSSES, OURS, Cue, Scene
from bot.lab.scenes.troupe import Troupe
from bot.orders import Mission, Order
from bot.rules import UnitType, units
from bot.runtime.budget import Budget
from bot.runtime.trace import Trace
from bot.terrain import Body
from bot.world import Holder, Units

_DIRECT_FRAMES = 8
_SENSES = ("world", "opponent")


class StagedAgent(Agent):
    """It only watches until `began_on` is set. A `plain` one attack-moves, with no unit boss.

    A user's own hooks are always called. A bot that has no bosses is given no orders.
    """

    def __init__(
        self,
        game: Game,
        briefing: Briefing,
        cache: Path | None,
        scene: Scene,
        troupe: Troupe,
        plain: bool,
        bot: type[Bot] | None = None,
        side: int = OURS,
    ) -> None:
        super().__init__(game, briefing, Budget(), Trace(), cache, bot)
        self._troupe, self._plain = troupe, plain
        self._attacking: dict[int, Order] = {}
        self.began_on: int | None = None
        self.cues = scene.sides[side].cues
        self._in_charge, self._stance = scene.in_charge, scene.stance
        if side != OURS:
            has_tactics = scene.sides[side].played_by == BOTH_BOSSES
            self._in_charge, self._stance = ("tactics",) * has_tactics, {"may_attack": True}
        self.trace.wants_claims = side == OURS
        if self.world.home.main is None and game.start_tile:
            home_px = center_px(UnitType.NEXUS, game.start_tile)
            self.world.home = replace(self.world.home, center_px=home_px)

    @property
    def missions(self) -> list[Mission]:
        tactics = getattr(self.bot, "tactics", None)
        return tactics.missions if tactics else []

    def stage(self, name: str, work: Callable[..., None], *arguments: Any) -> None:
        in_charge = self._in_charge
        if name not in _SENSES and self.began_on is None:
            return
        if (name == "strategy" and not in_charge) or (name == "economy" and name not in in_charge):
            return
        if name == "tactics" and name in in_charge:
            arguments = (replace(self.strategy.stance, **self._stance), *arguments[1:])
        elif name == "tactics":
            work, arguments = self._direct, ()
        elif name == "micro" and self._plain:
            work, arguments = self._attack_move, ()
        super().stage(name, work, *arguments)

    def _direct(self) -> None:
        """Each order's groups are one squad, until a later order takes them."""
        assert self.began_on is not None
        world, frame = self.world, self.world.frame - self.began_on
        if frame % _DIRECT_FRAMES:
            return
        cues = self.cues
        begun = sorted((cue.frame, index) for index, cue in enumerate(cues) if cue.frame <= frame)
        cue_of = {group: index for _, index in begun for group in cues[index].who}
        self.tactics.missions = []
        for index, cue in enumerate(cues):
            members = world.units(self._troupe.ids(g for g, i in cue_of.items() if i == index))
            if members:
                ids = tuple(members.id.tolist())
                for unit in ids:
                    world.ledger.take(unit, Holder.TACTICS)
                self.tactics.missions.append(Mission(index + 1, ids, self._order(cue, members)))

    def _order(self, cue: Cue, members: Units) -> Order:
        assert cue.to_px
        kind, details = SQUAD_ORDERS[cue.do], dict(cue.details)
        if any(field.name == "unit_ids" for field in fields(kind)):
            enemies = self.world.enemies
            details["unit_ids"] = tuple(enemies.of(*cue.targets).id.tolist())
        walks = not members.flying.all()
        route = self.world.paths.to_point(cue.to_px, Body.LARGE) if walks else None
        return kind(cue.to_px, route, **details)

    def _attack_move(self) -> None:
        for _, ids, order in self.tactics.missions:
            for unit in self.world.units(ids):
                last = self._attacking.get(unit.id)
                if unit.idle or last is None or last.goal_px != order.goal_px:
                    self._attacking[unit.id] = order
                    go = self.gate.attack_move if units.CAN_ATTACK[unit.type] else self.gate.move
                    go(unit.id, order.goal_px)
