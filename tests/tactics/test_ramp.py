"""Between the main and the natural: where the army waits, and when it stands."""

import math
from dataclasses import replace

import numpy as np
import pytest

from bot.orders import DefendArea
from bot.rules import NEUTRAL, MapData, UnitType
from tests.staging import block, enemy, fought, own
from tests.tactics.scenes import WAIT, Table

MAIN, NATURAL = (288, 1008), (1568, 528)


def terraces(main_height=0, outside_height=0):
    """A main, a door in a wall at x = 1024, and beyond it the natural and the enemy's start."""
    walkable = np.ones((512, 256), bool)
    walkable[120:136] = False
    walkable[120:136, 120:132] = True
    places = [(32, MAIN[1]), (1824, NATURAL[1]), (4064, 1008)]
    fields = [(x, y + 32 * row) for x, y in places for row in range(-3, 4)]
    neutrals = [(i, UnitType.MINERAL_FIELD, x, y, 1500) for i, (x, y) in enumerate(fields)]
    neutrals.append((len(neutrals), UnitType.VESPENE_GEYSER, NATURAL[0], NATURAL[1] - 176, 5000))
    buildable = walkable.reshape(128, 4, 64, 4).all(axis=(1, 3))
    height = np.full((128, 64), outside_height, np.uint8)
    height[:32] = main_height
    starts = ((7, 30), (117, 30))
    return MapData("terraces", walkable, buildable, height, starts, np.array(neutrals, NEUTRAL))


def post(*cast, game_map=None, stance=WAIT, frame=0):
    table = Table(
        own("nexus", *MAIN), *cast, boss="scripted", stance=stance, game_map=game_map or terraces()
    )
    table.frame = frame
    table.think(100)
    return table.outlook.post


def test_the_army_waits_out_of_range_of_a_ramp_that_leads_uphill():
    army = block(own, "dragoon", 3, 700, 1000)
    above, below = (post(army, game_map=terraces(*heights)) for heights in ((2, 0), (0, 2)))
    assert math.dist(above.at_px, above.facing_px) < 200 < math.dist(below.at_px, below.facing_px)


@pytest.mark.parametrize(("foe_x", "place"), [(3600, "natural"), (1400, "ramp")])
def test_a_stronger_army_does_not_walk_down_into_a_waiting_one(foe_x, place):
    cast = block(own, "dragoon", 12, 700, 960), block(enemy, "dragoon", 8, foe_x, 960)
    assert place in post(*cast).reason


@pytest.mark.parametrize(("completed", "place"), [(False, "ramp"), (True, "natural")])
def test_a_weaker_army_guards_the_natural_only_once_it_is_finished(completed, place):
    cast = block(own, "dragoon", 8, 700, 960), block(enemy, "dragoon", 10, 3600, 960)
    nexus = own("nexus", *NATURAL, completed=completed)
    assert place in post(nexus, *cast, stance=replace(WAIT, next_base_px=NATURAL)).reason


@pytest.mark.parametrize("completed", [False, True])
def test_it_takes_poor_odds_for_a_natural_that_mines(completed):
    army = block(own, "dragoon", 8, 1500, 760, columns=2)
    cast = own("nexus", *MAIN), own("nexus", *NATURAL, completed=completed), army
    order = DefendArea((1540, 820), None, (1800, 900), 224)
    foes = block(enemy, "dragoon", 11, 1800, 820, columns=2)
    stage = fought(*cast, foes, order=order, members=army, game_map=terraces())
    assert ("flee" not in stage.actions_of(army)) == completed


@pytest.mark.parametrize(("frame", "place"), [(6000, "ramp"), (12_000, "natural")])
def test_a_slightly_weaker_army_does_not_stay_on_its_ramp_for_ever(frame, place):
    cast = block(own, "dragoon", 9, 700, 960), block(enemy, "dragoon", 10, 3600, 960)
    assert place in post(*cast, frame=frame).reason
