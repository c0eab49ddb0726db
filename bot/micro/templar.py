"""High templar: storm, and merging into archons."""

import numpy as np

from bot.micro.squad import Squad
from bot.rules import TILE_PX, BulletType, Point, Tech, UnitOrder, UnitType, techs, units
from bot.world import Units, World

STORM_PX = 56
"""From a storm's centre to the centre of a unit that it just touches."""
_STORM_FRAMES = 72
_CAST_PX = 10 * TILE_PX
_LEAD_FRAMES = 12
_WORTH_A_STORM = 330
_WORTH_A_LAST_STORM = 120
_FRIENDLY_FIRE_WEIGHT = 1.5
_STORMERS_KEPT = 4
_SPENT_ENERGY = 35


def storm(squad: Squad) -> None:
    """On the most costly clump that is not being stormed already, and holds few of our own."""
    world = squad.world
    if not (
        squad.has(UnitType.HIGH_TEMPLAR) and squad.enemies and world.researched[Tech.PSIONIC_STORM]
    ):
        return
    casts = squad.shared["storms"] = [
        c for c in squad.shared.get("storms", []) if c[0] > world.frame
    ]
    for index, templar in squad.each_free(UnitType.HIGH_TEMPLAR):
        if any(
            caster == templar.id and until - world.frame > _STORM_FRAMES - 30
            for until, caster, _ in casts
        ):
            squad.claim(index)
        elif templar.energy >= techs.ENERGY[Tech.PSIONIC_STORM]:
            falling = [at for _, _, at in casts] + storms_px(world)
            at_px, worth = _best_storm(world, squad.enemies.near(templar.at, _CAST_PX), falling)
            dying = templar.shields == 0 and squad.margin_px[index] < 0
            if worth >= (_WORTH_A_LAST_STORM if dying else _WORTH_A_STORM):
                squad.claim(index).cast(templar.id, Tech.PSIONIC_STORM, at_px)
                casts.append((world.frame + _STORM_FRAMES, templar.id, at_px))


def storms_px(world: World) -> list[Point]:
    bullets = world.bullets
    storms = bullets[bullets["type"] == BulletType.PSIONIC_STORM.value] if len(bullets) else bullets
    return list(zip(storms["x"].tolist(), storms["y"].tolist(), strict=True))


def _best_storm(world: World, enemies: Units, falling: list[Point]) -> tuple[Point, float]:
    victims = enemies.where(
        enemies.visible & ~enemies.invincible & ~units.IS_BUILDING[enemies.type]
    )
    if not victims:
        return (0, 0), 0.0
    points = victims.points + (np.stack([victims.vx, victims.vy], axis=1) * _LEAD_FRAMES).astype(
        np.int32
    )
    centers = np.vstack([points, (points + np.roll(points, 1, axis=0)) // 2])
    friends = (world.army + world.workers).near_any(victims, 3 * STORM_PX)
    worth = _covers(centers, points) @ _storm_damage(victims)
    worth -= _FRIENDLY_FIRE_WEIGHT * (_covers(centers, friends.points) @ _storm_damage(friends))
    for at_px in falling:
        worth[np.abs(centers - at_px).max(axis=1) < 1.6 * STORM_PX] = 0
    x, y = centers[worth.argmax()].tolist()
    return (x, y), float(worth.max())


def _covers(centers: np.ndarray, points: np.ndarray) -> np.ndarray:
    return np.abs(centers[:, None] - points[None]).max(axis=2) <= STORM_PX


def _storm_damage(group: Units) -> np.ndarray:
    """In cost. Cheap, quick units are worth more than their price, as they come in swarms."""
    share = np.minimum(112 / np.maximum(units.MAX_HP + units.MAX_SHIELDS, 1)[group.type], 1)
    return np.maximum(units.VALUE[group.type], 45) * share


def merge_archons(squad: Squad) -> None:
    """Templar that are spent in a fight, or more than storm needs, merge in pairs."""
    if not squad.has(UnitType.HIGH_TEMPLAR) or squad.world.frame % 8 >= 4:
        return
    world = squad.world
    templar = sorted(squad.each_free(UnitType.HIGH_TEMPLAR), key=lambda pair: pair[1].energy)
    storms = (
        world.researched[Tech.PSIONIC_STORM] or Tech.PSIONIC_STORM.value in world.buildings.tech
    )
    everyone = world.army.of(UnitType.HIGH_TEMPLAR)
    spare = (
        np.count_nonzero(everyone.order != UnitOrder.ARCHON_WARP.value) - _STORMERS_KEPT * storms
    )
    if len(templar) < 2:
        return
    (first, one), (second, other) = templar[:2]
    if spare >= 2 or (other.energy < _SPENT_ENERGY and squad.enemies):
        squad.claim(second, one.id)
        squad.claim(first, other.id).cast_on(one.id, Tech.ARCHON_WARP, other.id)
