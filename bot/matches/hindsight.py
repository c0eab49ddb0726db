"""What a finished game's `.rep` shows and no seat could see."""

from dataclasses import dataclass
from pathlib import Path

from bot.bridge.client import Client
from bot.bridge.codes import EventType
from bot.matches.installation import Installation
from bot.matches.openbw import open_table
from bot.matches.seats import shown_name
from bot.matches.session import Report
from bot.rules import units

STARTING_MINERALS = 50
"""The game counts them as gathered."""
MINING_FRAMES = 1000
"""A bot that has mined nothing in a game of this length is broken."""
NEVER_MINED = "it never mined"
_LOOK_FRAMES = 24


@dataclass
class Review:
    """Of the players that were asked about, in their order."""

    map: str
    frames: int
    """The whole game's."""
    mined: list[bool]
    standing: list[bool]
    """Whether it was still in the game, and had a building, where the review ended."""


def review(installation: Installation, replay: Path, names: list[str], until: int | None) -> Review:
    """Follow a replay to frame `until`. With None, only until all those named have mined."""
    with open_table(installation, replay) as table:
        client = Client(table.transport)
        game, memory = client.next_match().game, client.memory
        seated = [player.name for player in game.players]
        ids = [seated.index(shown_name(name).strip()) for name in names]
        players, length = memory["players"], memory.number("replayFrameCount")

        def mined() -> list[bool]:
            return (players["gatheredMinerals"][ids] > STARTING_MINERALS).tolist()

        last = length if until is None else min(until, length)
        while (frame := memory.number("frameCount")) < last:
            if client.has_event(EventType.MATCH_END):
                break
            if until is None and frame % _LOOK_FRAMES == 0 and all(mined()):
                break
            client.advance()
        counts = players["allUnitCount"][ids, : len(units.IS_BUILDING)]
        has_building = counts[:, units.IS_BUILDING[: counts.shape[1]]].any(axis=1)
        is_out = players["leftGame"][ids] | players["isDefeated"][ids]
        return Review(game.map.name, length, mined(), (has_building & ~is_out).tolist())


def never_mined(installation: Installation, replay: Path, name: str, report: Report) -> bool:
    """Whether the opponent in this report is broken. One that won is not."""
    if report.result == "loss" or report.frames < MINING_FRAMES or not replay.exists():
        return False
    return not review(installation, replay, [name], None).mined[0]
