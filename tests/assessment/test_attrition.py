"""The coarse fight model, against the fight simulator and against common sense."""

import numpy as np

from bot.rules import UnitType, units
from tests.assessment import duels


def army(**counts):
    by_type = np.zeros(units.COUNT, int)
    by_type[[UnitType[name.upper()] for name in counts]] = list(counts.values())
    return by_type


def test_the_model_mostly_agrees_with_the_fight_simulator():
    fights = list(duels.random_duels(120, seed=2))
    same_winner, error = duels.agreement(
        [duels.modelled(fight) for fight in fights], [duels.simulated(fight) for fight in fights]
    )
    assert same_winner > 0.8 and error < 0.14


def test_what_cannot_shoot_upwards_does_not_hurt_flyers():
    ours, theirs = duels.modelled(duels.Duel((army(zealot=20), army(mutalisk=2)), 0))
    assert theirs == 1 and ours < 1


def test_a_choke_costs_the_attacker():
    armies = army(zealot=14), army(hydralisk=12)
    in_the_open, through = (duels.modelled(duels.Duel(armies, px)) for px in (0, 64))
    assert through[0] < in_the_open[0] - 0.1


def test_the_cloaked_are_safe_until_detected():
    fight = duels.Duel((army(dark_templar=2), army(hydralisk=10)), 0)
    assert duels.modelled(fight, detected=False)[0] == 1 and duels.modelled(fight)[0] == 0


def test_melee_units_in_front_do_not_crowd_the_ranged_ones_out():
    alone, screened = (
        duels.modelled(duels.Duel((army(dragoon=24, zealot=count), army(hydralisk=60)), 0))[1]
        for count in (0, 16)
    )
    assert screened < alone - 0.1
