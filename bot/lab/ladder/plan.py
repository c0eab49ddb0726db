"""Which games a ladder plays."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from bot.matches.game import SELF, Fixture, check, opponent_name
from bot.matches.rivals import Rival, read_rival
from bot.runtime.errors import InputError


@dataclass(frozen=True)
class Pairing:
    """Game `number`, counted from 1, against the opponent called `name`."""

    name: str
    number: int
    fixture: Fixture

    @property
    def slug(self) -> str:
        return slug(self.name)

    @property
    def rival(self) -> Rival | None:
        opponent = Path(self.fixture.opponent)
        return read_rival(opponent) if opponent.is_absolute() else None


class Plan:
    """`games` games against each opponent, going round the maps, with seeds that count upwards.

    `pattern` is what all the games share.
    """

    def __init__(
        self, pattern: Fixture, opponents: Sequence[str], maps: Sequence[str], games: int
    ) -> None:
        self.pattern, self.maps, self.games = pattern, list(maps), games
        self.opponents: dict[str, str] = {}
        """What the user gave, by name."""
        for map_name in self.maps[:games]:
            check(replace(pattern, map=map_name, opponent=SELF))
        for opponent in opponents:
            opponent = check(replace(pattern, map=self.maps[0], opponent=opponent)).opponent
            name = opponent_name(opponent)
            if slug(name) in map(slug, self.opponents):
                raise InputError(f"two opponents are named {name!r}")
            self.opponents[name] = opponent

    def pairings(self) -> list[Pairing]:
        """Round by round, so that games played at the same time have different opponents."""
        return [
            Pairing(name, index + 1, self._fixture(opponent, index))
            for index in range(self.games)
            for name, opponent in self.opponents.items()
        ]

    def conditions(self) -> dict[str, Any]:
        """What must stay the same for two runs to count as one ladder."""
        pattern, other = self.pattern, self.pattern.other_settings
        return {
            "engine": pattern.engine,
            "maps": [Path(name).name for name in self.maps],
            "seed": pattern.seed,
            "frames": pattern.frames,
            "referee": [pattern.venue, pattern.by_cpu],
            "settings": pattern.settings.to_plain(),
            "versus": other.to_plain() if other else None,
        }

    def _fixture(self, opponent: str, index: int) -> Fixture:
        map_name = self.maps[index % len(self.maps)]
        return replace(
            self.pattern, map=map_name, opponent=opponent, seed=self.pattern.seed + index
        )


def slug(name: str) -> str:
    """A name that is safe in a path on any system."""
    return re.sub(r"[^\w-]", "_", name.lower())[:40] or "_"
