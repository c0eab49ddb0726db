"""Random fights to the death, played by the search's combat model and by the fight simulator."""

import functools
from typing import NamedTuple

import numpy as np

from bot import combat
from bot.rules import UnitType, units, upgrades
from bot.runtime.kernels import kernel
from bot.tactics.search.arsenal import Arsenal
from bot.tactics.search.battle import aim, choke_front_px, count_up, suffer
from bot.tactics.search.graph import OPEN_PX
from bot.tactics.search.state import SIDE, TICK_FRAMES, VALUE, Sides

TICKS = 12
LEVELS = np.zeros(upgrades.COUNT, np.int32)
OURS = ["zealot", "dragoon", "zealot dragoon", "dragoon reaver", "zealot archon dragoon"]
OURS += ["zealot dragoon corsair", "dragoon dark_templar", "dragoon carrier"]
THEIRS = ["marine", "marine medic firebat", "vulture", "vulture sieged_tank", "goliath siege_tank"]
THEIRS += ["bunker marine", "marine wraith", "zergling", "hydralisk", "zergling mutalisk"]
THEIRS += ["hydralisk lurker", "zergling ultralisk", "sunken_colony zergling", "zealot dragoon"]
THEIRS += ["dragoon", "photon_cannon zealot", "dragoon reaver"]
_LINE_PX = 2000


class Duel(NamedTuple):
    counts: tuple[np.ndarray, np.ndarray]
    """Each side's units by type."""
    choke_px: int
    """The width of the gap that we attack through, or 0."""


def random_duels(count, seed):
    rng = np.random.default_rng(seed)
    for _ in range(count):
        value = rng.uniform(600, 4500)
        budgets = value, value * np.exp(rng.uniform(-0.7, 0.7))
        mixes = rng.choice(OURS), rng.choice(THEIRS)
        counts = tuple(_buy(rng, mix, budget) for mix, budget in zip(mixes, budgets, strict=True))
        yield Duel(counts, int(rng.choice([0, 0, 96, 192])))


def simulated(duel):
    """The share of each side's value that the fight simulator leaves."""
    armies = [_army(duel.counts[0], -1, 200), _army(duel.counts[1], 1, 150)]
    gap = combat.Gap((_LINE_PX, _LINE_PX), duel.choke_px) if duel.choke_px else None
    outcome = combat.simulate(*armies, TICKS * TICK_FRAMES, gap)
    return np.divide(outcome.end, outcome.start)


def modelled(duel, detected=True):
    """The same by the search's model."""
    arsenal, sides = _arsenal(), np.zeros(2, SIDE)
    sides["count"], forces = 1, sides["forces"][:, 0]
    for side in range(2):
        arsenal.face(duel.counts[1 - side])
        forces["troops"][side] = arsenal.troops_of(duel.counts[side])
    forces["value"] = start = forces["troops"][..., VALUE].sum(axis=1)
    forces["detects"] = detected
    _fight_it_out(sides, choke_front_px(duel.choke_px or OPEN_PX))
    return forces["value"] / start


def agreement(model, simulator):
    """The share of fights with the same winner, and the mean error in the share left to a side."""
    model, simulator = np.array(model), np.array(simulator)
    same = (model[:, 0] > model[:, 1]) == (simulator[:, 0] > simulator[:, 1])
    return same.mean(), np.abs(model - simulator).mean()


@functools.cache
def _arsenal():
    return Arsenal(LEVELS, LEVELS)


@kernel
def _fight_it_out(sides: Sides, our_front_px: float) -> None:
    ours, theirs = sides[0], sides[1]
    for _ in range(TICKS):
        if ours.forces[0].value > 0 and theirs.forces[0].value > 0:
            count_up(ours, 1)
            count_up(theirs, 1)
            aim(ours.tally, theirs.tally, our_front_px, 1.0)
            aim(theirs.tally, ours.tally, float(OPEN_PX), 1.0)
            suffer(ours.forces[0], ours.tally, theirs.tally, 1.0)
            suffer(theirs.forces[0], theirs.tally, ours.tally, 1.0)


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
    fighters["ammo"] = np.where(kinds == UnitType.REAVER, 10, 4)
    fighters["ammo"] *= np.isin(kinds, [UnitType.REAVER, UnitType.CARRIER, UnitType.BUNKER])
    fighters["energy"] = 100 * (kinds == UnitType.MEDIC)
    fighters["burrowed"] = kinds == UnitType.LURKER
    return combat.Army(fighters, LEVELS)
