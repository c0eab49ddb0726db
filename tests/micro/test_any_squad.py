"""Whatever the squad, its order and the enemy, no action raises, and each unit gets one command."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot import orders
from bot.bridge.codes import Do
from bot.rules import BulletType, Race, Tech
from tests.staging import Stage, bullet, enemy, own, two_rooms

OURS = {
    Race.PROTOSS: "probe zealot dragoon high_templar dark_templar archon reaver shuttle observer "
    "arbiter carrier corsair shield_battery photon_cannon",
    Race.TERRAN: "scv marine firebat medic vulture siege_tank sieged_tank goliath wraith dropship "
    "science_vessel battlecruiser valkyrie bunker comsat_station",
    Race.ZERG: "drone zergling hydralisk lurker mutalisk scourge defiler ultralisk overlord "
    "sunken_colony",
}
THEIRS = (
    "scv marine sieged_tank spider_mine science_vessel missile_turret zergling lurker overlord "
    "scourge reaver scarab dark_templar pylon"
)
SPELLS = [tech for tech in Tech if tech <= Tech.LURKER_ASPECT]
FLAGS = ("burrowed", "disabled", "irradiated", "under_swarm", "under_storm", "moving", "attacking")
BESIDE_AN_ORDER = (Do.USE_TECH, Do.CLOAK, Do.DECLOAK)  # stim, and a wraith's cloak

places = st.tuples(st.integers(0, 500), st.integers(0, 400))


@st.composite
def troops(draw, make, kinds, corner):
    cast = []
    for kind in draw(st.lists(st.sampled_from(kinds.split()), max_size=6)):
        x, y = draw(places)
        fields = dict.fromkeys(draw(st.lists(st.sampled_from(FLAGS), max_size=1)), True)
        fields |= {"energy": draw(st.sampled_from([0, 200])), "ammo": draw(st.integers(0, 5))}
        fields |= {"target": draw(st.integers(999, 1010)), "shields": 0}
        fields["detected"] = make is own or draw(st.booleans())
        for i in range(draw(st.integers(1, 4))):
            cast.append(make(kind, corner[0] + x + 9 * i, corner[1] + y, **fields))
    return cast


@pytest.mark.parametrize("race", OURS)
@given(st.data(), st.sampled_from([(0, 0), (760, 800), (1510, 1640)]), st.booleans())
def test_no_action_raises_or_commands_a_unit_twice(race, data, corner, routed):
    ours, theirs = (
        data.draw(troops(own, OURS[race], corner)),
        data.draw(troops(enemy, THEIRS, corner)),
    )
    x, y = data.draw(places)
    goal_px, ends_px = (corner[0] + x, corner[1] + y), ((976, 960), (976, 1056))
    stage = Stage(ours, theirs, game_map=two_rooms(960), researched=SPELLS, our_race=race)
    stage.bullets = [bullet(BulletType.PSIONIC_STORM, *goal_px)] * data.draw(st.integers(0, 1))
    way = goal_px, stage.route(goal_px) if routed else None
    for order in (
        *(kind(*way) for kind in (orders.AttackArea, orders.MoveSafely, orders.Retreat)),
        *(orders.Scout(*way), orders.Drop(*way), orders.AttackArea(*way, True, 2)),
        orders.DefendArea(*way, (1024, 1008), 200),
        orders.HoldLine(*way, (1024, 1008), 200, ends_px),
    ):
        stage.frame = stage.frame // 8 * 8 + 7
        commanded = [c.unit for c in stage.fight(order) if c.do not in BESIDE_AN_ORDER]
        assert len(commanded) == len(set(commanded))
