from bot.combat import Outcome, Verdict


def trade(our_loss, their_loss):
    return Outcome((1000, 1000), (1000 - our_loss, 1000 - their_loss))


def follow(outcomes, boldness=0.0):
    """The verdict after each prediction, 4 frames apart."""
    verdict = Verdict()
    return [verdict.update(4 * n, outcome, boldness) for n, outcome in enumerate(outcomes)]


def test_noisy_predictions_do_not_make_it_dither():
    assert all(follow([trade(200, 400), trade(400, 200)] * 50))
    assert not any(follow([trade(400, 200), trade(200, 400)] * 50))


def test_a_lasting_change_turns_it_once():
    verdicts = follow([trade(200, 400)] + [trade(400, 200)] * 30)
    assert verdicts == [True] * 12 + [False] * 19


def test_a_rout_turns_it_at_once():
    assert follow([trade(200, 400), trade(900, 20), trade(900, 20)])[-1] is False


def test_a_new_encounter_starts_afresh():
    verdict = Verdict()
    assert not verdict.update(0, trade(900, 20))
    assert verdict.update(100, trade(290, 300))


def test_boldness_accepts_a_poor_trade():
    assert follow([trade(400, 300)]) == [False]
    assert follow([trade(400, 300)], boldness=0.3) == [True]


def test_before_any_blow_size_decides():
    assert follow([Outcome((1000, 500), (1000, 500))]) == [True]
    assert follow([Outcome((500, 1000), (500, 1000))]) == [False]
