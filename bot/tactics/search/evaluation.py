"""What the end of a playout is worth: the assessment's chance of winning, and the pressure."""

from bot.assessment.chance import log_odds
from bot.runtime.kernels import subroutine
from bot.tactics.search.state import NONE, WORKER_VALUE, Record, apart_px, is_near

# What things add to an army, against soldiers of the same cost.
_TOWER_WORTH = 0.7
_BANK_WORTH = 0.7
_HOMELESS_WORTH = 0.25
_STEP_VALUE = 50.0
_PRESSURE_PX = 2400.0
_PRESSURE_SHARE = 0.5
_CONTAINING_SHARE = 0.2  # of an army that a stronger one keeps from expanding


@subroutine
def assets(side: Record) -> float:
    """The cost of all that a side has."""
    total = 0.0
    for i in range(side.count):
        total += side.forces[i].value
    for i in range(side.site_count):
        total += _site_value(side.sites[i])
    return total


@subroutine
def evaluate(weights: Record, ours: Record, theirs: Record, resource: float) -> float:
    """In resources, of which each is worth `resource` in the log odds of winning."""
    lead = log_odds(weights, _standing(ours), _standing(theirs)) / resource
    return lead + _pressure(ours, theirs) - _pressure(theirs, ours)


@subroutine
def worth_of_a_resource(weights: Record, ours: Record, theirs: Record) -> float:
    """The log odds that go with one resource's worth of soldiers, of either side."""
    a, b = _standing(ours), _standing(theirs)
    ahead = log_odds(weights, (a[0] + _STEP_VALUE, a[1], a[2], a[3] - _STEP_VALUE), b)
    behind = log_odds(weights, a, (b[0] + _STEP_VALUE, b[1], b[2], b[3] - _STEP_VALUE))
    return max(ahead - behind, 1e-6) / (2 * _STEP_VALUE)


@subroutine
def _standing(side: Record) -> tuple[float, float, float, float]:
    """As `bot.assessment.chance.Standing`."""
    army = _BANK_WORTH * max(min(side.bank, side.army_limit - side.army), 0.0)
    for i in range(side.count):
        force = side.forces[i]
        army += force.value * (1.0 if force.speed > 0 else _TOWER_WORTH)
    workers = bases = 0.0
    for i in range(side.site_count):
        site = side.sites[i]
        workers += site.workers / WORKER_VALUE
        bases += _intact(site)
    if bases == 0:
        army, workers = army * _HOMELESS_WORTH, 0.0
    return army * side.quality, workers, bases, side.spent - assets(side)


@subroutine
def _intact(site: Record) -> float:
    return 1 - (1 - site.standing) ** 2  # the first damage destroys nothing


@subroutine
def _site_value(site: Record) -> float:
    return site.buildings * _intact(site) + site.workers


@subroutine
def _pressure(side: Record, foe: Record) -> float:
    """What the foe stands to lose after the horizon, to an army at its door."""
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
        surplus = max(leader.value * side.quality - 1.2 * defence * foe.quality, 0.0)
        most = max(most, min(_site_value(site), surplus) * (1 - gap_px / _PRESSURE_PX))
    nearness = max(1 - apart_px(leader, foe.post) / _PRESSURE_PX, 0.0)
    contains = leader.value * side.quality > foe.army * foe.quality
    return _PRESSURE_SHARE * most + _CONTAINING_SHARE * foe.army * nearness * contains
