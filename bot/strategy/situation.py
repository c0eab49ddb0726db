"""How the game stands, as the plans see it."""

import enum
from dataclasses import dataclass

from bot.assessment import Assessment, Sign
from bot.assessment.signs import RUSHES, near_home, shows_air
from bot.assessment.ways import gaps_to_way_px, way_px
from bot.economy import Buyable, Economy, Place
from bot.economy.tech_tree import needs_of
from bot.rules import TILE_PX, Race, Tech, UnitType, units
from bot.runtime.lazy import lazy
from bot.runtime.settings import Settings
from bot.strategy.army_choice import ArmyChoice
from bot.strategy.build import Build
from bot.strategy.playbook import Playbook
from bot.strategy.steps import Strategy
from bot.terrain import Base
from bot.world import Units, World
from bot.world.query import IS_SOLDIER
from bot.world.stance import Need

RUSH_OVER_FRAME = 7500
_THREAT_PX = 16 * TILE_PX
_HOLDING_SHARE, _HOLDING_VALUE = 0.5, 400
_VANGUARD_VALUE = 175
"""With a stronger army behind it, this much at our door holds the natural."""
_GARRISON_VALUE = 2500
"""Beside an army of this cost, a depot is a small stake."""
_LURKING_FRAMES = 800
"""An army that has stepped out of sight is taken to be there still."""
_SKIRMISHERS = (UnitType.DARK_TEMPLAR, UnitType.VULTURE)
_SOONEST_FRAME = {"cloak": 5400, "air": 6200}
"""No defence need be begun before this, however early the sign of it was noticed."""
_DARK_TEMPLAR_FRAMES = range(5900, 9000)
"""The soonest arrive at about 7,600, and a forge and a cannon take 1,700 frames."""
_CITADEL_FRAME = 4400  # by which such a rush has begun its citadel
_OPEN_ARMY = 700


class Posture(enum.Enum):
    """Which of the playbook's rankings is in force."""

    VULNERABLE = enum.auto()
    """A stronger force is at our door, or rushing to it: defence first."""
    BEHIND = enum.auto()
    """Army first."""
    LEVEL = enum.auto()
    """Safe, but unable to attack: tech and bases first."""
    AHEAD = enum.auto()
    """Safe to attack: bases, and then army before tech."""


def part_of(kind: UnitType) -> UnitType:
    """What is trained for a type: itself, or for an archon, a templar."""
    return UnitType(units.BUILDER[kind]) if units.BUILDER_COUNT[kind] == 2 else kind


@dataclass
class Situation:
    """What a plan is given. A new one is made every second; `world` is always of this frame."""

    world: World
    opponent: Assessment
    economy: Economy
    settings: Settings
    playbook: Playbook
    places: dict[str, Place]
    strategy: Strategy
    build: Build
    choice: ArmyChoice
    feared: dict[str, int]
    """What this opponent has beaten us with before, and the frame on which it showed."""
    needs: tuple[Need, ...]
    """What the tactics boss asks for."""
    may_attack: bool
    """The units that the first attack waits for have been there."""

    def has_seen(self, *signs: Sign) -> bool:
        """Whether any of these has been noticed in this game."""
        return any(sign in self.opponent.signs for sign in signs)

    def expects(self, *signs: Sign | str) -> bool:
        """Whether any of these has been noticed, or is about to come if earlier games tell true."""
        soon = self.world.frame + self.settings.strategy.foresight_frames
        names = [sign if isinstance(sign, str) else sign.name.lower() for sign in signs]
        return not self._seen.isdisjoint(names) or any(
            self.feared[name] <= soon and self.world.frame >= _SOONEST_FRAME.get(name, 0)
            for name in names
            if name in self.feared
        )

    def expected(self, what: Buyable) -> int:
        """How many we have, have under way, or have already wished for on this pass."""
        return self.economy.production.expected(what)

    def can_make(self, kind: UnitType) -> bool:
        """Whether the buildings and the research that it needs are finished."""
        world = self.world
        return all(
            world.researched[need] if isinstance(need, Tech) else world.finished_counts[need]
            for need in needs_of(part_of(kind))
        )

    def is_held(self, base: Base | None) -> bool:
        """Whether the enemy stands at a base, or on the way there, with an army to speak of."""
        if base is None:
            return False
        world = self.world
        way = way_px(world.terrain, world.home.center_px, base.center_px)

        def value_there(enemies: Units) -> int:
            soldiers = enemies.that(IS_SOLDIER).on_ground
            return soldiers.where(gaps_to_way_px(soldiers.points, way) < _THREAT_PX).value

        lately = self.opponent.army.seen_since(world.frame - _LURKING_FRAMES).without(*_SKIRMISHERS)
        value = max(value_there(world.enemies), value_there(lately))
        if len(world.our_bases) == 1 and self._is_garrisoned(base, value):
            return False
        if len(world.our_bases) == 1 and self.posture is Posture.BEHIND:
            return value_there(lately) >= _VANGUARD_VALUE or value > _HOLDING_VALUE
        return value > max(_HOLDING_SHARE * self.strength, _HOLDING_VALUE)

    def _is_garrisoned(self, base: Base, against_value: int) -> bool:
        """Whether a large army of ours has the site to itself, and outweighs those outside."""
        world, at_px = self.world, base.center_px
        guards = world.army.near(at_px, _THREAT_PX)
        is_clear = not world.enemies.that(IS_SOLDIER).near(at_px, _THREAT_PX / 2)
        return is_clear and guards.value > max(_GARRISON_VALUE, against_value)

    @property
    def is_building_up(self) -> bool:
        """Whether the opening is running, undisturbed."""
        return self.build.in_opening and self.posture is not Posture.VULNERABLE

    @property
    def has_bank(self) -> bool:
        """Whether minerals are piling up."""
        return self.world.stock.minerals > self.settings.strategy.bank

    @lazy
    def mix(self) -> dict[UnitType, float]:
        """The share of the army's cost that each type should have, its buildings there or not."""
        return self.choice.shares(self.strategy.army)

    @lazy
    def makeable_mix(self) -> dict[UnitType, float]:
        """The same among the types that can be made now."""
        shares = {kind: share for kind, share in self.mix.items() if self.can_make(kind)}
        total = sum(shares.values())
        return {kind: share / total for kind, share in shares.items()}

    @lazy
    def filler(self) -> UnitType:
        """What spare minerals go on: the mix's main type that takes no gas, or the basic unit."""
        cheap = (kind for kind in self.makeable_mix if not units.GAS[kind])
        return max(cheap, key=self.makeable_mix.__getitem__, default=self.playbook.basic_unit)

    @lazy
    def resources(self) -> tuple[list[int], int]:
        """What is left in each patch at our bases, and the number of refineries that have gas."""
        world = self.world
        patches = world.units([patch for base in world.our_bases for patch in base.mineral_ids])
        return patches.resources.tolist(), int((world.refineries.resources > 0).sum())

    @lazy
    def attackers(self) -> Units:
        """Enemy soldiers near our buildings."""
        return self.world.enemies.that(IS_SOLDIER).near_any(self.world.buildings, _THREAT_PX)

    @lazy
    def strength(self) -> float:
        """Ours at home, with towers."""
        return self.opponent.home_strength

    @property
    def shows_an_open_army(self) -> bool:
        """Whether we have seen more soldiers than a rush to dark templar can pay for."""
        return self.opponent.shown_value >= _OPEN_ARMY

    @lazy
    def suspects_dark_templar(self) -> bool:
        """Whether a Protoss has kept our scout out, and shown nothing else for its money."""
        world, main = self.world, self.opponent.main
        if self.opponent.race != Race.PROTOSS or world.frame not in _DARK_TEMPLAR_FRAMES:
            return False
        known = world.remembered_enemies
        return not (
            self.has_seen(Sign.FAST_EXPANSION, *RUSHES)
            or (main and world.last_seen_at(main.center_px) > _CITADEL_FRAME)
            or self.shows_an_open_army
            or known.of(UnitType.ROBOTICS_FACILITY, UnitType.STARGATE, UnitType.PHOTON_CANNON)
            or len(known.of(UnitType.GATEWAY)) > 2
        )

    @lazy
    def fears_mutalisks(self) -> bool:
        """Whether they are expected. A mere guess does not hold up the opening."""
        if self.opponent.race != Race.ZERG or not self.expects(Sign.AIR):
            return False
        return not self.build.in_opening or "air" in self.feared or shows_air(self.world)

    @lazy
    def is_rushed(self) -> bool:
        """Whether an early attack is coming that we cannot yet hold."""
        world = self.world
        if world.frame > RUSH_OVER_FRAME:
            return False
        planted = 0
        if self.has_seen(Sign.CANNON_RUSH):  # over once its buildings are gone
            planted = near_home(world, world.enemy_buildings).value
        if not (planted or self.expects(*RUSHES, Sign.BUNKER_RUSH)):
            return False
        return self.strength < max(400, 1.2 * (self.opponent.army.value + planted))

    @lazy
    def posture(self) -> Posture:
        """How our strength stands to theirs."""
        if self.is_rushed or self.attackers.value > max(0.8 * self.strength, 50):
            return Posture.VULNERABLE
        theirs, limits = self.opponent.their_strength, self.settings.strategy
        if self.strength < limits.behind_below * theirs:
            return Posture.BEHIND
        return Posture.AHEAD if self.strength > limits.ahead_above * theirs else Posture.LEVEL

    @lazy
    def _seen(self) -> set[str]:
        return {sign.name.lower() for sign in self.opponent.signs}
