"""How the game stands, as the plans see it."""

import enum
from dataclasses import dataclass
from functools import cached_property

from bot.economy import Economy, Place
from bot.rules import TILE_PX, Race, UnitType
from bot.runtime.settings import Settings
from bot.strategy.catalog import Strategy
from bot.strategy.demand import Demand
from bot.world import Opponent, Sign, Units, World
from bot.world.query import IS_SOLDIER
from bot.world.signs import RUSHES

RUSH_OVER_FRAME = 7500
_THREAT_PX = 16 * TILE_PX
_UNSEEN_WEIGHT = 0.7
_BEHIND = 0.85
_AHEAD = 1.3
_MOST_CORSAIRS = 12
_DARK_TEMPLAR_FRAMES = range(5900, 9000)
"""The soonest arrive at about 7,600, and a forge and a cannon take 1,700 frames."""
_CITADEL_FRAME = 4400  # by which such a rush has begun its citadel
_OPEN_ARMY = 700  # more than a rush to dark templar can pay for


class Posture(enum.Enum):
    VULNERABLE = enum.auto()
    """A stronger force is at our door, or rushing to it: defence first."""
    BEHIND = enum.auto()
    """Army first."""
    LEVEL = enum.auto()
    """Safe, but unable to attack: tech and bases first."""
    AHEAD = enum.auto()
    """Safe to attack: bases, and then army before tech."""


@dataclass
class Situation:
    """Made afresh for each pass over the plans."""

    world: World
    opponent: Opponent
    economy: Economy
    demand: Demand
    settings: Settings
    places: dict[str, Place]
    strategy: Strategy

    def has_seen(self, *signs: Sign) -> bool:
        return any(sign in self.opponent.signs for sign in signs)

    def expected(self, kind: UnitType) -> int:
        """How many we have, have under way, or have already wished for on this pass."""
        return self.economy.production.expected(kind)

    @cached_property
    def attackers(self) -> Units:
        """Enemy soldiers near our buildings."""
        return self.world.enemies.that(IS_SOLDIER).near_any(self.world.buildings, _THREAT_PX)

    @cached_property
    def strength(self) -> int:
        """The cost of our army, and of the cannons that could join one fight, counted double."""
        cannons = self.world.buildings.of(UnitType.PHOTON_CANNON)
        towers = (cannons.value + cannons.finished.value) // max(len(self.world.our_bases), 1)
        return self.world.army.value + towers

    @cached_property
    def their_strength(self) -> float:
        return self.opponent.army.value + _UNSEEN_WEIGHT * self.opponent.unseen_value

    @cached_property
    def corsairs_needed(self) -> int:
        """To keep off the mutalisks that we have seen, or expect."""
        if self.opponent.race != Race.ZERG or not self.has_seen(Sign.AIR):
            return 0
        return min(3 + 2 * len(self.opponent.army.of(UnitType.MUTALISK)) // 3, _MOST_CORSAIRS)

    @cached_property
    def suspects_dark_templar(self) -> bool:
        """Whether a Protoss has kept our scout out, and shown nothing else for its money."""
        world, known, main = self.world, self.world.remembered_enemies, self.opponent.main
        if self.opponent.race != Race.PROTOSS or world.frame not in _DARK_TEMPLAR_FRAMES:
            return False
        return not (
            self.has_seen(Sign.FAST_EXPANSION, *RUSHES)
            or (main and world.last_seen_at(main.center_px) > _CITADEL_FRAME)
            or self.opponent.shown_value >= _OPEN_ARMY
            or known.of(UnitType.ROBOTICS_FACILITY, UnitType.STARGATE, UnitType.PHOTON_CANNON)
            or len(known.of(UnitType.GATEWAY)) > 2
        )

    @cached_property
    def is_rushed(self) -> bool:
        if self.world.frame > RUSH_OVER_FRAME or not self.has_seen(*RUSHES, Sign.BUNKER_RUSH):
            return False
        return self.strength < max(400, 1.2 * self.opponent.army.value)

    @cached_property
    def posture(self) -> Posture:
        if self.is_rushed or self.attackers.value > max(0.8 * self.strength, 50):
            return Posture.VULNERABLE
        if self.strength < _BEHIND * self.their_strength:
            return Posture.BEHIND
        return Posture.AHEAD if self.strength > _AHEAD * self.their_strength else Posture.LEVEL
