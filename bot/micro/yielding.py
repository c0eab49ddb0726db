"""On guard, making the enemy come through the narrow place, and not walking into its arc."""

from dataclasses import dataclass

from bot.micro.aiming import is_posted
from bot.micro.senses import Senses, When
from bot.micro.squad import Squad
from bot.micro.traits import IS_SLOW, RANGED_PX
from bot.micro.triggers import action
from bot.orders import TakeFormation
from bot.rules import TILE_PX, units
from bot.runtime.kernels import kernel
from bot.world.query import IS_SOLDIER, UnitRecords, is_near_any
from bot.world.table import NEVER

_FEWEST_UNITS, _FEWEST_GUNS = 6, 3
_OUTGUNNED = 1.4
_IDLE_SHARE = 0.4
_STEP_PX, _BODIES_PX = 24, 32
_GIVING_FRAMES, _WARY_FRAMES = 20, 240
_DRAWN_BACK_PX, _WARY_PX = 4 * TILE_PX, 3 * TILE_PX
_AT_STAKE_PX = 7 * TILE_PX


@dataclass
class _Yield:
    outgunned_frame: int = NEVER


@action(orders=TakeFormation, when=When.FIGHTING | When.ENEMY_ARMED)
def give_ground(squad: Squad) -> None:
    """While many of their guns bear on a few of ours, and our others queue, all step back.

    Then they wait there. They stand once the enemy can hit a depot, a tower or a slow gun.
    """
    world, own, state = squad.world, squad.units, squad.state(_Yield)
    if len(own) < _FEWEST_UNITS or squad.memory.verdict.score > squad.settings.chase_above:
        return
    if not is_posted(squad):
        return
    guns, is_outgunned = _exchange(own.rows, squad.enemies.rows, squad.senses)
    if is_outgunned:
        state.outgunned_frame = world.frame
    since_frames = world.frame - state.outgunned_frame
    if since_frames > _WARY_FRAMES or (guns and since_frames > _GIVING_FRAMES):
        return
    at_stake = world.depots + world.buildings.finished.armed
    if squad.enemies.that(IS_SOLDIER).near_any(at_stake, _AT_STAKE_PX):
        return
    walkers = ~own.flying & (own.speed > 0) & (own.transport < 0)
    slow = walkers & IS_SLOW.take(own.type) & (own.ground_range >= RANGED_PX)
    slowest_px = squad.margin_px[slow].min(initial=_DRAWN_BACK_PX)
    if slowest_px < 0:
        return
    squad.attack(slow & squad.in_range & ~squad.reloading)
    squad.back_off(slow & (squad.margin_px < _DRAWN_BACK_PX / 2), 2 * TILE_PX)
    if since_frames <= _GIVING_FRAMES:
        squad.attack(walkers & squad.in_range & ~squad.reloading)
        squad.back_off(walkers & (squad.margin_px < slowest_px), 2 * TILE_PX)
    squad.hold(walkers & (squad.margin_px < _WARY_PX + _DRAWN_BACK_PX))


@kernel
def _exchange(ours: UnitRecords, theirs: UnitRecords, senses: Senses) -> tuple[int, bool]:
    """How many guns of about our range bear on us, and whether they are too many."""
    range_px, bearing, value = 0.0, 0, 0
    for i in range(len(ours)):
        unit, sense = ours[i], senses[i]
        if sense.ranged and not unit.flying:
            is_near = sense.target >= 0 and sense.target_gap_px < sense.range_px + _STEP_PX
            bearing += units.VALUE[unit.type] * (is_near or unit.cooldown > 0)
            value += units.VALUE[unit.type]
            if not IS_SLOW[unit.type]:
                range_px = max(range_px, unit.ground_range)
    guns = their_value = 0
    for j in range(len(theirs)):
        gun = theirs[j]
        is_alike = gun.speed > 0 and RANGED_PX <= gun.ground_range <= range_px + TILE_PX
        reach_px = gun.ground_range + _BODIES_PX + _STEP_PX
        if is_alike and gun.visible and not gun.flying and is_near_any(gun, ours, reach_px):
            guns, their_value = guns + 1, their_value + units.VALUE[gun.type]
    has_queue = bearing < (1 - _IDLE_SHARE) * value
    return guns, guns >= _FEWEST_GUNS and has_queue and their_value > _OUTGUNNED * bearing
