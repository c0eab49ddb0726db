import pytest

from bot.runtime.budget import PATIENCE_FRAMES, Budget, ClockBudget, Priority, RecordedBudget
from bot.runtime.trace import Color, Layer, Trace


def test_by_count_everything_is_granted():
    budget = Budget()
    assert budget.grant(10**6, 50, Priority.LOW) == 10**6 and budget.cuts == []


def test_by_clock_low_priorities_are_shed_first():
    seconds = [0.0]
    budget = ClockBudget(20, lambda: seconds[0])
    budget.begin(7)
    seconds[0] = 0.010
    assert [budget.grant(8, 1, priority) for priority in Priority] == [0, 4, 8]
    assert budget.cuts == [(7, 0, 0), (7, 1, 4)]
    budget.begin(8)
    assert budget.allows(5, Priority.LOW) and budget.cuts == []


@pytest.mark.parametrize("priority", Priority)
def test_no_job_starves_however_small_the_budget(priority):
    budget, served = ClockBudget(1, lambda: 0.0), {"slow": [], "many": [], 0: [], 1: [], 2: []}
    for frame in range(200):
        budget.begin(frame)
        for squad in range(3):
            if budget.allows(0.01 if squad == 0 else 5, priority):
                served[squad].append(frame)
        if frame % 4 == 1 and budget.allows(50, priority):
            served["slow"].append(frame)
        if budget.grant(100, 2, priority):
            served["many"].append(frame)
    for job, frames in served.items():
        waits = [after - before for before, after in zip([0, *frames], [*frames, 200], strict=True)]
        assert max(waits) <= PATIENCE_FRAMES[priority] + (8 if job == "slow" else 1)
    assert len(served[1]) < 100


def test_named_jobs_that_share_a_place_wait_apart():
    budget, served = ClockBudget(1, lambda: 0.0), set()
    for frame in range(20):
        budget.begin(frame)
        if budget.allows(5 if frame % 2 else 0.01, job=frame % 2):
            served.add(frame % 2)
    assert served == {0, 1}


def test_work_that_costs_nothing_is_granted():
    assert ClockBudget(20, lambda: 0.0).grant(3, 0) == 3


def test_a_recorded_budget_repeats_a_clocked_one():
    def play(budget):
        grants, cuts = [], []
        for frame in range(5):
            budget.begin(frame)
            grants += [budget.grant(frame + job, 2) for job in range(6)]
            cuts += budget.cuts
        return grants, cuts

    ticks = iter(range(1000))
    grants, cuts = play(ClockBudget(20, lambda: next(ticks) * 0.002))
    assert cuts and play(RecordedBudget(cuts)) == (grants, cuts)


def test_the_trace_holds_one_frame_of_the_layers_that_are_on():
    trace = Trace([Layer.SQUADS])
    trace.begin(3)
    trace.picture(Layer.SQUADS).circle((1, 2), 9, Color.RED)
    trace.note("attack", "moving out")
    assert trace.picture(Layer.THREAT) is None and trace.notes[0].frame == 3
    assert len(trace.pictures[Layer.SQUADS].shapes) == 1
    trace.begin(4)
    assert not trace.pictures and not trace.notes
