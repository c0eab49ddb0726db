"""Who can hit whom, and what a shot does when it lands."""

import math

from bot.combat.templates import NOBODY, Blast, Bodies, Body, Gun
from bot.rules import formulas
from bot.runtime.kernels import subroutine

UPHILL_ACCURACY = 1 - 119 / 256
FLAME_FIRST_PX, FLAME_STEP_PX, FLAMES = 24, 28, 3
BOUNCE_PX, BOUNCES = 96, 2
STORM_FRAMES = 64


@subroutine
def gap_squared(a: Body, b: Body) -> float:
    dx = abs(a.x - b.x) - a.half_width - b.half_width
    dy = abs(a.y - b.y) - a.half_height - b.half_height
    dx, dy = dx + abs(dx), dy + abs(dy)  # twice the positive part, without a branch
    return (dx * dx + dy * dy) / 4


@subroutine
def gap_px(a: Body, b: Body) -> float:
    """The distance between two bodies' boxes, which is what ranges are measured over."""
    return math.sqrt(gap_squared(a, b))


@subroutine
def gun_for(shooter: Body, target: Body) -> Gun:
    return shooter.air if target.flyer else shooter.ground


@subroutine
def is_armed_against(shooter: Body, target: Body) -> bool:
    return shooter.shoots_air if target.flyer else shooter.shoots_ground


@subroutine
def accuracy(shooter: Body, gun: Gun, target: Body) -> float:
    """The share of shots that hit. Misses are averaged, not drawn."""
    if not gun.can_miss or target.flyer:
        return 1.0
    if target.swarm_left_px > 0:  # splash still reaches what stands above ground
        return 1.0 if gun.outer_px > 0 and not target.burrowed else 0.0
    return UPHILL_ACCURACY if target.height > shooter.height and not shooter.flyer else 1.0


@subroutine
def attacks_to_kill(gun: Gun, target: Body, hp: float, shields: float) -> float:
    """How many attacks take the given health from a target."""
    kind, size, armor, shield_armor = (
        gun.damage_type,
        target.size,
        target.armor,
        target.shield_armor,
    )
    hits = 0.0
    if shields >= 1:
        absorbed, _ = formulas.hit(gun.damage, kind, size, armor, math.inf, shield_armor)
        hits = float(math.floor(shields / absorbed))
        shields -= hits * absorbed
    if shields >= 1:
        hp -= formulas.hit(gun.damage, kind, size, armor, shields, shield_armor)[1]
        hits += 1
    if hp > 0:
        hits += math.ceil(hp / formulas.hit(gun.damage, kind, size, armor, 0.0, shield_armor)[1])
    return float(math.ceil(hits / gun.hits))


@subroutine
def land(bodies: Bodies, index: int, frame: float) -> None:
    """Deal the damage of the shot that a body has in the air."""
    shooter = bodies[index]
    aimed = shooter.shot_target
    target = bodies[aimed]
    gun = gun_for(shooter, target)
    shooter.shot_target = NOBODY
    target.attacker = index
    share = accuracy(shooter, gun, target)
    if gun.blast == Blast.NONE or gun.blast == Blast.BOUNCE:
        if not target.sheltered:
            _wound(target, gun, gun.damage, gun.hits, share)
        if gun.blast == Blast.BOUNCE:
            _bounce(bodies, gun, aimed)
        return
    dx, dy = target.x - shooter.x, target.y - shooter.y
    length_px = max(math.sqrt(dx * dx + dy * dy), 1.0)
    dx, dy = dx / length_px, dy / length_px
    x, y = target.x - dx * gun.short_px, target.y - dy * gun.short_px
    for other in range(len(bodies)):
        victim = bodies[other]
        if victim.hp <= 0 or victim.sheltered or other == index:
            continue
        if victim.side == shooter.side and gun.blast != Blast.EVERYONE:
            continue
        if gun.blast == Blast.STORM:
            _storm(victim, gun, target, frame)
        elif gun.blast == Blast.FLAMES or gun.blast == Blast.SPINES:
            _sweep(victim, gun, shooter, dx, dy)
        elif victim.flyer == target.flyer and (gun.blast != Blast.AIR or victim.host == NOBODY):
            strength = _splash(victim, gun, x, y)
            if gun.blast == Blast.AIR and other != aimed:
                strength = min(strength, 0.5)
            if strength > 0:
                _wound(victim, gun, gun.damage * strength, gun.hits, share)
        elif other == aimed:  # air splash spares the interceptors that it was not aimed at
            _wound(victim, gun, gun.damage, gun.hits, share)


@subroutine
def _wound(victim: Body, gun: Gun, damage: float, hits: int, share: float) -> None:
    for _ in range(hits):
        shields, hp = formulas.hit(
            damage, gun.damage_type, victim.size, victim.armor, victim.shields, victim.shield_armor
        )
        victim.shields -= shields * share
        victim.hp -= hp * share


@subroutine
def _distance_px(body: Body, x: float, y: float) -> float:
    dx = max(abs(body.x - x) - body.half_width, 0.0)
    dy = max(abs(body.y - y) - body.half_height, 0.0)
    return math.sqrt(dx * dx + dy * dy)


@subroutine
def _splash(victim: Body, gun: Gun, x: float, y: float) -> float:
    """The share of a blast's damage that reaches a body."""
    distance_px = _distance_px(victim, x, y)
    if distance_px <= gun.inner_px:
        return 1.0
    if victim.burrowed or distance_px > gun.outer_px:
        return 0.0
    return 0.5 if distance_px <= gun.median_px else 0.25


@subroutine
def _storm(victim: Body, gun: Gun, target: Body, frame: float) -> None:
    """Storms spare buildings, and do not stack."""
    caught = _distance_px(victim, target.x, target.y) <= gun.outer_px
    if caught and not victim.building and victim.stormed_frame <= frame:
        victim.stormed_frame = frame + STORM_FRAMES
        _wound(victim, gun, gun.damage, gun.hits, 1.0)


@subroutine
def _sweep(victim: Body, gun: Gun, shooter: Body, dx: float, dy: float) -> None:
    """A firebat's three blasts, or a lurker's spines, along the line to the target."""
    if victim.flyer:
        return
    for flame in range(FLAMES if gun.blast == Blast.FLAMES else 1):
        along_px = float(FLAME_FIRST_PX + flame * FLAME_STEP_PX)
        if gun.blast == Blast.SPINES:
            along_px = (victim.x - shooter.x) * dx + (victim.y - shooter.y) * dy
            along_px = min(max(along_px, gun.inner_px), gun.range_px + gun.inner_px)
        strength = _splash(victim, gun, shooter.x + dx * along_px, shooter.y + dy * along_px)
        if strength > 0:
            _wound(victim, gun, gun.damage * strength, 1, 1.0)


@subroutine
def _bounce(bodies: Bodies, gun: Gun, aimed: int) -> None:
    """A glaive goes on to two more enemies, with a third of its damage each time."""
    damage, last = gun.damage, aimed
    for _ in range(BOUNCES):
        source = bodies[last]
        damage /= 3
        for other in range(len(bodies)):
            victim = bodies[other]
            if victim.side != source.side or other in (aimed, last):
                continue
            exposed = victim.hp > 0 and not (victim.hidden or victim.sheltered)
            if exposed and max(abs(victim.x - source.x), abs(victim.y - source.y)) <= BOUNCE_PX:
                _wound(victim, gun, damage, gun.hits, 0.0 if victim.swarm_left_px > 0 else 1.0)
                last = other
                break
        else:
            return
