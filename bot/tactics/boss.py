"""The tactics boss's part of a frame."""

from bot.orders import Mission, Order
from bot.runtime.budget import Budget, Priority
from bot.runtime.compat import race_part
from bot.runtime.settings import TacticsSettings
from bot.tactics.doctrine import Doctrine
from bot.tactics.scouting import Scouting
from bot.tactics.scripted import ScriptedBoss
from bot.tactics.search import SearchingBoss
from bot.tactics.squads import Role, Squad, Squads
from bot.world import Opponent, Stance, World
from bot.world.stance import Need

THINK_FRAMES, THINK_PHASE = 8, 4
_ORDER_MS = 1.5


class TacticsBoss:
    def __init__(
        self,
        world: World,
        opponent: Opponent,
        budget: Budget,
        settings: TacticsSettings,
        seed: int,
        doctrine: Doctrine | None = None,
    ) -> None:
        self.doctrine: Doctrine = doctrine or race_part(world.race, "tactics")
        for sign in self.doctrine.signs:
            opponent.watch(sign)
        self._world, self._budget = world, budget
        self.squads = Squads(world)
        self.script = ScriptedBoss(world, opponent, self.squads)
        self._scouting = Scouting(world, opponent, self.squads)
        self.search = None
        if settings.boss == "search":
            self.search = SearchingBoss(
                world, opponent, self.squads, self.script, budget, settings.playouts, seed
            )
        self.missions: list[Mission] = []
        self.needs: tuple[Need, ...] = ()

    def update(self, stance: Stance) -> None:
        if self._world.frame % THINK_FRAMES == THINK_PHASE:
            self._think(stance)
        if self.search:
            self.search.ponder(stance)

    def _think(self, stance: Stance) -> None:
        squads, script = self.squads, self.script
        squads.enlist()
        script.assess(stance)
        hunting = script.attacking and script.target_px is None and not self._world.enemy_buildings
        self._scouting.staff(stance, hunting)
        if self.search:
            self.search.staff(stance)
        squads.regroup()
        commander = self.search or script
        for squad in squads.all:
            is_scout = squad.role is Role.SCOUT
            # A hunt starts a dozen scouts at once, and each needs a distance map of its own.
            cannot_wait = squad.order is None and not is_scout
            if cannot_wait or self._budget.allows(_ORDER_MS, Priority.NORMAL):
                self._give(
                    squad,
                    self._scouting.order(squad, hunting) if is_scout else commander.order(squad),
                )
        self.missions = [
            Mission(squad.id, tuple(squad.units.id.tolist()), squad.order)
            for squad in squads.all
            if squad.order
        ]

    def _give(self, squad: Squad, order: Order) -> None:
        if squad.order and order.name != squad.order.name and len(squad.units) > 2:
            text = f"squad {squad.id} of {len(squad.units)}: {order.name}"
            self._world.trace.note("order", text, order.goal_px)
        squad.order = order
