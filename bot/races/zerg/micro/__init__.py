"""The Zerg micro actions in order. The first that commands a unit claims it."""

from bot.micro import (
    Action,
    blocking,
    charging,
    counters,
    dodging,
    escorts,
    fighting,
    fleeing,
    flocking,
    hunting,
    marching,
    mines,
    moving,
    transport,
    widening,
    yielding,
)
from bot.races.zerg.micro import defilers, flyers, lurkers, zerglings

ACTIONS: list[Action] = [
    moving.stay_out_of_it,
    # Lurkers that are dug in do nothing else.
    lurkers.unburrow,
    lurkers.burrow,
    moving.free_stuck,
    # Spells, which are worth a hit.
    defilers.swarm,
    defilers.plague,
    defilers.consume,
    # What is about to land.
    dodging.dodge_nuke,
    dodging.dodge_storm,
    dodging.dodge_scarab,
    mines.drag_mines,
    mines.dodge_mines,
    counters.isolate_irradiated,
    dodging.dodge_spines,
    # Units with a part of their own.
    transport.drop,
    escorts.save_detector.named("save_overlord"),
    escorts.observe,
    flyers.ram,
    hunting.hunt_flyers,
    flyers.rest_the_hurt,
    zerglings.run_by,
    escorts.stay_with_squad,
    # Standing in the way.
    blocking.let_through,
    blocking.hold_line,
    # A fight that we would lose.
    fleeing.evade,
    flocking.swerve,
    fleeing.fire_while_fleeing,
    fleeing.flee,
    # A fight that we would win.
    yielding.give_ground,
    flyers.stack,
    flyers.hit_and_run,
    lurkers.creep_up,
    charging.charge_tanks,
    moving.fan_out,
    zerglings.surround,
    fighting.close_in,
    fighting.pull_back_wounded,
    fighting.kite,
    fighting.outrange,
    widening.widen_front,
    fighting.attack,
    # Nobody to fight.
    fighting.clear_obstacles,
    moving.make_way,
    flocking.skirt_disabled,
    marching.regroup,
    moving.form_up,
    flocking.clear_choke,
    flocking.flock,
    moving.advance,
]
