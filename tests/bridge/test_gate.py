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
