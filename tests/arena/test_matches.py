import random

import pytest

from bot.arena import DEFAULT_MAP, PARTNERS, Arena, Piece, read_map
from bot.bridge.codes import Do, EventType, GameCommand
from bot.bridge.reader import Reader, events_in
from bot.bridge.transport import ServerGone
from bot.bridge.writer import Command, Writer
from bot.rules import Race, Tech, UnitType
from bot.runtime.errors import InputError
from tests.arena.driver import Driver, staged


def melee(opponent="idle", seed=0, rival=None):
    return Driver(Arena(read_map(DEFAULT_MAP), opponent, seed, rival))


def test_frame_zero_is_a_melee_start():
    game = melee("hydras")
    events = events_in(game.client.memory)
    assert (events[0][0], events[-1][0]) == (EventType.MATCH_START, EventType.MATCH_FRAME)
    assert game.events(game.ids(UnitType.NEXUS)[0]) == [12, 17, 8, 10]
    assert game.now.stock == (50, 0, 8, 18, 50, 0)
    assert game.match.game.enemy == ("hydras", Race.ZERG)
    assert 1 not in game.now.units["player"]
    assert len(game.ids(UnitType.MINERAL_FIELD)) == 46
    assert len(game.run().ids(UnitType.MINERAL_FIELD)) == 9


def test_leaving_loses_and_is_followed_by_a_menu_frame():
    game = melee()
    game.client.writer.game_command(GameCommand.LEAVE_GAME)
    assert game.run().match.won is False
    game.client.advance()
    assert game.client.has_event(EventType.MENU_FRAME) and not game.client.memory["isInGame"]
    with pytest.raises(ServerGone):
        game.client.advance()


@pytest.mark.parametrize("partner", sorted(set(PARTNERS) - {"idle"}))
def test_each_partner_beats_a_player_who_does_nothing(partner):
    game = melee(partner)
    game.until(lambda: game.match.won is not None, limit=12_000)
    assert game.match.won is False


def test_the_zergling_rush_is_early():
    game = melee("zergling_rush")
    assert 2600 < game.until(lambda: game.ids(UnitType.ZERGLING), limit=4000) < 3400


def test_probes_can_destroy_the_idle_partner():
    game = melee()
    (x, y) = next(t for t in game.match.game.map.start_tiles if t != game.match.game.start_tile)
    while game.match.won is None and game.now.frame < 6000:
        for probe in game.ids(UnitType.PROBE):
            game.send(Do.ATTACK_MOVE, probe, at=(32 * x, 32 * y))
        game.run(500)
    assert game.match.won


def test_a_rival_has_its_own_view_and_its_commands_count():
    readers, seen = [], []

    def rival(memory):
        readers[:] = readers or [Reader(memory)]
        seen.append((readers[0].observe(), events_in(memory)))
        if len(seen) == 1:
            rows = seen[0][0].units
            (nexus,) = rows["id"][rows["type"] == UnitType.NEXUS]
            Writer(memory).unit_commands([Command(Do.TRAIN, nexus, extra=UnitType.PROBE)])
        elif len(seen) == 10:
            Writer(memory).game_command(GameCommand.LEAVE_GAME)

    game = melee("self", rival=rival).run(20)
    assert (readers[0].game.me, game.match.game.enemy.race) == (1, Race.PROTOSS)
    assert readers[0].game.start_tile != game.match.game.start_tile
    assert [now.frame for now, _ in seen[:10]] == list(range(10))
    assert (seen[5][0].stock.minerals, game.now.stock.minerals) == (0, 50)
    assert game.match.won and seen[-1][1][-1] == (EventType.MATCH_END, 0, 0)


def test_unmodelled_commands_are_counted():
    game = staged(Piece(UnitType.ARBITER, 0, (500, 500)))
    game.send(Do.PATROL, 0)
    game.send(Do.PATROL, 0)
    game.send(Do.USE_TECH_POSITION, 0, extra=Tech.RECALL)
    game.send(Do.MOVE, 0, extra=1)
    assert game.run(5).arena.unmodelled == {"patrol": 2, "recall": 1, "queued_move": 1}


def test_commands_take_effect_after_the_latency_and_only_for_own_units():
    game = staged(Piece(UnitType.PROBE, 0, (500, 500)), Piece(UnitType.SCV, 1, (600, 600)))
    for unit in (0, 1):
        game.send(Do.MOVE, unit, at=(900, 500))
    assert game.until(lambda: game[0]["x"] > 500) == game.match.game.latency_frames
    assert game.run(10)[1]["x"] == 600


def brawl(seed):
    """Random commands, most of them invalid, to units of every Protoss type."""
    dice = random.Random(1)
    kinds = [60, 61, *range(63, 73), 83, 84, 154, 156, 160, 162, 0, 30, 37, 43, 103, 125, 146]
    pieces = [
        Piece(UnitType(kind), owner, (dice.randrange(80, 900), dice.randrange(80, 900)), ammo=2)
        for kind in kinds * 2
        for owner in (0, 1)
    ]
    game = staged(*pieces, seed=seed, minerals=5000, gas=5000, techs=(list(Tech), []))
    for _ in range(400):
        for _ in range(20):
            unit, target, x, y = (dice.randrange(-5, top) for top in (120, 120, 2100, 40))
            extra = dice.choice([0, 0, 19, 22, 23, 64, 65, 85, 156, dice.randrange(-5, 300)])
            game.send(dice.randrange(-1, 48), unit, target, (x, y), extra)
        game.run()
    return game.now.units.tolist()


def test_equal_seeds_give_equal_games_whatever_is_sent():
    assert brawl(3) == brawl(3) != brawl(4)


def test_bad_input_is_named():
    with pytest.raises(InputError, match="nearest is 'marines'"):
        melee("marine")
    with pytest.raises(InputError, match="zealot at 5000, 5 is off the map"):
        staged(Piece(UnitType.ZEALOT, 0, (5000, 5)))
