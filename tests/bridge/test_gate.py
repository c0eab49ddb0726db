import pytest

from bot.bridge.codes import Do
from bot.bridge.writer import Command, Writer
from bot.rules import Tech, UnitType, Upgrade
from tests.bridge.mock import ENEMY, Mock

DRAGOON, GATEWAY, OTHER_GATEWAY, PROBE, MARINE, FRIEND = range(6)


@pytest.fixture
def server():
    server = Mock(players=4)
    server.me["isAlly"][2] = True
    server.discover(DRAGOON)
    server.discover(GATEWAY, UnitType.GATEWAY)
    server.discover(OTHER_GATEWAY, UnitType.GATEWAY)
    server.discover(PROBE, UnitType.PROBE)
    server.discover(MARINE, UnitType.MARINE, ENEMY)
    server.discover(FRIEND, UnitType.MARINE, 2)
    server.start()
    return server


def test_allies_are_never_attacked(server):
    assert (server.reader.game.allies, server.reader.game.enemies) == ((2,), (ENEMY,))
    assert not server.gate.attack(DRAGOON, FRIEND)
    assert server.gate.attack(DRAGOON, MARINE)


def test_only_own_units_are_commanded(server):
    assert not any(server.gate.move(unit, (5, 5)) for unit in (MARINE, FRIEND, 77))


def test_a_repeated_move_is_dropped_until_the_unit_gives_up(server):
    assert server.gate.move(DRAGOON, (900, 900))
    server.step(10)
    assert not server.gate.move(DRAGOON, (905, 900))
    server.units[DRAGOON]["isIdle"] = True
    server.step()
    assert server.gate.move(DRAGOON, (900, 900))
    assert server.gate.move(DRAGOON, (500, 900))


def test_an_attack_is_repeated_only_if_the_target_changed(server):
    server.gate.attack(DRAGOON, MARINE)
    server.units[DRAGOON]["orderTarget"] = MARINE
    server.step(100)
    assert not server.gate.attack(DRAGOON, MARINE)
    server.units[DRAGOON]["orderTarget"] = -1
    server.step()
    assert server.gate.attack(DRAGOON, MARINE)


def test_an_attack_animation_is_protected_unless_urgent(server):
    server.units[DRAGOON]["isStartingAttack"] = True
    for _ in range(4):
        server.step()
        assert not server.gate.move(DRAGOON, (900, 900))
    assert server.gate.move(DRAGOON, (500, 500), urgent=True)
    server.step()
    assert server.gate.move(DRAGOON, (900, 900))


def test_positions_are_clamped_to_the_map(server):
    server.gate.move(DRAGOON, (-50, 9000))
    assert server.gate.commands == [(Do.MOVE, DRAGOON, -1, 0, 2047, 0)]


def test_training_is_not_ordered_twice_inside_the_latency_window(server):
    sent = []
    for _ in range(6):
        sent += [server.gate.train(GATEWAY, UnitType.ZEALOT) for _ in range(2)]
        server.step()
    assert [turn for turn, passed in enumerate(sent) if passed] == [0, 10]


def test_another_order_in_between_does_not_let_training_repeat(server):
    assert server.gate.train(GATEWAY, UnitType.ZEALOT)
    assert server.gate.send(Command(Do.SET_RALLY_POSITION, GATEWAY, -1, 5, 5))
    assert not server.gate.train(GATEWAY, UnitType.ZEALOT)


@pytest.mark.parametrize(("queued", "passes"), [(4, True), (5, False), (6, False)])
def test_a_full_queue_takes_no_more(server, queued, passes):
    server.units[GATEWAY]["trainingQueueCount"] = queued
    server.step()
    assert server.gate.train(GATEWAY, UnitType.ZEALOT) == passes


@pytest.mark.parametrize(("field", "value"), [("minerals", 249), ("gas", 99), ("supplyTotal", 7)])
def test_a_frame_cannot_spend_the_same_stock_twice(server, field, value):
    server.me[field] = value
    server.step()
    assert server.gate.train(GATEWAY, UnitType.DRAGOON)
    assert not server.gate.train(OTHER_GATEWAY, UnitType.DRAGOON)


def test_money_is_not_counted_twice_across_frames(server):
    server.gate.train(GATEWAY, UnitType.ZEALOT)
    assert server.gate.minerals == 900
    server.me["minerals"] = 900  # the server's own prediction
    server.step()
    assert server.gate.minerals == 900


def test_upgrades_are_priced_by_level(server):
    server.me["upgradeLevel"][[Upgrade.PROTOSS_GROUND_ARMOR, Upgrade.SINGULARITY_CHARGE]] = 1
    server.step()
    assert not server.gate.research(GATEWAY, Upgrade.SINGULARITY_CHARGE)
    assert server.gate.research(GATEWAY, Upgrade.PROTOSS_GROUND_ARMOR)
    assert (server.gate.minerals, server.gate.gas) == (825, 825)


def test_silently_dropped_commands_are_noticed(server):
    gate = server.gate
    gate.train(GATEWAY, UnitType.ZEALOT)
    gate.research(OTHER_GATEWAY, Tech.PSIONIC_STORM)
    gate.build(PROBE, UnitType.PYLON, (9, 9))
    server.step(4)
    assert gate.dropped == []
    server.step()
    assert [command.unit for command in gate.dropped] == [GATEWAY, OTHER_GATEWAY, PROBE]
    server.step(9)
    assert gate.dropped == [] and gate.dropped_counts == {"train": 1, "research": 1, "build": 1}


def test_commands_that_took_effect_are_not_reported(server):
    server.gate.train(GATEWAY, UnitType.ZEALOT)
    server.gate.build(PROBE, UnitType.PYLON, (9, 9))
    server.units[GATEWAY]["trainingQueueCount"] = 1
    server.discover(9, UnitType.PYLON, positionX=320, positionY=320)
    server.step(10)
    assert not server.gate.dropped_counts


def test_cancelling_training_takes_the_last_item(server):
    server.gate.order(Do.CANCEL_TRAIN, GATEWAY)
    server.gate.order(Do.CANCEL_TRAIN_SLOT, OTHER_GATEWAY, extra=0)
    assert [command.extra for command in server.gate.commands] == [-2, 0]


@pytest.mark.parametrize("do", [do for do in Do if do < Do.NONE], ids=lambda do: do.name.lower())
def test_every_unit_command_reaches_the_memory(server, do):
    extra = -2 if do == Do.CANCEL_TRAIN else 2
    assert server.gate.send(Command(do, DRAGOON, MARINE, 30, 40, extra))
    Writer(server.memory).unit_commands(server.gate.commands)
    fields = ["type", "unitIndex", "targetIndex", "x", "y", "extra"]
    assert server.memory.number("unitCommandCount") == 1
    assert server.memory["unitCommands"][0][fields].tolist() == (do, DRAGOON, MARINE, 30, 40, extra)


def test_an_order_that_the_same_frame_undoes_is_not_sent(server):
    gate = server.gate
    gate.attack(DRAGOON, MARINE)
    gate.move(DRAGOON, (500, 500))
    gate.send(Command(Do.MOVE, DRAGOON, -1, 900, 900, 1))  # queued behind it
    assert [(command.do, command.x) for command in gate.commands] == [(10, 500), (10, 900)]


def test_a_shot_is_protected_for_longer_late_in_a_turn(server):
    server.units[DRAGOON]["isStartingAttack"] = True
    server.step(5)
    assert not server.gate.is_shooting(DRAGOON)
    server.memory["remainingLatencyFrames"] = 1
    server.step()
    assert server.gate.is_shooting(DRAGOON)


@pytest.fixture
def crowd(server):
    for unit in range(100, 200):
        server.discover(unit)
    server.step()
    return range(100, 200)


def test_a_burst_is_spread_with_the_most_urgent_first(server, crowd):
    gate, frames = server.gate, []
    assert all(gate.move(unit, (900, 900), urgent=unit == 199) for unit in crowd)
    gate.train(GATEWAY, UnitType.ZEALOT)
    for _ in range(4):
        frames.append([command.unit for command in gate.commands])
        server.step()
    assert [len(units) for units in frames] == [34, 34, 33, 0]
    assert {199, GATEWAY} <= set(frames[0])
    assert sorted(unit for units in frames for unit in units) == [GATEWAY, *crowd]


def test_a_lasting_flood_starves_no_unit_and_sends_only_the_latest_order(server, crowd):
    served = set()
    for frame in range(8):
        for unit in crowd:
            server.gate.move(unit, (100 * frame, 900), urgent=unit < 140)
        assert {command.x for command in server.gate.commands} == {100 * frame}
        served |= {command.unit for command in server.gate.commands}
        server.step()
    assert served == set(crowd)


def test_the_frames_of_one_turn_share_its_room(server, crowd):
    sent = []
    for unit in crowd:
        server.gate.move(unit, (900, 900))
    for remaining in (2, 3, 2, 3, 2):
        sent.append(len(server.gate.commands))
        server.memory["remainingLatencyFrames"] = remaining
        server.step()
    assert sent == [34, 0, 34, 0, 32]


@pytest.mark.parametrize(
    ("maker", "kind", "left"),
    [
        (UnitType.LARVA, UnitType.ZERGLING, (950, 1000, 98)),
        (UnitType.HATCHERY, UnitType.OVERLORD, (900, 1000, 100)),
        (UnitType.HYDRALISK, UnitType.LURKER, (950, 900, 98)),
        (UnitType.MUTALISK, UnitType.GUARDIAN, (950, 900, 100)),
        (UnitType.HATCHERY, UnitType.LAIR, (850, 900, 100)),
    ],
)
def test_a_morph_costs_what_the_new_form_adds(server, maker, kind, left):
    server.discover(9, maker)
    server.step()
    gate = server.gate
    assert gate.train(9, kind) and not gate.morph(9, kind)
    assert gate.commands[0].do == Do.MORPH
    assert (gate.minerals, gate.gas, gate.supply_left) == left


@pytest.mark.parametrize(
    ("maker", "do", "kind", "sign"),
    [
        (UnitType.LARVA, Do.MORPH, UnitType.DRONE, {"buildType": UnitType.DRONE}),
        (UnitType.HATCHERY, Do.MORPH, UnitType.LAIR, {"type": UnitType.LAIR}),
        (UnitType.DRONE, Do.BUILD, UnitType.SPIRE, {"type": UnitType.SPIRE}),
        (UnitType.FACTORY, Do.BUILD_ADDON, UnitType.MACHINE_SHOP, {"addon": 11}),
    ],
)
def test_other_races_purchases_are_confirmed(server, maker, do, kind, sign):
    server.discover(9, maker)
    server.discover(10, maker)
    server.step()
    assert all(server.gate.send(Command(do, unit, extra=kind)) for unit in (9, 10))
    for field, value in sign.items():
        server.units[9][field] = value
    server.step(5)
    assert [command.unit for command in server.gate.dropped] == [10]


def test_stim_neither_waits_for_a_shot_nor_makes_the_attack_repeat(server):
    gate = server.gate
    server.discover(9, UnitType.MARINE, orderTarget=MARINE)
    server.step()
    gate.attack(9, MARINE)
    server.units[9]["isStartingAttack"] = True
    server.step()
    assert gate.is_shooting(9) and gate.stim(9) and not gate.stim(9)
    server.units[9]["stimTimer"] = 30
    server.step(20)
    assert not gate.stim(9) and not gate.attack(9, MARINE)


@pytest.mark.parametrize(
    ("method", "field", "value"),
    [
        ("siege", "type", UnitType.SIEGED_TANK),
        ("burrow", "isBurrowed", True),
        ("cloak", "isCloaked", True),
    ],
)
def test_a_mode_is_switched_only_from_the_other_one(server, method, field, value):
    server.discover(9, UnitType.SIEGE_TANK)
    server.step()
    switch = getattr(server.gate, method)
    assert not switch(9, False) and switch(9) and not switch(9)
    server.units[9][field] = value
    server.step(10)
    assert not switch(9) and switch(9, False)


def test_a_building_lands_only_once_lifted_and_a_repair_stands(server):
    gate = server.gate
    assert not gate.land(GATEWAY, (5, 5)) and gate.lift(GATEWAY) and gate.repair(PROBE, GATEWAY)
    server.units[GATEWAY]["isLifted"], server.units[PROBE]["orderTarget"] = True, GATEWAY
    server.step(100)
    assert not gate.lift(GATEWAY) and gate.land(GATEWAY, (5, 5))
    assert not gate.repair(PROBE, GATEWAY)
