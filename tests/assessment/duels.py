"""Random fights to the death, played by the coarse fight model and by the fight simulator."""

import functools
from typing import NamedTuple

import numpy as np

from bot import combat
from bot.assessment.attrition import OPEN_PX, ROUND_FRAMES, VALUE, choke_front_px, fight_out
from bot.assessment.ratings import Ratings, troops_of
from bot.rules import UnitType, Upgrade, units, upgrades

ROUNDS = 12
LEVELS = np.zeros(upgrades.COUNT, np.int32)
LEVELS[[Upgrade.SINGULARITY_CHARGE, Upgrade.LEG_ENHANCEMENTS, Upgrade.CARRIER_CAPACITY]] = 1
LEVELS[[Upgrade.METABOLIC_BOOST, Upgrade.GROOVED_SPINES, Upgrade.MUSCULAR_AUGMENTS]] = 1
LEVELS[[Upgrade.U_238_SHELLS, Upgrade.ION_THRUSTERS, Upgrade.CHARON_BOOSTERS]] = 1
"""The ranges and speeds that armies of any size have."""
PROTOSS = ["zealot", "dragoon", "zealot dragoon", "dragoon zealot", "dragoon reaver"]
PROTOSS += ["zealot archon dragoon", "zealot dragoon corsair", "dragoon dark_templar"]
PROTOSS += ["dragoon carrier", "dragoon zealot high_templar"]
TERRAN = [
    "marine",
    "marine medic firebat",
    "marine medic",
    "vulture",
    "vulture sieged_tank",
    "goliath siege_tank",
]
TERRAN += ["sieged_tank vulture goliath", "marine wraith", "goliath battlecruiser"]
ZERG = ["zergling", "hydralisk", "zergling mutalisk", "hydralisk lurker", "zergling ultralisk"]
ZERG += ["hydralisk zergling", "mutalisk"]
TOWERS = ["bunker marine", "sunken_colony zergling", "photon_cannon zealot"]
TOWERS += ["bunker", "sunken_colony", "photon_cannon"]
ATTACKERS = 3 * PROTOSS + [
    mix for mix in TERRAN + ZERG if "sieged" not in mix and "lurker" not in mix
]
DEFENDERS = PROTOSS + 2 * TERRAN + 2 * ZERG + TOWERS
_LINE_PX = 2000


class Duel(NamedTuple):
    counts: tuple[np.ndarray, np.ndarray]
    """Each side's units by type."""
    choke_px: int
    """The width of the gap that we attack through, or 0."""


def random_duels(count, seed):
    rng = np.random.default_rng(seed)
    for _ in range(count):
        value = 400 * 20 ** rng.uniform()
        budgets = value, value * np.exp(rng.uniform(-0.7, 0.7))
        mixes = rng.choice(ATTACKERS), rng.choice(DEFENDERS)
        if mixes[1] in TOWERS:
            budgets = tuple(budget / 3 + 200 for budget in budgets)
        counts = tuple(_buy(rng, mix, budget) for mix, budget in zip(mixes, budgets, strict=True))
        yield Duel(counts, int(rng.choice([0, 0, 0, 96, 192])))


def simulated(duel):
    """The share of each side's value that the fight simulator leaves."""
    armies = [_army(duel.counts[0], -1, 200), _army(duel.counts[1], 1, 150)]
    gap = combat.Gap((_LINE_PX, _LINE_PX), duel.choke_px) if duel.choke_px else None
    outcome = combat.simulate(*armies, ROUNDS * ROUND_FRAMES, gap)
    return np.divide(outcome.end, outcome.start)


def modelled(duel, detected=True):
    """The same by the coarse model."""
    ours, theirs = (
        troops_of(ratings().against(duel.counts[1 - side]), duel.counts[side]) for side in range(2)
    )
    start = np.array([ours[:, VALUE].sum(), theirs[:, VALUE].sum()])
    fight_out(ours, theirs, detected, float(choke_front_px(duel.choke_px or OPEN_PX)), ROUNDS)
    return np.array([ours[:, VALUE].sum(), theirs[:, VALUE].sum()]) / start


def agreement(model, simulator):
    """The share of fights with the same winner, and the mean error in the share left to a side."""
    model, simulator = np.array(model), np.array(simulator)
    same = (model[:, 0] > model[:, 1]) == (simulator[:, 0] > simulator[:, 1])
    return same.mean(), np.abs(model - simulator).mean()


@functools.cache
def ratings():
    return Ratings(LEVELS, LEVELS)


def _buy(rng, mix, budget):
    kinds = [UnitType[name.upper()] for name in mix.split()]
    counts = np.zeros(units.COUNT, int)
    prices = units.VALUE[kinds] + 200 * np.equal(kinds, UnitType.BUNKER)
    shares = rng.dirichlet([6] + [3] * (len(kinds) - 1))
    counts[kinds] = np.clip(np.round(shares * budget / prices), 1, 80)
    return counts


def _army(counts, direction, front_px):
    """In a block with the shortest range in front."""
    kinds = np.repeat(np.arange(units.COUNT), counts)
    kinds = kinds[combat.profile(LEVELS).ground_range_px[kinds].argsort(kind="stable")]
    fighters = np.zeros(len(kinds), combat.FIGHTER)
    depth_px, y_px, rank_px, half_px = front_px, 0, 0, 28 * len(kinds) ** 0.5
    for fighter, kind in zip(fighters, kinds, strict=True):
        if y_px > 2 * half_px:
            depth_px, y_px, rank_px = depth_px + rank_px, 0, 0
        size_px = max(units.WIDTH_PX[kind], units.HEIGHT_PX[kind]) + 8
        fighter["x"] = _LINE_PX + direction * (depth_px + size_px // 2)
        fighter["y"] = _LINE_PX - half_px + y_px + size_px // 2
        y_px, rank_px = y_px + size_px, max(rank_px, size_px)
    fighters["type"], fighters["id"] = kinds, np.arange(len(kinds))
    fighters["hp"], fighters["shields"] = units.MAX_HP[kinds], units.MAX_SHIELDS[kinds]
    fighters["ammo"] = np.where(kinds == UnitType.BUNKER, 4, 8)
    fighters["ammo"] *= np.isin(kinds, [UnitType.REAVER, UnitType.CARRIER, UnitType.BUNKER])
    fighters["energy"] = 100 * np.isin(kinds, [UnitType.MEDIC, UnitType.HIGH_TEMPLAR])
    fighters["burrowed"] = kinds == UnitType.LURKER
    return combat.Army(fighters, LEVELS)
