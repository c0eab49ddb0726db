"""The comsat station, which serves whichever squad needs it."""

from dataclasses import dataclass, field

from bot.micro import Squad, When, action
from bot.rules import TILE_PX, Point, Tech, UnitType, techs
from bot.world import Units

_LASTS_FRAMES = 200
_COVERS_PX = 8 * TILE_PX
_SHOOTERS_WORTH = 200
_TANK_PX = 12 * TILE_PX
_SPARE_ENERGY = 100


@dataclass
class _Sweeps:
    recent: list[tuple[int, Point]] = field(default_factory=list)


@action(when=When.ENEMY_NEAR)
def scan(squad: Squad) -> None:
    """Show a hidden enemy that we can then shoot. With energy to spare, give sight to tanks."""
    world, sweeps = squad.world, squad.shared_state(_Sweeps)
    if not world.finished_counts[UnitType.COMSAT_STATION] or not squad.due(12):
        return
    stations = world.buildings.of(UnitType.COMSAT_STATION).finished
    station = stations[stations.energy.argmax()]
    if station.energy < techs.ENERGY[Tech.SCANNER_SWEEP]:
        return
    sweeps.recent = [sweep for sweep in sweeps.recent if world.frame < sweep[0] + _LASTS_FRAMES]
    enemies = squad.enemies
    for _, swept_px in sweeps.recent:
        enemies = enemies.where(enemies.distances_to(swept_px) > _COVERS_PX)
    at_px = _hidden_px(squad.units, enemies)
    if at_px is None and station.energy >= _SPARE_ENERGY:
        unseen = enemies.where(~enemies.visible).armed.on_ground
        unseen = unseen.near_any(squad.units.of(UnitType.SIEGED_TANK), _TANK_PX)
        at_px = unseen[0].at if unseen else None
    if at_px and squad.gate.cast(station.id, Tech.SCANNER_SWEEP, at_px):
        sweeps.recent.append((world.frame, at_px))


def _hidden_px(own: Units, enemies: Units) -> Point | None:
    for enemy in enemies.where(enemies.hidden).armed:
        range_px = own.air_range if enemy.flying else own.ground_range
        can_fire = (range_px > 0) & (own.distances_to(enemy.at) < range_px + 3 * TILE_PX)
        if own.where(can_fire).value >= _SHOOTERS_WORTH:
            return enemy.at
    return None
