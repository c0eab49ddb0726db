from bot.runtime.budget import Budget, ClockBudget, Priority, RecordedBudget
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
