"""Workers that fight or flee when the army is not enough."""

import numpy as np

from bot.bridge.gate import Gate
from bot.combat import choose_targets
from bot.economy.fields import Fields
from bot.rules import TILE_PX, UnitType, units
from bot.runtime.settings.economy import EconomySettings
from bot.terrain import Base
from bot.world import Holder, Unit, Units, World
from bot.world.geometry import toward
from bot.world.query import IS_SOLDIER
from bot.world.world import GRID_FRAMES

_RAID_PX = 6 * TILE_PX
_ALERT_PX = 12 * TILE_PX
_WARNING_PX, _BATTLE_PX, _OVERRUN = 16 * TILE_PX, 22 * TILE_PX, 1.5
_WARNING_FRAMES = 3 * GRID_FRAMES
_EARLY_FRAMES = 6000
_AT_HOME_PX = 10 * TILE_PX
_UNARMED_TOWERS = (UnitType.BUNKER, UnitType.CREEP_COLONY)
_TOWER_PX = 10 * TILE_PX  # from the mineral line: workers come to the aid of a tower this near
_BITING_PX = 2.5 * TILE_PX
_IS_TOWER = units.IS_BUILDING & (units.CAN_ATTACK | units.type_mask(*_UNARMED_TOWERS))
_LEAP_PX = 3 * TILE_PX
_WORKERS_AGAINST: dict[int, float] = {
    UnitType.PROBE: 1.4,
    UnitType.DRONE: 1.4,
    UnitType.SCV: 1.7,
    UnitType.ZERGLING: 2.5,
    UnitType.MARINE: 2.5,
    UnitType.ZEALOT: 5.0,
}
"""What workers can beat, and how many it takes, of a probe's strength."""
_OUTRUN_SPEED = 5.1
_WORKERS_A_SOLDIER = 4


class Militia:
    def __init__(
        self, world: World, gate: Gate, fields: Fields, strength: float, settings: EconomySettings
    ) -> None:
        self._world, self._gate, self._fields = world, gate, fields
        self._strength, self._settings = strength, settings
        self._serving: set[int] = set()

    def update(self) -> None:
        world = self._world
        if world.frame % (2 if self._serving else GRID_FRAMES):
            return
        if world.frame % _WARNING_FRAMES == 0 and world.enemies:
            self._warn()
        on_duty: set[int] = set()
        intruders = world.enemies.near_any(world.buildings, _ALERT_PX)
        if intruders:
            raiders = intruders.where((intruders.ground_dpf > 0) & intruders.visible)
            for base in world.our_bases if raiders else ():
                on_duty |= self._defend(base, raiders)
            on_duty |= self._raze_towers(intruders, on_duty)
        for worker in self._serving - on_duty:
            if world.ledger.holder(worker) is Holder.MILITIA:
                world.ledger.release(worker)
        self._serving = on_duty

    def _available(self) -> Units:
        ledger, workers = self._world.ledger, self._world.workers
        workers = ledger.free(workers) + ledger.held(workers, Holder.MILITIA)
        return workers.where(workers.visible)

    def _defend(self, base: Base, intruders: Units) -> set[int]:
        world = self._world
        line = world.mineral_line_px(base)
        near = intruders.near(line, _ALERT_PX)
        raiders = near.where(near.speed > 0)
        if not raiders:
            return set()
        towers = world.buildings.that(_IS_TOWER).near(line, _TOWER_PX)
        at_a_tower = raiders.distances_to_nearest(towers) < _BITING_PX
        is_close = raiders.distances_to(line) < _RAID_PX + raiders.ground_range
        close = raiders.where(is_close | at_a_tower)
        workers = self._available().near(line, _TOWER_PX)
        if not close or not workers:
            return set()
        guards = (world.army + world.buildings.finished).armed.near(line, _ALERT_PX)
        beatable = close.where(close.are(*_WORKERS_AGAINST) & close.attackable)
        needed = sum(_WORKERS_AGAINST.get(raider.type, 8) for raider in raiders) / self._strength
        outmatched = needed > len(workers) + _WORKERS_A_SOLDIER * len(guards)
        if close.hidden.any() or (
            raiders.value >= guards.value + self._settings.evacuate_value
            and (outmatched or not beatable)
        ):
            self._fields.evacuate(base)
        if beatable and (tower := self._idle_tower(guards, close)):
            return self._lure(workers, close, tower)
        late = world.frame > _EARLY_FRAMES and raiders.of(UnitType.ZEALOT)
        if not beatable or late or (outmatched and len(world.our_bases) > 1):
            return self._dodge(base, workers, close)
        if len(raiders) == 1 and units.IS_WORKER[raiders[0].type]:
            if not workers.hurt_since(world.frame - 48):
                return set()  # only a scout
            needed = 2
        elif guards.value >= 2 * raiders.value:
            return self._dodge(base, workers, close)
        return self._fight(base, workers, beatable, round(needed + 0.5), bool(at_a_tower.any()))

    def _idle_tower(self, guards: Units, raiders: Units) -> Unit | None:
        """The nearest that could shoot, if none reaches these and the soldiers are too few."""
        towers = guards.that(units.IS_BUILDING)
        soldiers = guards.that(~units.IS_BUILDING)
        is_empty = towers.are(UnitType.BUNKER) & ~np.isin(towers.id, soldiers.transport)
        towers = towers.where(~is_empty & (towers.ground_dpf > 0))
        reaches = towers.distances_to_nearest(raiders) < towers.ground_range
        if reaches.any() or soldiers.where(soldiers.transport < 0).value >= raiders.value:
            return None
        return towers.nearest(raiders.center)

    def _lure(self, workers: Units, raiders: Units, tower: Unit) -> set[int]:
        """Those that are chased run behind the tower, and so bring their chasers into its range."""
        chased = workers.near_any(raiders, _RAID_PX)
        behind_px = toward(tower.at, raiders.center, -2 * TILE_PX)
        for worker in chased.id.tolist():
            self._world.ledger.take(worker, Holder.MILITIA)
            self._gate.move(worker, behind_px)
        return set(chased.id.tolist())

    def _warn(self) -> None:
        """Leave a base that is being overrun: nobody gets away from an army that is in range."""
        world, soldiers = self._world, self._world.enemies.that(IS_SOLDIER)
        soldiers = soldiers.where(soldiers.visible & (soldiers.ground_dpf > 0))
        for base in world.our_bases if soldiers else ():
            line_px = world.mineral_line_px(base)
            if soldiers.near(line_px, _WARNING_PX):
                guards = (world.army + world.buildings.finished).armed.near(line_px, _BATTLE_PX)
                needed = _OVERRUN * (guards.value + 2 * self._settings.evacuate_value)
                if soldiers.near(line_px, _BATTLE_PX).value > needed:
                    self._fields.evacuate(base)

    def _fight(
        self, base: Base, workers: Units, foes: Units, needed: int, is_pressing: bool
    ) -> set[int]:
        """All fight at once, or none does. The wounded slip away through the minerals."""
        reach = workers.distances_to_nearest(foes)
        fit = workers.hp + workers.shields >= self._settings.militia_health
        fleeing = workers.where(~fit & (reach < 2 * TILE_PX))
        for worker in fleeing:
            self._slip_away(base, worker, foes)
        ready = fit & (is_pressing or reach.min() < _LEAP_PX + foes.ground_range.max())
        fighters = workers.where(ready).take(reach[ready].argsort(kind="stable")[:needed])
        return self._attack(fighters, foes) | set(fleeing.id.tolist())

    def _dodge(self, base: Base, workers: Units, raiders: Units) -> set[int]:
        """Keep away from melee raiders that a worker can outrun."""
        slow = raiders.where((raiders.ground_range < _LEAP_PX) & (raiders.speed < _OUTRUN_SPEED))
        chased = workers.near_any(slow.that(IS_SOLDIER), _LEAP_PX)
        for worker in chased:
            self._slip_away(base, worker, slow)
        return set(chased.id.tolist())

    def _slip_away(self, base: Base, worker: Unit, foes: Units) -> None:
        """A worker that is sent to a patch walks through other units."""
        patches = self._world.minerals_at(base)
        self._world.ledger.take(worker.id, Holder.MILITIA)
        if patches:
            safety = patches.distances_to_nearest(foes) - patches.distances_to(worker.at) / 2
            patch = patches[safety.argmax()]
            if worker.target != patch.id:
                self._gate.gather(worker.id, patch.id)

    def _raze_towers(self, intruders: Units, busy: set[int]) -> set[int]:
        """Pull workers onto cannons and bunkers that are going up in our base."""
        world = self._world
        towers = intruders.of(UnitType.PHOTON_CANNON, *_UNARMED_TOWERS)
        if world.frame > _EARLY_FRAMES or not towers or towers.completed.any():
            return set()
        towers = self._at_home(towers.where(towers.visible))
        if not towers:
            return set()
        workers = self._available()
        workers = workers.where((workers.health > 0.5) & ~np.isin(workers.id, list(busy)))
        count = min(self._settings.militia_per_tower * len(towers), 2 * len(workers) // 3)
        crew = workers.nearest_first(towers.center).take(np.arange(count))
        builders = intruders.of(UnitType.SCV).near_any(towers, 2 * TILE_PX)
        return self._attack(crew, builders or towers)

    def _at_home(self, towers: Units) -> Units:
        """Those in our main, or by its depot or the natural's."""
        terrain, home = self._world.terrain, self._world.home
        near = np.zeros(len(towers), np.bool_)
        for base in filter(None, (home.main, home.natural)):
            near |= towers.distances_to(base.center_px) < _AT_HOME_PX
        areas = terrain.nearest_area_tiles[towers.x // TILE_PX, towers.y // TILE_PX]
        return towers.where(near | (areas == terrain.area_at(home.center_px)))

    def _attack(self, fighters: Units, foes: Units) -> set[int]:
        world = self._world
        index_of = {foe: index for index, foe in enumerate(foes.id.tolist())}
        current = np.array([index_of.get(t, -1) for t in fighters.target.tolist()], np.int32)
        armies = world.as_army(fighters, True), world.as_army(foes, False)
        targets = choose_targets(*armies, current, "threat", 0, world.frame)
        for worker, target in zip(fighters.id.tolist(), targets.tolist(), strict=True):
            world.ledger.take(worker, Holder.MILITIA)
            self._gate.attack(worker, int(foes.id[target]))
        return set(fighters.id.tolist())
