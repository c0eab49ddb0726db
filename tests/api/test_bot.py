import inspect

import pytest

import bot
from bot import Bot, BotError, CustomSign, Praetor, Race, UnitType, Wish, action, run_game
from bot.api import load_bot
from bot.runtime.errors import InputError
from bot.testing import Do, Stage, block, enemy, own


def base():
    return [own("nexus", 224, 1072), own("pylon", 352, 960), *block(own, "probe", 4, 300, 1100)]


def doing(on_frame, parent=Bot, **attributes):
    return type("Mine", (parent,), {"race": Race.PROTOSS, "on_frame": on_frame, **attributes})


def test_hooks_come_in_order_with_their_units():
    class Listener(Bot):
        race = Race.PROTOSS

        def on_start(self):
            self.heard = ["start"]

        def on_unit_finished(self, unit):
            self.heard.append(("finished", unit.type))

        def on_enemy_seen(self, unit):
            self.heard.append(("seen", unit.type))

        def on_unit_destroyed(self, unit):
            self.heard.append(("destroyed", unit.type))

    marine = enemy("marine", 600, 500)
    stage = Stage(own("zealot", 500, 500), bot=Listener)
    stage.play(2)
    stage.add(marine)
    stage.play(2)
    stage.kill(marine)
    stage.play(2)
    assert stage.bot.heard == [
        "start",
        ("finished", UnitType.ZEALOT),
        ("seen", UnitType.MARINE),
        ("destroyed", UnitType.MARINE),
    ]


def test_a_command_takes_a_group_and_repeats_are_dropped():
    stage = Stage(base(), bot=doing(lambda self: self.move(self.workers, (900, 900))))
    assert [(c.do, c.x) for c in stage.play(3)] == [(Do.MOVE, 900)] * 4


def test_a_purchase_is_paid_for_once():
    def spend(self):
        self.accepted = [self.build(UnitType.GATEWAY), self.build(UnitType.GATEWAY)]

    stage = Stage(base(), bot=doing(spend))
    stage.stock = stage.stock._replace(minerals=200)
    stage.play()
    assert stage.bot.accepted == [True, False] and stage.bot.minerals == 50
    assert stage.bot.count(UnitType.GATEWAY) == stage.bot.pending(UnitType.GATEWAY) == 1


def test_the_simulator_tells_who_would_win():
    stage = Stage(block(own, "dragoon", 4, 500, 500), enemy("marine", 700, 500), bot=doing(print))
    stage.look()
    mine = stage.bot
    assert mine.would_win(mine.army, mine.enemies)
    assert mine.predict(mine.army, mine.enemies).end[1] == 0


@pytest.mark.parametrize(
    ("mistake", "lesson"),
    [
        (lambda self: self.train(UnitType.GATEWAY), r"write self\.build"),
        (lambda self: self.train(UnitType.MARINE), "is for Terran"),
        (lambda self: self.attack(self.enemies.nearest((0, 0)), (9, 9)), "test its result first"),
        (lambda self: self.move(self.workers.id[0], (9, 9)), "takes a unit or a group"),
    ],
)
def test_a_mistake_teaches(mistake, lesson):
    with pytest.raises(BotError, match=lesson):
        Stage(base(), bot=doing(mistake)).play()


def test_another_librarys_hook_is_named():
    with pytest.raises(BotError, match="on_frame"):
        type("Mine", (Bot,), {"race": Race.ZERG, "on_step": lambda self: None})


def test_a_subclass_of_praetor_adds_a_sign_and_a_plan_and_its_own_purchases_come_first():
    def shelter(now):
        if now.opponent.has_seen("firebats"):
            yield Wish(UnitType.FORGE)

    sign = CustomSign("firebats", lambda world, main: bool(world.enemies.of(UnitType.FIREBAT)))
    mine = doing(lambda self: None, Praetor, signs=[sign], plans=[shelter])
    stage = Stage(base(), bot=mine)
    stage.play(60)
    assert UnitType.FORGE not in stage.purchases
    stage.add(enemy("firebat", 1800, 1000))
    stage.play(100)
    assert UnitType.FORGE in stage.purchases
    stage = Stage(base(), bot=doing(lambda self: self.build(UnitType.FORGE, up_to=1), Praetor))
    stage.stock = stage.stock._replace(minerals=150)
    stage.play(60)
    assert stage.purchases[0] == UnitType.FORGE and UnitType.PROBE not in stage.purchases


def test_praetor_leaves_a_unit_that_its_subclass_commands():
    zealots = block(own, "zealot", 2, 900, 900)
    mine = doing(lambda self: self.frame or self.hold(self.army[0]), Praetor)
    stage = Stage(base(), zealots, bot=mine)
    stage.play(40)
    assert [stage.command_of(one).do for one in zealots] == [Do.HOLD_POSITION, Do.MOVE]


def test_an_action_goes_where_it_says_or_replaces_its_namesake():
    def attack(squad):
        squad.hold(squad.free)

    zealot = own("zealot", 500, 500)
    stage = Stage(zealot, enemy("scv", 600, 500), bot=doing(print, Praetor, actions=[attack]))
    stage.fight()
    assert (stage.action_of(zealot), stage.command_of(zealot).do) == ("attack", Do.HOLD_POSITION)
    with pytest.raises(InputError, match="'kite'"):
        run_game(doing(print, Praetor, actions=[action(before="kyte")(lambda squad: None)]))


BOT_PY = """
from bot import Bot, kernel
from helpers import EVERY

@kernel
def is_due(frame: int) -> bool:
    return frame % EVERY == 0

class Mine(Bot):
    race = "terran"

    def on_frame(self):
        self.keep_mining()
        if is_due(self.frame):
            raise ValueError("my mistake")
"""


def test_a_file_named_bot_has_neighbours_and_kernels_and_its_error_costs_a_frame(tmp_path):
    (tmp_path / "bot.py").write_text(BOT_PY)
    (tmp_path / "helpers.py").write_text("EVERY = 2000")
    report = run_game(load_bot(tmp_path / "bot.py"), "idle", frames=5000)
    assert (report.race, report.errors) == ("terran", 3) and report.minerals_gathered["5000"] > 500
    assert 'bot.py", line 15' in (tmp_path / "home/write/praetor.log").read_text()


@pytest.mark.parametrize(
    ("text", "message"),
    [("x = 1", "no bot is defined"), ("\nclass (", "line 2: SyntaxError"), ("1 / 0", "line 1")],
)
def test_a_bad_file_gets_one_line(tmp_path, text, message):
    (tmp_path / "mine.py").write_text(text)
    with pytest.raises(InputError, match=message):
        load_bot(tmp_path / "mine.py")


def public_things():
    from bot import testing

    for module in (bot, testing):
        yield from ((name, getattr(module, name)) for name in module.__all__)


@pytest.mark.parametrize(("name", "thing"), list(public_things()))
def test_every_public_name_has_a_docstring(name, thing):
    assert inspect.getdoc(thing)
    owners = [k for k in getattr(thing, "__mro__", ()) if k.__module__.startswith("bot.")]
    bare = [
        member
        for owner in owners
        for member, value in vars(owner).items()
        if not member.startswith("_") and member not in getattr(bot.Unit, "_fields", ())
        if (inspect.isfunction(value) or isinstance(value, property)) and not value.__doc__
    ]
    assert bare == []
