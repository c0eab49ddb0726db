import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from bot.assessment.groups import groups_of
from bot.tactics.squads import Role
from tests.staging import Stage, block, own
from tests.tactics.scenes import WAIT, Table, mains, move


def scripted(*cast):
    table = Table(mains(), *cast, boss="scripted", stance=WAIT)
    table.think()
    return table


def test_units_that_stand_together_are_a_squad_and_the_costliest_leads():
    few, many = block(own, "zealot", 2, 800, 800), block(own, "dragoon", 5, 1500, 1500)
    table = scripted(few, many)
    assert [len(squad.units) for squad in table.tactics.squads.with_role(Role.ARMY)] == [5, 2]
    assert sorted(unit for mission in table.tactics.missions for unit in mission.unit_ids) == [
        unit.id for unit in few + many
    ]


def test_the_larger_part_keeps_the_identity_through_a_split_and_a_merge():
    army = block(own, "dragoon", 6, 1000, 1000)
    table = scripted(army)
    identity = table.squad_of(army[0]).id
    move(army[:2], 0, 900)
    table.think()
    assert table.squad_of(army[5]).id == identity != table.squad_of(army[0]).id
    move(army[:2], 0, -900)
    table.think()
    assert [(squad.id, len(squad.units)) for squad in table.tactics.squads.all] == [(identity, 6)]


def test_roles_keep_apart_and_the_dead_leave():
    templar, zealots = own("dark_templar", 1000, 960), block(own, "zealot", 3, 1000, 1000)
    table = scripted(templar, zealots)
    assert table.squad_of(templar).role is Role.RAIDER
    table.kill(templar)
    table.kill(zealots[0])
    table.think()
    assert [len(squad.units) for squad in table.tactics.squads.all] == [2]


@given(st.lists(st.tuples(st.integers(100, 1900), st.integers(100, 1900)), min_size=1, max_size=12))
def test_groups_hold_every_unit_once_and_stand_apart(places):
    army = Stage([own("zealot", x, y) for x, y in places]).look().army
    groups = groups_of(army, 300)
    assert sorted(np.concatenate([group.id for group in groups])) == sorted(army.id)
    for index, group in enumerate(groups):
        assert all(group.distances_to_nearest(other).min() >= 300 for other in groups[:index])
