"""What a body does in one step. It follows the engine's attack-move, without any micro.

Each routine returns how far the body wants to walk towards its goal, in pixels.
"""

import math

from bot.combat.damage import gap_px, gap_squared, gun_for, is_armed_against
from bot.combat.templates import IS_CARRIER, MELEE_PX, NOBODY, Blast, Bodies, Body
from bot.rules import UnitType, units
from bot.runtime.kernels import subroutine

STEP_FRAMES = 4
LOOK_FRAMES = 8  # between searches for a better target
RETARGET_FRAMES = 6  # lost when a target dies
AIM_FRAMES = 4  # to stop and turn
RECOVERY_FRAMES = 4  # after a shot, before walking on
COOLDOWN_JITTER_FRAMES = 0.5  # the engine adds -1 to 2
DIG_FRAMES = 28  # for a lurker to go down
MINE_FRAMES = 16  # for a mine to come up

HEAL_PER_FRAME, HEAL_RANGE_PX, HEAL_SEEK_PX = 200 / 256, 30, 160
REPAIR_SPEED = 0.9  # of the speed of building
ESCORT_PX = 48
RECHARGE_PER_FRAME, RECHARGE_RANGE_PX, SHIELDS_AN_ENERGY = 5, 192, 2  # a unit walks the last 64
RECHARGE_BELOW = 0.3  # of its shields

SORTIE_PX = 128  # how far an interceptor swings out between passes
TETHER_PX = 320
DOCK_SHIELDS = 0.25
DOCK_FRAMES = 16
_GOLDEN_ANGLE = 2.39996

_RANK_PX = 1e4
_UNNOTICED = 6


@subroutine
def fight(bodies: Bodies, body: Body, first: int, last: int, frame: float) -> float:
    """Shoot or close in. The enemies are the bodies from `first` up to `last`."""
    if body.target != NOBODY and not _can_attack(body, bodies[body.target], frame):
        body.target, body.look_frame, body.ordered = NOBODY, frame, False
        body.ready_frame = max(body.ready_frame, frame + RETARGET_FRAMES)
    if frame >= body.look_frame and not body.ordered:
        body.look_frame = frame + LOOK_FRAMES
        body.target = _acquire(bodies, body, first, last, frame)
    if body.target == NOBODY:
        body.goal_x, body.goal_y = body.march_x, body.march_y
        return 0.0 if _is_rooted(body) else _to_goal_px(body) - ESCORT_PX
    target = bodies[body.target]
    gun, distance_px = gun_for(body, target), gap_px(body, target)
    if distance_px < MELEE_PX and not target.flyer and not _is_rooted(body):
        body.height = max(body.height, target.height)
    if body.kind == UnitType.SPIDER_MINE and body.burrowed:
        body.burrowed, body.still_frame = False, frame + MINE_FRAMES
        body.ready_frame = body.still_frame
    body.goal_x, body.goal_y = target.x, target.y
    if body.marching and not body.ordered:  # it walks on until it next looks
        body.glide_left_px = body.glide_px
        return distance_px
    if distance_px > gun.range_px:
        return 0.0 if _is_rooted(body) else distance_px - gun.range_px + 2
    if body.kind == UnitType.LURKER and not body.burrowed:
        body.burrowed, body.cloaked, body.ready_frame = True, True, frame + DIG_FRAMES
    if body.moving and not body.suicidal:
        body.moving, body.ready_frame = False, max(body.ready_frame, frame + AIM_FRAMES)
    if distance_px >= gun.min_range_px and not IS_CARRIER[body.kind]:
        _fire(body, target, frame)
    glide_px = min(body.glide_left_px, body.speed * STEP_FRAMES / 2, distance_px)
    body.glide_left_px -= glide_px
    return glide_px


@subroutine
def fly_sortie(bodies: Bodies, body: Body, index: int, frame: float) -> float:
    """An interceptor makes passes at its carrier's target, and docks when its shields run low."""
    carrier = bodies[body.host]
    target = bodies[carrier.target] if carrier.target != NOBODY else carrier
    reach_px = carrier.seek_px if body.sheltered else TETHER_PX
    engaged = carrier.target != NOBODY and gap_px(carrier, target) <= reach_px
    if body.sheltered:
        body.x, body.y, body.shields = carrier.x, carrier.y, body.max_shields
        body.look_frame -= STEP_FRAMES * engaged  # counts down to its launch
        body.sheltered = not engaged or body.look_frame > 0
        return 0.0
    if not engaged or body.shields < DOCK_SHIELDS * body.max_shields:
        body.goal_x, body.goal_y = carrier.x, carrier.y
        body.sheltered, body.look_frame = gap_px(body, carrier) == 0, DOCK_FRAMES
    elif body.ready_frame < frame + STEP_FRAMES:
        body.goal_x, body.goal_y, body.target = target.x, target.y, carrier.target
        if gap_px(body, target) <= body.air.range_px and target.hp > 0:
            _fire(body, target, frame)
            angle = _GOLDEN_ANGLE * (index + frame)
            body.goal_x += SORTIE_PX * math.cos(angle)
            body.goal_y += SORTIE_PX * math.sin(angle)
    return _to_goal_px(body)


@subroutine
def support(bodies: Bodies, body: Body, first: int, last: int, frame: float) -> float:
    """Heal or repair a friend, or else stay with the army. The friends are `first` up to `last`."""
    if frame >= body.look_frame:
        body.look_frame = frame + LOOK_FRAMES
        body.target, best = NOBODY, math.inf
        for index in range(first, last):
            friend = bodies[index]
            distance_px = gap_px(body, friend)
            if not (distance_px <= HEAL_SEEK_PX and _can_mend(body, friend, frame)):
                armed = friend.shoots_ground or friend.shoots_air
                distance_px += _RANK_PX if armed and not friend.heals else math.inf
            if distance_px < best and friend.hp > 0 and not friend.sheltered:
                body.target, best = index, distance_px
    if body.target == NOBODY:
        return 0.0
    friend = bodies[body.target]
    body.goal_x, body.goal_y = friend.x, friend.y
    distance_px = gap_px(body, friend)
    if not _can_mend(body, friend, frame):
        return distance_px - ESCORT_PX
    if distance_px > HEAL_RANGE_PX:
        return distance_px
    rate = REPAIR_SPEED * friend.max_hp / max(units.BUILD_FRAMES[friend.kind], 1)
    mended = min((rate if body.worker else HEAL_PER_FRAME) * STEP_FRAMES, friend.max_hp - friend.hp)
    friend.hp, friend.tended_frame = friend.hp + mended, frame
    body.energy -= mended / 2
    return 0.0


@subroutine
def recharge(bodies: Bodies, battery: Body, first: int, last: int) -> None:
    """A battery refills the friends near it that are low on shields. They lose a shot by it."""
    for index in range(first, last):
        friend = bodies[index]
        low = friend.shields < RECHARGE_BELOW * friend.max_shields and not friend.building
        if low and friend.hp > 0 and gap_px(battery, friend) <= RECHARGE_RANGE_PX:
            shields = min(friend.max_shields - friend.shields, SHIELDS_AN_ENERGY * battery.energy)
            friend.shields += shields
            friend.ready_frame += shields / RECHARGE_PER_FRAME
            battery.energy -= shields / SHIELDS_AN_ENERGY


@subroutine
def _can_mend(body: Body, friend: Body, frame: float) -> bool:
    if not (body.heals and 0 < friend.hp < friend.max_hp) or gap_px(body, friend) > HEAL_SEEK_PX:
        return False
    if body.x == friend.x and body.y == friend.y:  # itself
        return False
    if body.worker:
        return units.IS_MECHANICAL[friend.kind]
    untended = friend.tended_frame < frame  # one medic to a patient
    return units.IS_ORGANIC[friend.kind] and untended and body.energy >= 1


@subroutine
def _to_goal_px(body: Body) -> float:
    return math.sqrt((body.goal_x - body.x) ** 2 + (body.goal_y - body.y) ** 2)


@subroutine
def _is_rooted(body: Body) -> bool:
    return body.speed == 0 or body.burrowed or body.sheltered


@subroutine
def _can_attack(body: Body, target: Body, frame: float) -> bool:
    if target.hp <= 0 or target.sheltered or not is_armed_against(body, target):
        return False
    if body.kind == UnitType.SPIDER_MINE:  # it needs no detection
        return not (target.hovers or target.building) and gap_px(body, target) <= 2 * body.seek_px
    if body.ground.blast == Blast.STORM and (target.building or target.stormed_frame > frame):
        return False
    return not target.hidden


@subroutine
def _priority(body: Body, target: Body) -> int:
    """The engine's order of targets: 0 for what can shoot back."""
    return 0 if is_armed_against(target, body) and not target.worker else target.priority


@subroutine
def _acquire(bodies: Bodies, body: Body, first: int, last: int, frame: float) -> int:
    """The nearest enemy of the first priority among those noticed; or else the nearest of all."""
    chosen, best = NOBODY, math.inf
    if body.target != NOBODY:
        target = bodies[body.target]
        gun = gun_for(body, target)
        if gun.min_range_px <= gap_px(body, target) <= gun.range_px:
            chosen, best = body.target, _priority(body, target) * _RANK_PX
    body.marching = False
    if best == 0:
        return chosen
    rooted = _is_rooted(body)
    limit_px = body.seek_px if rooted or chosen != NOBODY else math.inf  # none better is further
    for index in range(first, last):
        target = bodies[index]
        answers = index == body.attacker and not rooted
        if gap_squared(body, target) > limit_px * limit_px and not answers:
            continue
        distance_px = gap_px(body, target)
        noticed = answers or distance_px <= body.seek_px
        rank = distance_px + _RANK_PX * (_priority(body, target) if noticed else _UNNOTICED)
        if rank < best and distance_px >= body.ground.min_range_px:
            if not _can_attack(body, target, frame):
                continue
            chosen, best = index, rank
            limit_px = distance_px if rank < _RANK_PX or not noticed else body.seek_px
    body.marching = best >= _RANK_PX * _UNNOTICED and not rooted
    if body.marching:
        body.look_frame += LOOK_FRAMES  # on the march, the engine looks half as often
    return chosen


@subroutine
def _fire(body: Body, target: Body, frame: float) -> None:
    if body.ready_frame >= frame + STEP_FRAMES or body.shot_target != NOBODY:
        return
    gun, start = gun_for(body, target), max(body.ready_frame, frame)
    body.ready_frame = start + gun.cooldown_frames + COOLDOWN_JITTER_FRAMES
    body.still_frame = start + body.windup_frames + RECOVERY_FRAMES
    body.shot_target, body.shot_frame = body.target, start + body.windup_frames
    body.shot_frame += gap_px(body, target) * gun.frames_per_px
    body.ammo -= 1
    if body.ammo <= 0:
        body.shoots_ground = body.shoots_air = False
    if body.suicidal:
        body.hp, body.shot_frame = 0.0, frame
