"""What both sides really had, from the game's `.rep`. It is kept beside the recording.

The file is itself a recording: from the enemy's seat, without fog, and of every eighth frame.
"""

from collections import deque
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from bot.bridge.client import Client
from bot.bridge.codes import EventType
from bot.bridge.observation import Event, Game, Observation, Stock
from bot.replay import codec
from bot.replay.container import FileWriter
from bot.replay.recording import Recording
from bot.rules import Race, units
from bot.runtime.errors import InputError

STEP_FRAMES = 8
_PIECE_FRAMES = 60 * STEP_FRAMES
_REPLAY_LEAD_FRAMES = 1
"""OpenBW shows on a replay's frame 99 what the players saw on frame 100."""


class Truth:
    """A recorded game without fog. `bot.matches.replays.read_truth` makes one.

    In each observation, `units` holds every unit on the map. Their `player` is numbered as in the
    recording, but their `id` is not. `stock`, `upgrades` and `researched` are the enemy's, and
    `enemy_upgrades` are ours. `events` are all since the observation before.
    """

    def __init__(self, file: Recording, game: Game) -> None:
        self._file = file
        self.game = game
        """The recording's, so `game.me` is us."""

    @staticmethod
    def beside(recording: Recording) -> "Truth | None":
        """The truth that was kept for this recording, if any. It needs no engine."""
        try:
            file = Recording(truth_path(recording))
        except InputError:
            return None
        fits = file.header.get("truth_of") == _identity(recording)
        return Truth(file, recording.game) if fits and file.result else None

    def observations(self, start: int = 0, stop: int | None = None) -> Iterator[Observation]:
        """Those of the frames in `range(start, stop)` that are multiples of `STEP_FRAMES`."""
        return (frame.observation for frame in self._file.frames(start, stop))

    def at(self, frame: int) -> Observation:
        """The last observation up to a frame. For many frames, go through `observations`."""
        last = min(max(frame, 0), self._file.frame_count - 1)
        return deque(self.observations(last - STEP_FRAMES + 1, last + 1), maxlen=1)[0]


def truth_path(recording: Recording) -> Path:
    """Where a recording's truth is kept."""
    return recording.path.with_name(f"{recording.path.stem}.truth")


def write_truth(path: Path, recording: Recording, client: Client) -> None:
    """Follow the replay that `client`'s server is playing, as far as the recording goes."""
    match, game, layout = client.next_match(), recording.game, codec.current_layout()
    coder = codec.ObservationCoder(game.map.size_tiles, layout)
    plain, grids = codec.pack_game(game)
    header = {"layout": layout, "game": plain, "briefing": None, "truth_of": _identity(recording)}
    events: list[Event] = []
    frames = 0
    with closing(FileWriter(path)) as file:
        file.add([codec.to_json(header), *grids])
        for seen in match.frames():
            if seen.frame == 0:
                seats = _Seats(recording, match.game, seen)
            number = seen.frame and seen.frame + _REPLAY_LEAD_FRAMES
            events += seen.events
            has_left = any(event.type == EventType.PLAYER_LEFT for event in seen.events)
            if has_left or number >= recording.frame_count:
                break
            if number % STEP_FRAMES == 0:
                seen = replace(seen, frame=number, events=events)
                file.add(coder.pack(seats.enemys_view(seen, client)))
                file.add([b"{}"])
                events, frames = [], number + 1
                if number % _PIECE_FRAMES == 0:
                    file.flush(frames)
        file.flush(frames, "watched")


def _identity(recording: Recording) -> list[int]:
    return [recording.fingerprint, recording.frame_count]


class _Seats:
    """Matches a replay's players with the recording's, by where our first depot stands."""

    def __init__(self, recording: Recording, replayed: Game, first: Observation) -> None:
        game, rows = recording.game, recording.frame(0).observation.units
        homes = _depots(rows[rows["player"] == game.me])
        owners = _depots(first.units)
        us = [owners[place] for place in homes if place in owners]
        playing = [i for i, player in enumerate(replayed.players) if player.race <= Race.PROTOSS]
        others = [player for player in playing if player not in us]
        if not (us and others and np.array_equal(replayed.map.walkable, game.map.walkable)):
            raise InputError(f"the replay is not of the game in {recording.path}")
        self._us, self._them = us[0], others[0]
        self._race = replayed.players[self._them].race
        self._numbers = np.full(len(replayed.players) + 1, -1, np.int32)
        self._numbers[others], self._numbers[us] = (game.enemies or (-1,))[0], game.me
        self._blank = np.zeros(game.map.size_tiles, np.bool_)

    def enemys_view(self, seen: Observation, client: Client) -> Observation:
        players = client.memory["players"]
        them, rows = players[self._them], seen.units.copy()
        rows["player"] = self._numbers[rows["player"]]
        supply = them["supplyUsed"][self._race], them["supplyTotal"][self._race]
        gathered = them["gatheredMinerals"], them["gatheredGas"]
        return replace(
            seen,
            units=rows,
            bullets=seen.bullets[:0],
            stock=Stock(*map(int, (them["minerals"], them["gas"], *supply, *gathered))),
            upgrades=them["upgradeLevel"],
            researched=them["hasResearched"],
            enemy_upgrades=players[self._us]["upgradeLevel"],
            visible=self._blank,
            creep=self._blank,
        )


def _depots(rows: NDArray[np.void]) -> dict[tuple[int, int, int], int]:
    """The owner of each depot, by its type and place."""
    depots = rows[units.IS_DEPOT[rows["type"]]][["type", "x", "y", "player"]].tolist()
    return {(kind, x, y): player for kind, x, y, player in depots}
