"""Sites in a playout: what they earn and make, how they are razed, and what a side is worth."""

from bot.runtime.kernels import subroutine
from bot.tactics.search.state import (
    GROUND_DPF,
    LAYERS,
    NONE,
    RAZING_DPF,
    TICK_FRAMES,
    Record,
    apart_px,
    enlist,
    is_near,
)

RECRUIT_SPEED = 4.4
_INCOME = 0.043 / 50  # a frame, for each resource's worth of workers
_RAZING_PX = 288.0
_RAZING_SHARE = 0.75
_WORKER_KILLING = 0.35  # the value of the workers that one point of damage kills, with the chase
# What things are worth, against soldiers of the same cost.
_TOWER_WORTH = 0.7
_BANK_WORTH = 0.7
_WORKER_WORTH = 1.6
_ECONOMY_WORTH = 1.5
_PRODUCTION_WORTH = 1.1
_TECH_WORTH = 1.2
_HOMELESS_WORTH = 0.25
_PRESSURE_PX = 2400.0
_PRESSURE_SHARE = 0.4
_CONTAINING_SHARE = 0.2  # of an army that a stronger one keeps from expanding


@subroutine
def raze(side: Record, foe: Record) -> None:
    """The forces that have come for a site, and have nobody to fight, sack it."""
    for i in range(side.count):
        force = side.forces[i]
        if force.value == 0 or force.speed == 0 or force.halted or force.flees or force.airborne:
            continue
        if not is_near(force, force.task, _RAZING_PX):
            continue
        for j in range(foe.site_count):
            site = foe.sites[j]
            if site.standing > 0 and is_near(force, site, _RAZING_PX):
                _sack(force, site)
                break


@subroutine
def _sack(force: Record, site: Record) -> None:
    ground_dpf = razing_dpf = 0.0
    for layer in range(LAYERS):
        ground_dpf += force.troops[layer, GROUND_DPF]
        razing_dpf += force.troops[layer, RAZING_DPF]
    reach = ground_dpf * TICK_FRAMES * _WORKER_KILLING
    killed = min(reach, max(site.workers - site.safe_workers, 0.0) / 3)
    damage = razing_dpf * TICK_FRAMES * _RAZING_SHARE * (1 - killed / (reach + 1e-6))
    site.workers -= killed
    site.standing = max(site.standing - damage / site.life, 0.0)
    site.raided = reach > 0


@subroutine
def earn(side: Record) -> None:
    for i in range(side.site_count):
        site = side.sites[i]
        if site.standing > 0 and not site.raided:
            side.bank += site.workers * _INCOME * side.income_share * TICK_FRAMES
        site.raided = False


@subroutine
def recruit(side: Record) -> None:
    """Spend the bank at home, as far as supply and the buildings that are left allow."""
    home = side.sites[side.home]
    value = min(side.bank, side.army_limit - side.army) * home.standing
    if enlist(side, side.recruits, value, home, RECRUIT_SPEED) != NONE:
        side.bank -= value


@subroutine
def evaluate(ours: Record, theirs: Record) -> float:
    """From -1 to 1: our worth less theirs, over the sum. An even trade suits the side in front."""
    our_worth = worth(ours) - _pressure(theirs, ours)
    their_worth = worth(theirs) - _pressure(ours, theirs)
    return (our_worth - their_worth) / (our_worth + their_worth + 1)


@subroutine
def worth(side: Record) -> float:
    """Army, towers, economy, production and tech, in resources."""
    total, has_base = _BANK_WORTH * min(side.bank, side.army_limit - side.army), False
    for i in range(side.count):
        force = side.forces[i]
        total += force.value * (1.0 if force.speed > 0 else _TOWER_WORTH)
    for i in range(side.site_count):
        total += _site_worth(side.sites[i])
        has_base |= side.sites[i].standing > 0
    return total if has_base else total * _HOMELESS_WORTH


@subroutine
def _site_worth(site: Record) -> float:
    buildings = (
        _ECONOMY_WORTH * site.economy
        + _PRODUCTION_WORTH * site.production
        + _TECH_WORTH * site.tech
    )
    intact = 1 - (1 - site.standing) ** 1.5  # the first damage destroys nothing
    return buildings * intact + site.workers * (_WORKER_WORTH if site.standing > 0 else 1.0)


@subroutine
def _pressure(side: Record, foe: Record) -> float:
    """Position: what the foe stands to lose after the horizon, to an army at its door."""
    if side.leader == NONE:
        return 0.0
    leader, most = side.forces[side.leader], 0.0
    for i in range(foe.site_count):
        site = foe.sites[i]
        gap_px = apart_px(leader, site)
        if site.standing == 0 or gap_px > _PRESSURE_PX:
            continue
        defence = 0.0
        for j in range(foe.count):
            force = foe.forces[j]
            if force.speed == 0:
                defence += 2 * force.value * is_near(force, site, 600.0)
            else:
                defence += force.value * (1.0 if is_near(force, site, gap_px + 1200) else 0.6)
        surplus = max(leader.value - 1.2 * defence, 0.0)
        most = max(most, min(_site_worth(site), surplus) * (1 - gap_px / _PRESSURE_PX))
    nearness = max(1 - apart_px(leader, foe.post) / _PRESSURE_PX, 0.0)
    contained = foe.army * nearness * (leader.value > foe.army)
    return _PRESSURE_SHARE * most + _CONTAINING_SHARE * contained
