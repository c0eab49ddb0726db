"""The tactics boss's part of a frame."""

from bot.assessment import Assessment
from bot.orders import Drop, Mission, Order
from bot.runtime.budget import Budget, Priority
from bot.runtime.compat import race_part
from bot.runtime.settings import TacticsSettings
from bot.tactics import defence, ferry
from bot.tactics.coordination import Coordinator
from bot.tactics.doctrine import Doctrine
from bot.tactics.intents import Intents
from bot.tactics.needs import Needs
from bot.tactics.outlook import Outlook
from bot.tactics.scouting import Scouting
from bot.tactics.scripted import ScriptedBoss
from bot.tactics.search import SearchingBoss
from bot.tactics.squads import Role, Squad, Squads, first
from bot.world import Stance, World
from bot.world.query import IS_SOLDIER
from bot.world.stance import Need

THINK_FRAMES, THINK_PHASE = 8, 3
"""Just before a frame on which the unit boss controls most squads."""
_CHORE_FRAMES = 48
_ORDER_MS = 1.5
_ESCORTS = 2
_ESCORTED_VALUE = 1000


class TacticsBoss:
    """Forms squads and gives each an order. To give orders of your own, override `order`:

        class Turtle(TacticsBoss):
            def order(self, squad):
                return self.script.hold(squad)

    A boss that shares nothing with this one needs only `update`, `missions` and `needs`.
    """

    def __init__(
        self,
        world: World,
        opponent: Assessment,
        budget: Budget,
        settings: TacticsSettings,
        seed: int,
        doctrine: Doctrine | None = None,
    ) -> None:
        doctrine = doctrine or race_part(world.race, "tactics")
        for sign in doctrine.signs:
            opponent.watch(sign)
        self.world, self.assessment, self._budget = world, opponent, budget
        self.squads = Squads(world, doctrine)
        self.outlook = outlook = Outlook(world, opponent, self.squads, settings, doctrine)
        self.routes = outlook.routes
        self.script = ScriptedBoss(outlook)
        self.coordinator = Coordinator(outlook)
        self.search = None
        if settings.boss == "search":
            self.search = SearchingBoss(
                world, opponent, self.squads, self.script, budget, settings.playouts, seed,
                self.coordinator,
            )  # fmt: skip
        self._scouting, self._needs = Scouting(outlook), Needs(outlook)
        self._intents = Intents(outlook, self.coordinator)
        self._chores_frame = 0
        self.missions: list[Mission] = []
        """The squads and their orders, for the unit boss."""
        self.needs: tuple[Need, ...] = ()
        """What to ask strategy for, the most pressing first."""

    def update(self, stance: Stance) -> None:
        """Call on every frame. Squads get orders on every 16th, or 8th in a raid or a plan."""
        is_busy = self.outlook.raids or self.coordinator.operations
        if self.world.frame % (THINK_FRAMES if is_busy else 2 * THINK_FRAMES) == THINK_PHASE:
            self._staff(stance)
            self._command()
        if self.search:
            self.search.think(stance)

    def order(self, squad: Squad) -> Order:
        """What a squad is to do: its part in a plan, or else what the script says."""
        return self.coordinator.order(squad) or self.script.order(squad)

    def _staff(self, stance: Stance) -> None:
        """Give each unit its job, the most urgent jobs first."""
        outlook = self.outlook
        self.squads.enlist()
        outlook.update(stance)
        if self.search:
            self.search.staff(stance)
        else:
            self.coordinator.staff()
        defence.post_guards(outlook)
        self._intents.staff()
        self._scouting.staff()
        if self.world.frame >= self._chores_frame:
            self._chores_frame = self.world.frame + _CHORE_FRAMES
            ferry.staff_ferries(outlook, self.coordinator)
            self._staff_the_rest(stance)
            self.needs = self._needs.list()
        self.squads.regroup()

    def _staff_the_rest(self, stance: Stance) -> None:
        """Detectors that are no soldiers for the army, and the units whose supply is wanted."""
        world, squads, detector = self.world, self.squads, self.outlook.doctrine.detector
        leader = squads.leader
        if leader and leader.value > _ESCORTED_VALUE and not IS_SOLDIER[detector]:
            missing = _ESCORTS - len(squads.members(Role.ARMY, Role.GUARD).of(detector))
            spare = squads.members(Role.LOOKOUT).of(detector).nearest_first(leader.center_px)
            squads.assign(first(spare, missing), Role.ARMY)
        if not (stance.expendable and self.outlook.may_attack and self.outlook.target_px):
            squads.dismiss(squads.members(Role.EXPENDABLE))
        elif not squads.with_role(Role.EXPENDABLE):
            spare = world.ledger.free(world.workers) + squads.members(Role.ARMY)
            spare = spare.where(spare.visible).nearest_first(self.outlook.target_px)
            for kind, count in stance.expendable.items():
                squads.assign(first(spare.of(kind), count), Role.EXPENDABLE)

    def _command(self) -> None:
        for squad in self.squads.all:
            is_scout = squad.role is Role.SCOUT
            # A hunt starts a dozen scouts at once, and each needs a distance map of its own.
            cannot_wait = squad.order is None and not is_scout
            if cannot_wait or self._budget.allows(_ORDER_MS, Priority.NORMAL):
                self._give(squad, self._scouting.order(squad) if is_scout else self.order(squad))
        self.missions = [
            Mission(squad.id, tuple(squad.units.id.tolist()), squad.order)
            for squad in self.squads.all
            if squad.order
        ]

    def _give(self, squad: Squad, order: Order) -> None:
        if (
            squad.flies
            and squad.role is not Role.DETACHED
            and order.route is None
            and not isinstance(order, Drop)
        ):
            order = self.routes.fly(squad, order, self.outlook.home_post.at_px)
        old, squad.order = squad.order, order
        is_recruit = squad.role is Role.ARMY and len(squad.units) < 3
        if not is_recruit and (old is None or (old.name, old.reason) != (order.name, order.reason)):
            reason = order.reason or "the bot's own boss says so"
            self.world.trace.note(
                "order", f"squad {squad.id} of {len(squad.units)}: {order.name}, {reason}",
                order.goal_px, reason=reason, squad=squad.id, odds=round(self.outlook.odds, 2),
            )  # fmt: skip
