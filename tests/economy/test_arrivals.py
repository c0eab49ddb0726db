"""The timing of gather orders, on a worker that walks one track at four pixels a frame."""

from bot.economy.arrivals import Arrivals
from bot.rules import UnitOrder
from bot.testing import Stage, neutral, own

TRIP_FRAMES = 40


def trip(stage, arrivals, worker):
    """How many frames before its arrival the worker is told again."""
    told = []
    for frames_to_go in range(TRIP_FRAMES, -1, -1):
        worker.x, worker.order = 557 - 4 * frames_to_go, UnitOrder.MOVE_TO_MINERALS
        stage.look()
        told += [frames_to_go] * (worker.id in arrivals.due())
    worker.order = UnitOrder.MINING_MINERALS
    stage.look()
    assert not arrivals.due()
    return told


def test_a_learnt_trip_is_ordered_again_so_that_the_engine_looks_on_arrival():
    patch = neutral("mineral_field", 600, 1000)
    worker = own("probe", 0, 1000, target=patch)
    stage = Stage(worker, patch)
    arrivals = Arrivals(stage.world)
    assert trip(stage, arrivals, worker) == []
    stage.frame += 200
    assert trip(stage, arrivals, worker) == [stage.world.game.latency_frames + 10]
