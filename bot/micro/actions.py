"""The micro actions in order. The first that commands a unit claims it."""

from bot.micro import escorts, fighting, fleeing, moving, templar
from bot.micro.squad import Action

ACTIONS: list[Action] = [
    moving.stay_out_of_it,
    escorts.refill,
    moving.free_stuck,
    # Spells and support.
    templar.storm,
    templar.merge_archons,
    escorts.observe,
    escorts.stay_with_squad,
    fleeing.evade,
    # A fight that we would lose.
    fleeing.fire_while_fleeing,
    fleeing.flee,
    # A fight that we would win.
    fighting.pull_back_wounded,
    fighting.kite,
    fighting.close_in,
    fighting.attack,
    # Nobody to fight.
    moving.make_way,
    moving.regroup,
    moving.form_up,
    moving.advance,
]
