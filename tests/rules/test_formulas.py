import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.rules import DamageType, Size, Upgrade, Weapon, formulas, units, upgrades, weapons
from bot.rules import UnitType as U


def levels(**reached):
    table = np.zeros(upgrades.COUNT, np.int32)
    for name, level in reached.items():
        table[Upgrade[name.upper()]] = level
    return table


@pytest.mark.parametrize(
    ("attacker", "upgraded", "victim", "attacks"),
    [
        (U.ZEALOT, 0, U.ZERGLING, 3),
        (U.ZEALOT, 1, U.ZERGLING, 2),
        (U.ZEALOT, 0, U.PROBE, 3),
        (U.DRAGOON, 0, U.MARINE, 4),
        (U.DRAGOON, 0, U.VULTURE, 6),
        (U.DRAGOON, 0, U.SIEGE_TANK, 8),
        (U.DARK_TEMPLAR, 0, U.DRONE, 1),
        (U.VULTURE, 0, U.PROBE, 2),
        (U.VULTURE, 0, U.DRAGOON, 26),
        (U.SIEGED_TANK, 0, U.ZEALOT, 4),
    ],
)
def test_well_known_numbers_of_attacks_to_kill(attacker, upgraded, victim, attacks):
    weapon, count = units.GROUND_WEAPON[attacker], 0
    damage = formulas.weapon_damage(weapon, levels(protoss_ground_weapons=upgraded))
    kind, size, armor = weapons.DAMAGE_TYPE[weapon], units.SIZE[victim], units.ARMOR[victim]
    health = np.array([units.MAX_SHIELDS[victim], units.MAX_HP[victim]], float)
    while health[1] > 0:
        count += 1
        for _ in range(units.GROUND_HITS[attacker]):
            health -= formulas.hit(damage, kind, size, armor, health[0], 0)
    assert count == attacks


@pytest.mark.parametrize(
    ("damage", "kind", "armor", "shields", "shield_armor", "taken"),
    [
        (20, DamageType.EXPLOSIVE, 1, 60, 0, (20, 0)),
        (20, DamageType.EXPLOSIVE, 1, 60, 3, (17, 0)),
        (20, DamageType.EXPLOSIVE, 2, 0, 3, (0, 9)),
        (20, DamageType.EXPLOSIVE, 1, 8, 1, (8, 5)),
        (5, DamageType.NORMAL, 6, 0, 0, (0, 0.5)),
        (3, DamageType.NORMAL, 0, 9, 3, (0.5, 0)),
        (14, DamageType.IGNORE_ARMOR, 5, 4, 3, (4, 10)),
    ],
)
def test_a_hit_on_a_small_unit(damage, kind, armor, shields, shield_armor, taken):
    assert formulas.hit(damage, kind, Size.SMALL, armor, shields, shield_armor) == taken


def test_upgrades_change_only_their_own_units():
    every = np.array(upgrades.LEVELS)
    assert formulas.speed(U.ZEALOT, levels(leg_enhancements=1)) == 6
    assert formulas.speed(U.OVERLORD, every) == 853 / 256
    assert formulas.speed(U.SCOUT, every) == 5 + 427 / 256
    assert formulas.speed(U.DRAGOON, every) == 5
    assert formulas.armor(U.ULTRALISK, every) == 6 and formulas.armor(U.NEXUS, every) == 1
    assert formulas.cooldown_frames(Weapon.CLAWS, every) == 5
    assert formulas.weapon_damage(Weapon.SCARAB, every) == 125
    assert formulas.weapon_damage(Weapon.PARTICLE_BEAM, every) == 5
    assert formulas.sight_px(U.OBSERVER, every) == 352 and formulas.sight_px(U.PROBE, every) == 256
    assert formulas.max_energy(U.HIGH_TEMPLAR, every) == 250


@pytest.mark.parametrize(("x", "y", "gap"), [(0, 0, 0), (32, 9, 0), (-42, 0, 10), (35, 36, 5)])
def test_distance_is_from_edge_to_edge(x, y, gap):
    assert formulas.edge_distance_px(U.DRAGOON, 0, 0, U.DRAGOON, x, y) == gap


placed = st.tuples(st.integers(0, 227), st.integers(0, 500), st.integers(0, 500))


@given(placed, placed)
def test_distance_is_symmetric(a, b):
    assert formulas.edge_distance_px(*a, *b) == formulas.edge_distance_px(*b, *a)


@pytest.mark.parametrize(
    ("kind", "value"),
    [(U.ZERGLING, 25), (U.LURKER, 250), (U.ARCHON, 400), (U.SUNKEN_COLONY, 175), (U.MARINE, 50)],
)
def test_value_includes_earlier_forms(kind, value):
    assert units.VALUE[kind] == value
