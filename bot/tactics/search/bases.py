"""Sites in a playout: what they earn and make, and how they are razed."""

from bot.assessment.attrition import MELEE_DPF, RANGED_DPF, RAZING_DPF, total
from bot.assessment.unseen import WORKER_INCOME
from bot.runtime.kernels import subroutine
from bot.tactics.search.state import NONE, TICK_FRAMES, WORKER_VALUE, Record, enlist, is_near

RECRUIT_SPEED = 4.4
_INCOME = WORKER_INCOME / WORKER_VALUE  # a frame, for each resource's worth of workers
_RAZING_PX = 288.0
_RAZING_SHARE = 0.75
_WORKER_KILLING = 0.35  # the value of the workers that one point of damage kills, with the chase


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
    ground_dpf = total(force.troops, RANGED_DPF) + total(force.troops, MELEE_DPF)
    razing_dpf = total(force.troops, RAZING_DPF)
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
        side.bank, side.spent = side.bank - value, side.spent + value
