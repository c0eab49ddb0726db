"""The actions of an ordinary fight. They run on every frame of one, so their rules are compiled."""

import numpy as np

from bot.bridge.codes import Do
from bot.micro.flocking import in_the_way
from bot.micro.senses import Sense, Senses, When
from bot.micro.squad import Squad
from bot.micro.steering import direction
from bot.micro.traits import IS_TOWER
from bot.micro.triggers import action
from bot.orders import AttackArea, AttackUnits
from bot.rules import TILE_PX, UnitType, units
from bot.runtime.arrays import Bools, FloatGrid
from bot.runtime.kernels import kernel, subroutine
from bot.world.query import IS_SOLDIER, UnitRecords, health_of
from bot.world.table import Side, Unit

_HURT_FRAMES = 12
_NIMBLE = 3  # pixels a frame
_LINE_SHARE = 0.6
_CHARGE_SHARE = 0.5  # of such a line: once this much of it fires, melee units go in
_LINE_DEPTH_PX = 40
_DEPTH_PX_A_UNIT = 6
_SIEGE_SHARE = 0.25
_OBSTACLE_PX = 10 * TILE_PX
_TANK = UnitType.SIEGED_TANK.value


@action(when=When.FIGHTING | When.BETWEEN_SHOTS)
def kite(squad: Squad) -> None:
    """Between shots, back away from an enemy that we outrange, while it stays in range."""
    squad.back_off(_kiters(squad.units.rows, squad.enemies.rows, squad.senses))


@kernel
def _kiters(ours: UnitRecords, theirs: UnitRecords, senses: Senses) -> Bools:
    mask = np.zeros(len(ours), np.bool_)
    for i in range(len(ours)):
        unit, sense = ours[i], senses[i]
        if not _can_step(unit, sense) or sense.threat < 0:
            continue
        threat = theirs[sense.threat]
        closing_px = threat.speed * unit.cooldown
        outranges = _reach_px(threat, unit) + TILE_PX <= unit.ground_range
        too_near = sense.threat_gap_px - closing_px < unit.ground_range - TILE_PX
        pressed = sense.margin_px < 2 * TILE_PX + closing_px / 4
        at_a_tank = sense.target >= 0 and theirs[sense.target].type == _TANK
        mask[i] = outranges and too_near and pressed and threat.speed > 0 and not at_a_tank
    return mask


@action(when=When.FIGHTING | When.BETWEEN_SHOTS | When.PRESSED)
def pull_back_wounded(squad: Squad) -> None:
    """A ranged unit that is being shot down steps out, so that the enemy turns on a fresh one."""
    own, enemies, frame = squad.units.rows, squad.enemies.rows, squad.world.frame
    squad.back_off(_wounded(own, enemies, squad.senses, frame, squad.settings.wounded_below))


@kernel
def _wounded(
    ours: UnitRecords, theirs: UnitRecords, senses: Senses, frame: int, below: float
) -> Bools:
    freshest = 0.0
    for i in range(len(ours)):
        freshest = max(freshest, health_of(ours[i]))
    mask = np.zeros(len(ours), np.bool_)
    for i in range(len(ours)):
        unit, sense = ours[i], senses[i]
        if not _can_step(unit, sense) or sense.margin_px >= TILE_PX:
            continue
        health = health_of(unit)
        under_fire = sense.attackers > 0 or unit.hurt_frame > frame - _HURT_FRAMES
        failing = health < freshest - 0.2 and (health < below or sense.attackers > 1)
        mask[i] = under_fire and failing and _reach_px(theirs[sense.threat], unit) < 8 * TILE_PX
    return mask


@action(when=When.FIGHTING | When.PRESSED)
def keep_abreast(squad: Squad) -> None:
    """Against guns of our own range, nobody runs ahead: one by one, each would be shot by all."""
    if squad.memory.verdict.score <= squad.settings.chase_above and not squad.faces(_TANK):
        ahead = _ahead(squad.units.rows, squad.enemies.rows, squad.senses, *squad.center_px)
        squad.back_off(ahead, 2 * TILE_PX)


@kernel
def _ahead(ours: UnitRecords, theirs: UnitRecords, senses: Senses, x: int, y: int) -> Bools:
    """The units that are well in front of the line that could match the enemy's guns."""
    mask, away_px = np.zeros(len(ours), np.bool_), np.full(len(ours), np.inf)
    guns = standing = lined = firing = 0
    for j in range(len(theirs)):
        gun = theirs[j]
        if gun.ground_range < 4 * TILE_PX or gun.speed < _NIMBLE:
            continue
        dx, dy = direction(gun.x - x, gun.y - y)
        guns += 1
        standing += gun.attacking or gun.vx * dx + gun.vy * dy <= _NIMBLE
        for i in range(len(ours)):
            away_px[i] = min(away_px[i], (ours[i].x - gun.x) ** 2 + (ours[i].y - gun.y) ** 2)
    for i in range(len(ours)):
        away_px[i] = np.sqrt(away_px[i])
        if _is_of_the_line(ours[i], senses[i]):
            lined, firing = lined + 1, firing + (senses[i].in_range or ours[i].cooldown > 0)
    if guns < 2 or lined < 3 or not standing:
        return mask
    needed = min(guns, int(_LINE_SHARE * lined))
    for i in range(len(ours)):
        unit, sense = ours[i], senses[i]
        has_time = sense.free and (sense.reloading or not sense.in_range)
        if unit.flying or not has_time or sense.margin_px >= 2 * TILE_PX:
            continue
        line_px, level = away_px[i] + _LINE_DEPTH_PX + needed * _DEPTH_PX_A_UNIT, 0
        for k in range(len(ours)):
            level += away_px[k] <= line_px and _is_of_the_line(ours[k], senses[k])
        charges = firing >= _CHARGE_SHARE * needed or away_px[i] <= 2 * TILE_PX
        mask[i] = level <= needed and (_is_of_the_line(unit, sense) or not charges)
    return mask


@action(faces=IS_TOWER, when=When.FIGHTING | When.PRESSED)
def outrange(squad: Squad) -> None:
    """Against towers alone, those that outrange them do the work, and the rest keep out."""
    own, needed_px = squad.units, _range_to_outdo_px(squad.units.rows, squad.enemies.rows)
    if needed_px:
        longer = own.ground_range >= needed_px
        exposed = (squad.margin_px < np.where(longer, 4, TILE_PX)) & ~own.flying
        squad.back_off(exposed & (squad.reloading | ~longer), 2 * TILE_PX)
        squad.hold(~longer & (squad.margin_px < 3 * TILE_PX) & (own.ground_dpf > 0))


@kernel
def _range_to_outdo_px(ours: UnitRecords, theirs: UnitRecords) -> float:
    """The range that is safe from the towers; 0 with soldiers about, or if too few have it."""
    needed_px, longer, value = 0.0, 0, 0
    for j in range(len(theirs)):
        enemy = theirs[j]
        if enemy.ground_dpf > 0 and IS_SOLDIER[enemy.type]:
            return 0.0
        if enemy.ground_dpf > 0 and units.IS_BUILDING[enemy.type]:
            needed_px = max(needed_px, enemy.ground_range + TILE_PX)
    for i in range(len(ours)):
        value += units.VALUE[ours[i].type]
        longer += units.VALUE[ours[i].type] * (ours[i].ground_range >= needed_px)
    return needed_px if longer >= _SIEGE_SHARE * value else 0.0


@action(when=When.FIGHTING | When.BETWEEN_SHOTS)
def close_in(squad: Squad) -> None:
    """Between shots, step under a sieged tank, after a beaten enemy, or out of others' way.

    Those that plug a choke push on through it, whatever their wounds.
    """
    own, beaten = squad.units.rows, squad.memory.verdict.score > squad.settings.chase_above
    plugs = in_the_way(squad) & isinstance(squad.order, AttackArea)
    mask, wishes = _closers(own, squad.enemies.rows, squad.senses, beaten, plugs)
    squad.step(mask, wishes, 2 * TILE_PX)
    if np.count_nonzero(plugs):
        squad.attack(plugs)


@kernel
def _closers(
    ours: UnitRecords, theirs: UnitRecords, senses: Senses, beaten: bool, plugs: Bools
) -> tuple[Bools, FloatGrid]:
    """Also clears `plugs`, unless the squad is crowded and faces guns of its own range."""
    mask, wishes = np.zeros(len(ours), np.bool_), np.zeros((len(ours), 2), np.float32)
    waiting = 0
    for i in range(len(ours)):
        waiting += senses[i].target >= 0 and senses[i].ranged and not senses[i].in_range
    crowded = waiting > max(len(ours) // 3, 3)
    for i in range(len(ours)):
        unit, sense = ours[i], senses[i]
        plugs[i] &= crowded and sense.target >= 0 and _is_no_safer_afar(unit, theirs[sense.target])
        if not _can_step(unit, sense) or sense.target < 0:
            continue
        target, gap_px = theirs[sense.target], sense.target_gap_px
        dx, dy = target.x - unit.x, target.y - unit.y
        fleeing = target.vx * dx + target.vy * dy > 2 * gap_px
        chases = fleeing and beaten
        packs = crowded and _is_no_safer_afar(unit, target) and not fleeing
        fresh = unit.shields > 0 if units.MAX_SHIELDS[unit.type] else health_of(unit) > 0.6
        spared = fresh and sense.attackers < 2
        under_a_tank = target.type == _TANK and gap_px > TILE_PX
        mask[i] = under_a_tank or (gap_px > 2.5 * TILE_PX and spared and (chases or packs))
        mask[i] |= plugs[i] and gap_px > TILE_PX
        wishes[i, 0], wishes[i, 1] = dx, dy
    return mask, wishes


@subroutine
def _is_no_safer_afar(unit: Unit, target: Unit) -> bool:
    return target.ground_range + TILE_PX > unit.ground_range or target.ground_dpf == 0


@action(when=When.FIGHTING | When.ENEMY_IN_SIGHT)
def attack(squad: Squad) -> None:
    """Attack the chosen target."""
    squad.attack(squad.free)


@action(orders=AttackUnits)
def clear_obstacles(squad: Squad) -> None:
    """Told to destroy neutral units, such as eggs across a path, each attacks the nearest."""
    assert isinstance(squad.order, AttackUnits)
    named = squad.world.units(squad.order.unit_ids)
    obstacles = named.where((named.side == Side.NEUTRAL.value) & named.attackable)
    own = squad.units
    near = (own.ground_dpf > 0) & (own.distances_to_nearest(obstacles) < _OBSTACLE_PX)
    for index, unit in squad.each(near):
        at_it = unit.target in obstacles.id
        target = unit.target if at_it else obstacles[obstacles.distances_to(unit.at).argmin()].id
        squad.claim(index, target).order(Do.ATTACK_UNIT, unit.id, target)


@subroutine
def _can_step(unit: Unit, sense: Sense) -> bool:
    """Whether it can move between two shots without losing one."""
    return sense.free and sense.ranged and sense.reloading and unit.speed >= _NIMBLE


@subroutine
def _is_of_the_line(unit: Unit, sense: Sense) -> bool:
    return sense.ranged and not unit.flying and unit.speed >= _NIMBLE


@subroutine
def _reach_px(enemy: Unit, unit: Unit) -> float:
    return enemy.air_range if unit.flying else enemy.ground_range
