"""Terran's and Zerg's ways of making things, on the real engine."""

from bot.bridge.codes import Do
from bot.bridge.writer import Command
from bot.economy import Wish
from bot.economy.holdups import Reason
from bot.rules import Tech, UnitType, Upgrade, units
from bot.world import Holder
from tests.economy.engine import MAIN, NATURAL, on_openbw
from tests.matches.helpers import needs_openbw

pytestmark = needs_openbw
RICH = {"minerals": 5000, "gas": 3000}
TERRAN = {"command_center": {"at": MAIN}, "scvs": {"count": 8, "at": [6.5, 13]}}
ZERG = {"hatchery": {"at": MAIN}, "drones": {"count": 8, "at": [6.5, 13]}}
ZERG["overlords"] = {"count": 4, "at": [16, 8]}


def started(game, kind):
    return game.noted("build").count(kind.name.lower())


def test_zerg_makes_exactly_what_is_wished_through_eggs_and_morphs():
    labs = {"spawning_pool": {"at": [15.5, 13]}, "second": {"type": "hatchery", "at": NATURAL}}
    with on_openbw(ZERG | labs, **RICH) as game:
        world = game.world
        wanted = {UnitType.ZERGLING: 6, UnitType.SUNKEN_COLONY: 2, UnitType.LAIR: 1}
        wanted |= {UnitType.HATCHERY: 3, UnitType.EXTRACTOR: 1, UnitType.DRONE: 8}
        game.wishes += [Wish(kind, count) for kind, count in wanted.items()]
        game.wishes += [Wish(Upgrade.METABOLIC_BOOST)]
        game.until(lambda: all(game.has(*pair) for pair in wanted.items()), 2600)
        game.run(50)
        assert {kind: world.counts[kind] for kind in wanted} == wanted
        assert len(world.depots) == 3 and len(world.our_bases) == 2
        assert started(game, UnitType.ZERGLING) == 6 and started(game, UnitType.CREEP_COLONY) == 2
        assert started(game, UnitType.DRONE) == 8 + 4
        assert world.upgrades[Upgrade.METABOLIC_BOOST] == 1 and world.lost_value == 0
        assert world.stock.gathered_minerals > 300
        assert game.noted("dropped") == game.noted("site") == game.noted("stall") == []


def test_a_lurker_brings_its_research_and_its_hydralisk():
    labs = {"spawning_pool": {"at": [15.5, 13]}, "hydralisk_den": {"at": [15.5, 10]}}
    labs |= {"lair": {"at": NATURAL}, "hydralisk": {"at": [20, 20]}}
    with on_openbw(ZERG | labs, **RICH) as game:
        game.wishes.append(Wish(UnitType.LURKER, 2))
        game.until(lambda: game.has(UnitType.LURKER, 2), 2900)
        assert game.world.researched[Tech.LURKER_ASPECT]
        assert game.world.counts[UnitType.HYDRALISK] == 0 and game.world.made[UnitType.LURKER] == 2
        assert not game.world.ledger.held(game.world.own, Holder.CONSTRUCTION)
        assert game.noted("dropped") == []


def test_a_geyser_is_used_after_the_enemy_has_cancelled_an_extractor_on_it():
    ours = {"nexus": {"at": MAIN}, "probes": {"count": 9, "at": [6.5, 13]}}
    thief = {"drone": {"at": [14, 7]}, "overlord": {"at": [80, 70]}}
    with on_openbw(ours, thief, their_side={"minerals": 100}, minerals=100) as game:
        world = game.world
        geyser = game.economy.placement.free_geysers()[0]

        def steal(seen, theirs):
            rows = seen.units[seen.units["player"] == theirs.me]
            drones, extractors = (
                rows["id"][rows["type"] == k] for k in (UnitType.DRONE, UnitType.EXTRACTOR)
            )
            if seen.frame == 10:
                tile = geyser.x // 32 - 2, geyser.y // 32 - 1
                return [Command(Do.BUILD, int(drones[0]), -1, *tile, UnitType.EXTRACTOR)]
            if seen.frame == 150:
                return [Command(Do.CANCEL_CONSTRUCTION, int(extractors[0]))]
            return [Command(Do.MOVE, int(drones[0]), -1, 900, 700)] if seen.frame == 170 else []

        game.enemy = steal
        game.until(lambda: world.enemy_buildings.of(UnitType.EXTRACTOR), 150)
        game.wishes.append(Wish(UnitType.ASSIMILATOR))
        game.run(16)
        assert game.economy.holdup(game.wishes[0]).reason is Reason.NO_SITE
        game.until(lambda: world.stock.gas > 0, 1400)
        assert not world.enemy_buildings.of(UnitType.EXTRACTOR)


def test_terran_builds_up_to_tanks_and_only_factories_with_a_shop_make_them():
    labs = {"barracks": {"at": [20, 9.5]}, "depots": {"type": "supply_depot", "at": [16.5, 4]}}
    with on_openbw(TERRAN | labs, **RICH) as game:
        world = game.world
        game.wishes += [
            Wish(UnitType.FACTORY, 2),
            Wish(UnitType.SIEGE_TANK),
            Wish(UnitType.VULTURE),
        ]
        game.run(400)
        assert len(world.ledger.held(world.workers, Holder.CONSTRUCTION)) == 2  # it has gas enough
        game.until(lambda: game.has(UnitType.SIEGE_TANK) and game.has(UnitType.VULTURE), 3200)
        assert world.counts[UnitType.MACHINE_SHOP] == 1 and world.stock.gathered_minerals > 600
        assert not world.ledger.held(world.workers, Holder.CONSTRUCTION)
        assert game.noted("dropped") == game.noted("site") == []


def test_miners_do_not_hold_up_an_add_on():
    miners = {"scvs": {"count": 12, "at": [13, 14]}, "academy": {"at": [20, 9.5]}}
    with on_openbw(TERRAN | miners, **RICH) as game:
        game.wishes.append(Wish(UnitType.COMSAT_STATION))
        game.run(24)
        assert game.world.counts[UnitType.COMSAT_STATION] == 1


def test_a_dead_builder_is_replaced_and_a_burning_building_is_repaired():
    ours = TERRAN | {
        "engineering_bay": {"at": [20, 9.5], "hp": 200},
        "marines": {"at": [17, 17], "count": 4},
    }
    with on_openbw(ours, minerals=400) as game:
        world, projects = game.world, game.economy.construction.projects
        game.wishes.append(Wish(UnitType.SUPPLY_DEPOT))
        game.until(lambda: projects and projects[0].building, 300)
        first = projects[0].builder
        while world.unit(first) and projects[0].builder == first:
            game.step(lambda: [game.gate.attack(marine.id, first) for marine in world.army])
        game.step(lambda: [game.gate.move(marine.id, (800, 800)) for marine in world.army])
        game.until(lambda: game.has(UnitType.SUPPLY_DEPOT), 1300)
        game.until(lambda: world.buildings.health.min() == 1, 1500)
        game.run(16)
        assert len(world.ledger.free(world.workers)) == len(world.workers) >= 7


def test_a_factory_with_no_room_moves_and_an_idle_command_center_flies_to_a_base():
    ours = TERRAN | {"factory": {"at": [20, 9.5]}, "supply_depot": {"at": [23.5, 10]}}
    ours["spare"] = {"type": "command_center", "at": [14, 29.5]}
    with on_openbw(ours, **RICH) as game:
        world = game.world
        game.wishes.append(Wish(UnitType.MACHINE_SHOP))
        game.until(lambda: game.has(UnitType.MACHINE_SHOP), 1500)
        game.until(lambda: world.home.natural in world.our_bases, 1500)
        game.run(100)
        assert not world.buildings.flying.any() and world.made[UnitType.FACTORY] == 1
        assert len(world.ledger.free(world.buildings.that(units.CAN_LIFT))) == 3
