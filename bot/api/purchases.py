"""What a bot has ordered and the game does not show yet."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from bot.bridge.gate import Price
from bot.economy import Buyable, Economy, Wish
from bot.economy.tech_tree import is_built
from bot.rules import Point, UnitType
from bot.world import World
from bot.world.table import NEVER

PATIENCE_FRAMES = 1440
_RETRY_FRAMES = 240


class Purchase(NamedTuple):
    wish: Wish
    """Its `total` is the level that research is to reach."""
    price: Price
    frame: int
    near_px: Point


class Purchases:
    """Each is wished for until it has begun, or has proved impossible."""

    def __init__(self, world: World, economy: Economy) -> None:
        self._world, self._economy = world, economy
        self.open: list[Purchase] = []
        self._quiet_until: dict[str, int] = {}
        self._failed_on: dict[str, int] = {}

    def of(self, what: Buyable) -> list[Purchase]:
        return [purchase for purchase in self.open if purchase.wish.what is what]

    def has_failed(self, what: Buyable) -> bool:
        """Whether one was given up so lately that another would only tie up the money."""
        return self._world.frame < self._failed_on.get(what.name, NEVER) + _RETRY_FRAMES

    def update(self) -> None:
        world = self._world
        for unit in world.born:
            kind = UnitType(unit.type)
            if is_built(kind) and (alike := self.of(kind)):
                self.open.remove(min(alike, key=lambda one: math.dist(one.near_px, unit.at)))
        for purchase in list(self.open):
            what, total = purchase.wish.what, purchase.wish.total
            if not isinstance(what, UnitType) and self._economy.production.started(what) >= total:
                self.open.remove(purchase)

    def wishes(self) -> Iterator[Wish]:
        """A plan. The economy has dealt with each wish by the time that it asks for the next."""
        production = self._economy.production
        for purchase in list(self.open):
            wish = purchase.wish
            before = production.started(wish.what)
            if isinstance(wish.what, UnitType):
                wish = wish._replace(total=production.expected(wish.what) + 1)
            yield wish
            holdup = self._economy.holdup(wish)
            is_late = self._world.frame > purchase.frame + PATIENCE_FRAMES
            if production.started(wish.what) > before:
                self.open.remove(purchase)
            elif is_late or (holdup and holdup.is_blocking):
                self.open.remove(purchase)
                self._failed_on[wish.what.name] = self._world.frame
                self.refuse(wish.what, holdup.text if holdup else "it took too long to begin")

    def refuse(self, what: Buyable, reason: str) -> None:
        """Tell the bot's author, but not over and over."""
        text, frame = f"no {what.name.lower()}: {reason}", self._world.frame
        if frame >= self._quiet_until.get(text, 0):
            self._quiet_until[text] = frame + PATIENCE_FRAMES
            self._world.trace.note("bot", text)
