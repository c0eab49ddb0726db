"""A game judged: who won, what decided it, and the figures that a ladder adds up."""

from collections import Counter
from dataclasses import asdict, dataclass
from typing import Any

from bot.replay.battles import Battle, find_battles, ranked
from bot.replay.deaths import tally
from bot.replay.moments import Cause, Moment, deciding, find_moments, first_cause
from bot.replay.names import clock, printable, type_name
from bot.replay.outlook import Outlook, find_outlook
from bot.replay.recording import Recording
from bot.replay.sides import Side, teams
from bot.replay.story import Story
from bot.rules import Race, units

_HEADLINES = {
    "win": "{} beat {}",
    "loss": "{} lost to {}",
    "draw": "{} drew with {}",
    "watched": "{} against {}",
    None: "{} against {}",
}


@dataclass(frozen=True)
class Review:
    recording: Recording
    story: Story
    outlook: Outlook
    battles: list[Battle]
    moments: list[Moment]
    """All that may have mattered. `deciding` has the few that did."""

    @staticmethod
    def of(recording: Recording, story: Story) -> "Review":
        outlook, battles = find_outlook(story), find_battles(story)
        return Review(recording, story, outlook, battles, find_moments(story, outlook, battles))

    @property
    def deciding(self) -> list[Moment]:
        return deciding(self.moments, self.recording.result)

    @property
    def cause(self) -> tuple[Cause, Moment | None] | None:
        """Why the game was not won, and the moment that shows it."""
        result = self.recording.result
        is_open = result in ("win", "watched")
        return None if is_open else first_cause(self.moments, self.outlook, result)

    @property
    def names(self) -> tuple[str, str]:
        game = self.recording.game
        theirs = ", ".join(filter(None, (game.players[p].name for p in teams(game)[1])))
        return printable(self.recording.name) or "nobody", printable(theirs) or "nobody"

    @property
    def races(self) -> tuple[str, str]:
        """A random enemy's is taken from its units."""
        game, seen = self.recording.game, self.story.lives.values()
        races = []
        for side, team in zip((Side.OURS, Side.THEIRS), teams(game), strict=True):
            known = [game.players[player].race for player in team]
            known += [Race(units.RACE[life.type]) for life in seen if life.side == side]
            races.append(next((r for r in known if r <= Race.PROTOSS), Race.UNKNOWN).name.title())
        return races[0], races[1]

    @property
    def headline(self) -> str:
        return _HEADLINES[self.recording.result].format(*self.names)

    @property
    def ending(self) -> str:
        frames = self.recording.frame_count
        return f"{self.recording.result or 'cut off'} after {frames} frames ({clock(frames)})"

    def to_plain(self) -> dict[str, Any]:
        recording, story = self.recording, self.story
        cause, shown_by = self.cause or (None, None)
        return {
            "result": recording.result,
            "frames": recording.frame_count,
            "map": recording.game.map.name,
            "bot": self.names[0],
            "opponent": self.names[1],
            "races": self.races,
            "opening": story.opening,
            "moments": [moment._asdict() for moment in self.deciding],
            "cause": cause and cause.value,
            "cause_moment": shown_by and shown_by._asdict(),
            "build": [step._asdict() for step in story.steps.values()],
            "stalls": [
                {"frame": note.frame, "what": str(note.data.get("what")), "text": note.text}
                for note in story.noted("stall")
            ],
            "build_order": [started._asdict() for started in story.build_order],
            "enemy_build_order": story.truth and [s._asdict() for s in story.truth.build_order],
            "first_seen": story.sightings,
            "battles": [asdict(prediction) for prediction in story.predictions],
            "ranked_battles": [battle.to_plain() for battle in ranked(self.battles)],
            "lost": _by_name(tally(story.deaths, Side.OURS)),
            "killed": _by_name(tally(story.deaths, Side.THEIRS)),
            "idle_production": {
                name: asdict(frames) for name, frames in story.production.idleness.items()
            },
            "supply_blocks": story.production.supply_blocks,
        }


def _by_name(by_type: Counter[int]) -> dict[str, int]:
    return {type_name(kind): count for kind, count in by_type.most_common()}
