"""The Terran micro actions in order. The first that commands a unit claims it."""

from bot.micro import (
    Action,
    blocking,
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
from bot.races.terran.micro import fleet, infantry, scans, tanks, vessels, vultures

ACTIONS: list[Action] = [
    # These claim nobody.
    scans.scan,
    infantry.stim,
    fleet.cloak_wraiths,
    infantry.leave_bunker,
    moving.stay_out_of_it,
    # Tanks that are dug in do nothing else.
    tanks.unsiege,
    tanks.shell,
    tanks.siege,
    moving.free_stuck,
    # Spells, which are worth a hit.
    vessels.irradiate,
    vessels.emp,
    vessels.matrix,
    fleet.yamato,
    # What is about to land.
    dodging.dodge_nuke,
    dodging.dodge_storm,
    dodging.dodge_scarab,
    mines.dodge_mines,
    counters.isolate_irradiated,
    dodging.dodge_spines,
    counters.leave_swarm,
    # Units with a part of their own.
    infantry.man_bunker,
    infantry.heal,
    vultures.lay_mines,
    escorts.save_detector.named("save_vessel"),
    escorts.observe,
    transport.drop,
    hunting.hunt_flyers,
    escorts.stay_with_squad,
    # Standing in the way.
    blocking.let_through,
    blocking.hold_line,
    tanks.cover_tanks,
    # A fight that we would lose.
    fleeing.evade,
    flocking.swerve,
    fleeing.fire_while_fleeing,
    fleeing.flee,
    # A fight that we would win.
    yielding.give_ground,
    moving.fan_out,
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
