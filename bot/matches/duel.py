"""One game on OpenBW between two bots that both run outside this process."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from pathlib import Path

from bot.bridge.transport import ServerGone
from bot.matches.fixture import Fixture, Outcome, Showing
from bot.matches.hindsight import MINING_FRAMES, NEVER_MINED, review
from bot.matches.installation import find_openbw
from bot.matches.maps import scenario_file
from bot.matches.openbw import LOOK_IN_FRAMES, SETTLED_FRAMES, keep_replay
from bot.matches.players import Rival, titles
from bot.matches.relay import Relay
from bot.matches.seats import Seat, Setup
from bot.matches.session import Report

_LOBBY_FRAMES = 50
"""The relay counts these too, at most."""


def play_duel(
    fixture: Fixture,
    files: Sequence[Path | None],
    replay: Path | None,
    pulse: Callable[[int], None],
) -> Outcome:
    """Neither tells us how the game went, so its replay is played to find out."""
    installation, names = find_openbw(fixture.settings.openbw), titles(*fixture.players)
    setup = Setup(installation, scenario_file(fixture.map), seed=fixture.seed)

    def sit(index: int, lobby: Path | None) -> Seat:
        rival = fixture.players[index]
        assert isinstance(rival, Rival)
        seat = Seat(stack, setup, names[index], rival.race, lobby, rival, files[index])
        seat.start_rival()
        return seat

    with ExitStack() as stack:
        host = sit(1, None)
        try:
            host.await_lobby()
            with closing(Relay(host.launcher.folder / "relay", host.launcher.lobby)) as relay:
                seats = [sit(0, relay.path), host]
                _follow(seats, relay, fixture.frames, pulse)
        except ServerGone:
            words = host.launcher.last_words()
            raise ServerGone(f"OpenBW broke off on {fixture.map}: {words}") from None
        for seat in seats:
            seat.see_out()
        showings = [
            Showing(player.name, player.race, seat.figures(), seat.failure())
            for player, seat in zip(fixture.players, seats, strict=True)
        ]
        report = Report("", Path(fixture.map).stem, fixture.seed)
        saved = [seat.launcher.replay for seat in seats if seat.launcher.replay.exists()]
        if not saved:
            raise ServerGone(f"OpenBW broke off on {fixture.map}: {host.launcher.last_words()}")
        # Who leaves first saves a replay that does not show it, and so is the shorter.
        longest = max(saved, key=lambda path: path.stat().st_size)
        seen = review(installation, longest, names, fixture.frames)
        if replay:
            keep_replay(longest, replay)
    report.map, report.frames = seen.map, min(seen.frames, fixture.frames)
    if seen.frames <= fixture.frames and sum(seen.standing) == 1:
        report.result = "win" if seen.standing[0] else "loss"
    for showing, stands, mined in zip(showings, seen.standing, seen.mined, strict=True):
        if report.result != "draw" and stands:
            showing.failure = None
        elif not mined and report.frames >= MINING_FRAMES:
            showing.failure = showing.failure or NEVER_MINED
    return Outcome(
        report, showings, {"replay": str(replay) if replay and replay.exists() else None}
    )


def _follow(seats: list[Seat], relay: Relay, last_frame: int, pulse: Callable[[int], None]) -> None:
    while not relay.has_caller():
        seats[0].check_started()
        if any(seat.launcher.has_exited() for seat in seats):
            raise ServerGone("no lobby")
    count = 0
    with closing(relay.frames()) as frames:
        for count in frames:
            for seat in seats if count == _LOBBY_FRAMES + SETTLED_FRAMES else ():
                seat.read_clocks(count)
            if count % LOOK_IN_FRAMES == 0:
                pulse(count)
                for seat in seats:
                    seat.look_in()
            if count > last_frame + _LOBBY_FRAMES:
                break
        for seat in seats:
            seat.read_clocks(count)
