"""Notes when income, production or the army stands still, so that a series finds every stall."""

from collections.abc import Callable, Iterable

from bot.economy.holdups import Holdup
from bot.rules import TILE_PX, races
from bot.world import Stance, World

CHECK_FRAMES = 48
_BANK = 800
"""With fewer minerals, making nothing may be saving."""
_NEARLY_MAXED = races.MAX_SUPPLY - 16
_ARMY_PATIENCE = 5
"""An army may take this many times as long as production, since it has to walk."""
_OVERWHELMING = 3
_LEAST_ARMY_VALUE = 1500
_BLOCK_PX = 16 * TILE_PX


class Watchdog:
    """Each stall is noted once, and again only after there has been progress."""

    def __init__(self, world: World, patience_frames: int) -> None:
        self._world, self._patience = world, patience_frames
        self._marks: dict[str, tuple[object, int]] = {}
        """By what is watched: its last measure of progress, and since when."""
        self._noted: set[str] = set()
        self._visited: set[tuple[int, int]] = set()

    def check(self, stance: Stance | None, holdups: Iterable[Holdup]) -> None:
        world, stock = self._world, self._world.stock
        self._watch("income", stock.gathered_minerals, True, self._patience, self._why_no_income)
        has_room = stock.supply_used < _NEARLY_MAXED
        is_capped = stock.supply_used + 2 > stock.supply_total and stock.minerals >= _BANK // 4
        self._watch(
            "production",
            (int(world.made.sum()), world.researching, world.upgrading),
            has_room and (stock.minerals >= _BANK or is_capped),
            self._patience,
            lambda: self._why_no_production(holdups),
        )
        if world.army:
            x, y = world.army.center
            self._visited.add((x // _BLOCK_PX, y // _BLOCK_PX))
        self._watch(
            "army",
            (world.killed_value, len(self._visited)),
            bool(stance and stance.may_attack) and (not has_room or self._is_overwhelming()),
            _ARMY_PATIENCE * self._patience,
            lambda: f"{world.supply} supply has destroyed nothing, and reached no new ground",
        )

    def _watch(
        self, what: str, progress: object, is_due: bool, patience: int, why: Callable[[], str]
    ) -> None:
        world = self._world
        last, since = self._marks.get(what, (None, 0))
        if progress != last or not is_due:
            self._marks[what] = progress, world.frame
            self._noted.discard(what)
        elif world.frame - since >= patience and what not in self._noted:
            self._noted.add(what)
            at_px = world.army.center if what == "army" and world.army else world.home.center_px
            text = f"{what} has stalled since frame {since}: {why()}"
            world.trace.note("stall", text, at_px, what=what, since=since)

    def _is_overwhelming(self) -> bool:
        theirs = self._world.remembered_enemies.armed.value
        return self._world.army.value > max(_OVERWHELMING * theirs, _LEAST_ARMY_VALUE)

    def _why_no_income(self) -> str:
        world = self._world
        if not world.workers:
            return "there is no worker"
        if not world.depots.finished:
            return "there is no depot"
        if not any(base.mineral_ids for base in world.our_bases):
            return "our bases are mined out"
        return f"none of {len(world.workers)} workers gets to a patch and back"

    def _why_no_production(self, holdups: Iterable[Holdup]) -> str:
        ranked = sorted(holdups, key=lambda holdup: not holdup.is_blocking)
        reasons = list(dict.fromkeys(holdup.text for holdup in ranked))[:3]
        return f"{self._world.stock.minerals} minerals lie idle; " + (
            "; ".join(reasons) or "nothing is wished for"
        )
