"""Turns the build's intents into plans, as soon as their units exist and they are not hopeless."""

from bot.assessment.landings import is_hopeless_drop
from bot.rules import Race, units
from bot.tactics import parties, posts, prey
from bot.tactics.coordination import Coordinator
from bot.tactics.outlook import Outlook, is_for_the_army
from bot.tactics.plans import Aim, BattlePlan, Detachment, Task
from bot.tactics.squads import Role, first, middle_px, others
from bot.tactics.targets import known_bases
from bot.world import Units
from bot.world.stance import Goal, Intent

_EVERY_FRAMES = 24
_REST_FRAMES = 480
_BY_DEFAULT = Intent(Goal.HUNT)
_REASONS = {
    Goal.DROP: "the build says to drop",
    Goal.HARASS: "the build says to harass",
    Goal.HUNT: "hunting what strays",
    Goal.CONTAIN: "the build says to contain",
    Goal.ATTACK: "the build says to attack",
}


class Intents:
    """An intent for the whole army is the outlook's. This sees to those that take a detachment."""

    def __init__(self, outlook: Outlook, coordinator: Coordinator) -> None:
        self._outlook, self._coordinator = outlook, coordinator
        self._names: set[str] = set()
        self._next_frame = 0

    def staff(self) -> None:
        outlook, coordinator, frame = self._outlook, self._coordinator, self._outlook.world.frame
        if frame < self._next_frame:
            return
        self._next_frame = frame + _EVERY_FRAMES
        wishes = {_name(intent): intent for intent in self._wishes()}
        for name in sorted(self._names - wishes.keys()):
            coordinator.end(name)
        self._names = set(wishes)
        if not (wishes and outlook.may_roam) or any(map(outlook.is_large, outlook.raids)):
            return
        for name, intent in wishes.items():
            spare = outlook.squads.members(Role.ARMY, Role.RAIDER, Role.LOOKOUT)
            spare = spare.where(spare.cooldown == 0)
            if name in coordinator.operations:
                if intent.goal is Goal.HUNT and (more := self._more_hunters(intent, spare)):
                    coordinator.reinforce(name, more)
                continue
            is_rested = frame - coordinator.ended_frames.get(name, -_REST_FRAMES) >= _REST_FRAMES
            if is_rested and (plan := self._plan(name, intent, spare)):
                coordinator.begin(plan)

    def _plan(self, name: str, intent: Intent, spare: Units) -> BattlePlan | None:
        recall = self._outlook.doctrine.recall
        if intent.goal is Goal.DROP and recall and recall.caster in dict(intent.units):
            return self._recall(name, intent, spare)
        party = self._party(intent, spare)
        if not (party and (task := self._task(intent, party))):
            return None
        return BattlePlan(name, None, (Detachment.of(party, task),), reason=_REASONS[intent.goal])

    def _recall(self, name: str, intent: Intent, spare: Units) -> BattlePlan | None:
        """A drop by a caster: it flies there, and fetches the army once that is out of battle."""
        outlook, leader = self._outlook, self._outlook.squads.leader
        caster = parties.caster(spare, outlook.world, outlook.doctrine.recall)
        is_taken = any(other.plan.army for other in self._coordinator.operations.values())
        if not (caster and leader) or is_taken or leader.is_engaged:
            return None
        army = leader.units.on_ground
        at_px = (intent.at_px or prey.drop_site(outlook, army)) if army else None
        if not at_px or is_hopeless_drop(outlook.world, at_px, army):
            return None
        parts = (Detachment.of(caster, Task(Aim.RECALL, at_px)),)
        return BattlePlan(name, Task(Aim.PACK, leader.center_px), parts, reason=_REASONS[Goal.DROP])

    def _wishes(self) -> list[Intent]:
        """Against a Zerg, whose overlords are always prey, hunters need no telling."""
        outlook, counts = self._outlook, self._outlook.world.finished_counts
        wishes = [intent for intent in outlook.stance.intents if not is_for_the_army(intent)]
        has_hunters = any(counts[kind] for kind in outlook.doctrine.hunters)
        if has_hunters and all(intent.goal is not Goal.HUNT for intent in wishes):
            enemies = outlook.world.enemies
            strays = enemies.flying & ~enemies.hidden & ~units.IS_BUILDING[enemies.type]
            if outlook.assessment.race is Race.ZERG or strays.any():
                wishes.append(_BY_DEFAULT)
        return wishes

    def _party(self, intent: Intent, spare: Units) -> Units:
        world, doctrine = self._outlook.world, self._outlook.doctrine
        if intent.goal is Goal.DROP:
            return self._drop_party(intent, spare)
        if intent.units:
            return parties.named(spare.nearest_first(world.center_px), intent.units)
        if intent.goal is Goal.HUNT:
            return spare.of(*doctrine.hunters)
        return spare.of(*doctrine.raiders) or parties.harassers(spare, doctrine)

    def _drop_party(self, intent: Intent, spare: Units) -> Units:
        world, doctrine = self._outlook.world, self._outlook.doctrine
        wanted = [(kind, count) for kind, count in intent.units if kind != world.types.transport]
        if not wanted:
            return parties.drop_party(spare, world, doctrine, doctrine.cargo)
        transports = parties.transports(spare, world, doctrine)
        if not transports:
            return transports
        riders = parties.named(spare.nearest_first(transports[0].at), wanted)
        riders = riders.where(units.SPACE[riders.type] > 0)
        party = parties.nobody(spare)
        for _ in range(len(transports)):
            transport = first(others(transports, party), 1)
            if cargo := parties.load(others(riders, party), transport):
                party += transport + cargo
        return party

    def _more_hunters(self, intent: Intent, spare: Units) -> Units:
        """New hunters join the pack unless the build fixed its size."""
        kinds = [kind for kind, count in intent.units if count == 0]
        return spare.of(*(kinds if intent.units else self._outlook.doctrine.hunters))

    def _task(self, intent: Intent, party: Units) -> Task | None:
        """None while it is hopeless."""
        outlook, goal, at_px = self._outlook, intent.goal, intent.at_px
        world, assessment = outlook.world, outlook.assessment
        if goal is Goal.DROP:
            at_px = at_px or prey.drop_site(outlook, party)
            return (
                Task(Aim.DROP, at_px)
                if at_px and not is_hopeless_drop(world, at_px, party)
                else None
            )
        if goal is Goal.HUNT:
            is_needed = any(raid.flying.any() and raid.armed for raid in outlook.raids)
            at_px = at_px or prey.hunting_ground(outlook, party, None)
            return (
                Task(Aim.HUNT, at_px)
                if at_px and not is_needed and prey.may_hunt(outlook, party)
                else None
            )
        if goal is Goal.HARASS:
            at_px = at_px or prey.harassment_site(outlook, party)
            task = Task(Aim.HARASS, at_px, committed=bool(intent.at_px)) if at_px else None
        elif goal is Goal.CONTAIN:
            post = posts.containing_post(world, assessment.main) if assessment.main else None
            task = Task(Aim.CONTAIN, post.at_px, post=post) if post else None
        else:
            places = [at_px] if at_px else [b.center_px for b in known_bases(world, assessment)]
            from_px = middle_px(party)
            at_px = max(places, key=lambda at: assessment.odds_at(at, party, from_px), default=None)
            task = Task(Aim.RAZE, at_px) if at_px else None
        return task if task and prey.dares(outlook, party, task.goal_px) else None


def _name(intent: Intent) -> str:
    who = " and ".join(f"{count or 'every'} {kind.name.lower()}" for kind, count in intent.units)
    where = f" at {intent.at_px}" if intent.at_px else ""
    return f"{intent.goal.value}{where}{' with ' * bool(who)}{who}"
