"""What a step asks of the economy, as things stand."""

from bot.economy import Economy, Wish
from bot.rules import UnitType, units
from bot.strategy.steps import Cue, Step
from bot.terrain import Base
from bot.world import World
from bot.world.stance import Intent

_BASES_FRAMES = 48


class StepOrders:
    def __init__(self, world: World, economy: Economy) -> None:
        self._world, self._economy = world, economy
        self._free_bases: tuple[int, list[Base]] = (-_BASES_FRAMES, [])

    def free_bases(self) -> list[Base]:
        """Best first."""
        world, (frame, bases) = self._world, self._free_bases
        if world.frame - frame >= _BASES_FRAMES or any(b in world.our_bases for b in bases[:2]):
            self._free_bases = world.frame, self._economy.placement.next_bases()
        return self._free_bases[1]

    def missing(self, step: Step) -> int:
        """How many have yet to be started."""
        world, production, what = self._world, self._economy.production, step.what
        if isinstance(what, Cue | Intent):
            return 0
        if step.expands:
            return step.total - len(world.our_bases)
        if isinstance(what, UnitType) and not units.IS_BUILDING[what]:
            return step.total - int(world.made[what]) - production.unseen(what)
        return step.total - production.started(what)

    def wish(self, step: Step) -> Wish | None:
        """None if nothing is missing, or there is no base for it."""
        what, missing = step.what, self.missing(step)
        if isinstance(what, Cue | Intent) or missing <= 0:
            return None
        production = self._economy.production
        base = None if step.base is None else self._nth_base(step.base)
        if step.expands:
            free = self.free_bases()
            site = base if base in free else next(iter(free), None)
            return Wish(what, production.started(what) + 1, base=site) if site else None
        if isinstance(what, UnitType) and units.BUILDER_COUNT[what] == 2:
            return Wish(UnitType(units.BUILDER[what]), 2 * missing)
        return Wish(what, production.started(what) + missing, step.place, base)

    def _nth_base(self, index: int) -> Base | None:
        """The main, the natural, those taken since, and then the free ones."""
        world = self._world
        home = [base for base in (world.home.main, world.home.natural) if base]
        taken = [base for base in world.our_bases if base not in home]
        taken.sort(key=lambda base: world.depots.nearest_first(base.center_px)[0].first_seen)
        order = home + taken + [base for base in self.free_bases() if base not in home]
        return order[index] if index < len(order) else None
