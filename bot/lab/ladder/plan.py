"""Which games a ladder plays."""

import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from bot.matches.fixture import OPENBW, Fixture, check, seat
from bot.matches.maps import map_names
from bot.matches.players import IDLE, Own, Player, read_player
from bot.runtime.documents import fold
from bot.runtime.errors import InputError

GAUNTLET, ROUND_ROBIN, COMPARISON = "gauntlet", "round robin", "comparison"
_SLUG_CHARACTERS = 40

Key = tuple[frozenset[str], int]
"""A game is known by who plays it, and by its number among theirs."""


@dataclass(frozen=True)
class Pairing:
    """Game `number`, counted from 1, of two players."""

    number: int
    map_name: str
    fixture: Fixture

    @property
    def key(self) -> Key:
        return frozenset(player.name for player in self.fixture.players), self.number


class Plan:
    """`games` games for each pair, going round the maps, with seeds that count upwards.

    `pattern` is what all the games share.
    """

    def __init__(
        self,
        kind: str,
        pattern: Fixture,
        pairs: Sequence[tuple[Player, Player]],
        maps: Sequence[str],
        games: int,
    ) -> None:
        self.kind, self.pattern, self.pairs = kind, pattern, list(pairs)
        self.maps, self.games = list(maps), games
        self.players = {player.name: player for pair in pairs for player in pair}
        self._map_names = map_names(maps)
        for index in range(min(games, len(maps))):
            check(self.pairing(pairs[0], index).fixture)

    @classmethod
    def gauntlet(
        cls, pattern: Fixture, opponents: Sequence[str], maps: Sequence[str], games: int
    ) -> "Plan":
        """The pattern's player against each opponent."""
        pairs = read_pairs(replace(pattern, map=maps[0]), opponents)
        check_names([pairs[0][0], *(opponent for _, opponent in pairs)], "opponents")
        return cls(GAUNTLET, pattern, pairs, maps, games)

    @classmethod
    def round_robin(
        cls, pattern: Fixture, players: Sequence[Player], maps: Sequence[str], games: int
    ) -> "Plan":
        """Each against each. The arena's sparring partners cannot meet one another."""
        check_names(players, "players")
        pairs = [
            pair
            for pair in combinations(players, 2)
            if pattern.engine == OPENBW or any(isinstance(player, Own) for player in pair)
        ]
        if not pairs:
            raise InputError("a round robin needs at least two --players that can meet")
        return cls(ROUND_ROBIN, pattern, pairs, maps, games)

    def pairings(self) -> list[Pairing]:
        """Round by round, so that games played at the same time have different players."""
        return [self.pairing(pair, index) for index in range(self.games) for pair in self.pairs]

    def pairing(self, pair: tuple[Player, Player], index: int) -> Pairing:
        turn = index % len(self.maps)
        seed = self.pattern.seed + index
        fixture = replace(self.pattern, map=self.maps[turn], seed=seed)
        fixture = replace(fixture, player=pair[0], opponent=pair[1])
        return Pairing(index + 1, self._map_names[turn], fixture)


def read_players(pattern: Fixture, texts: Sequence[str], changes: Sequence[str]) -> list[Player]:
    """The pattern's `race` and the `changes` are for each that plays in this process."""
    players = []
    for text in texts:
        race = pattern.opponent_race if fold(text) == IDLE else pattern.race
        players.append(
            seat(pattern, read_player(text, pattern.settings, race, pattern.engine, changes))
        )
    return players


def read_pairs(pattern: Fixture, opponents: Sequence[str]) -> list[tuple[Player, Player]]:
    """The pattern's `opponent_race` is for those that have none of their own."""
    return [check(replace(pattern, opponent=text)).players for text in opponents]


def check_names(players: Sequence[Player], what: str) -> None:
    slugs = [slug(player.name) for player in players]
    for index, player in enumerate(players):
        if slugs[index] in slugs[:index]:
            raise InputError(f"two {what} are named {player.name!r}")


def slug(name: str) -> str:
    """A name that is safe in a path on any system."""
    safe = re.sub(r"[^\w-]", "_", name.lower())[:_SLUG_CHARACTERS] or "_"
    return f"{safe}-{zlib.crc32(name.encode(errors='replace')):08x}" if "=" in name else safe
