"""The plans that are worth weighing in a position. Goal and route are chosen together."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, zip_longest

from bot.assessment.landings import is_hopeless_drop
from bot.rules import TILE_PX, UnitType
from bot.tactics import parties, posts, prey
from bot.tactics.doctrine import Spell
from bot.tactics.plans import Aim, BattlePlan, Detachment, Task, marching_speed
from bot.tactics.search.detours import CLEARANCE_PX, Detours, tile_name
from bot.tactics.search.playout import RECALLED_VALUE
from bot.tactics.search.position import Group, Kind, Position
from bot.tactics.search.state import NONE
from bot.tactics.search.teams import Part
from bot.tactics.squads import Role
from bot.tactics.targets import known_bases
from bot.terrain import Base
from bot.world import Units
from bot.world.query import IS_SOLDIER

MOST_PLANS = 24
BY_THE_SCRIPT = BattlePlan("script")
_MOST_TARGETS, _MOST_ROUTED_TARGETS, _MOST_FLIGHTS = 5, 2, 3
_QUARRY_NAMES = ("their army", "their second group")
_AMBUSH_CAUTION = 0.25
_FIELD_VALUE = 1500
"""A smaller army does not stand about in the open."""
_WORTH_AN_AMBUSH = 0.2  # the chance that they come
_STAKE_WEIGHT, _LEAST_STAKE = 2.5, 0.25
_MOST_GUARDS = 3  # times the value of a raid
_CATCHABLE_PACE = 1.2  # times ours
_BATTLE_PX = 14 * TILE_PX
_BATTLE_SHARE = 0.3
_SHORTEST_RECALL_PX = 20 * TILE_PX
_QUARRY_SHARE = 0.1
_QUARRY_MEMORY_FRAMES = 72
_TANKS_TO_CATCH = 3
_UNSIEGED_BOLDNESS, _OPENER_BOLDNESS = 0.15, 0.2
"""For what the unit boss cannot foresee: tanks take time to siege, and bombs silence them."""
_REST_FRAMES = 720
_CLEAR_LEAD = 1.5


class Options:
    def __init__(self, position: Position) -> None:
        self._position, self._outlook, self._world = position, position.outlook, position.world
        self._parts = {team.part: team.units for team in reversed(position.teams)}
        self._squad, self._ways = position.teams[0].squad, Detours(position)
        self._sortie = position.outlook.settings.sortie_caution
        self._has_army = self._squad.role is Role.ARMY
        self._in_battle = self._is_in_battle()
        self._targets = self._known_targets() if self._outlook.may_attack else []
        self._wing = self._parts.get(Part.WING)
        if self._wing and Part.SECOND_WING in self._parts:
            self._wing += self._parts[Part.SECOND_WING]

    def plans(self, current: BattlePlan | None) -> list[BattlePlan]:
        """The script first, and the plan in force second. Then each kind's best, in turns."""
        kinds = [self._holds(), self._fights()]
        if not self._in_battle:  # an army that turns away from one is cut down
            kinds += [self._waits(), self._attacks(), self._breaches(), self._raids()]
            kinds += [self._drops(), self._recalls(), self._air_strikes()]
        plans = [BY_THE_SCRIPT, *([current] if current else [])]
        if self._has_army and not self._outlook.stance.shelter:
            plans += filter(self._is_new, filter(None, chain.from_iterable(zip_longest(*kinds))))
        return plans[:MOST_PLANS]

    def _is_new(self, plan: BattlePlan) -> bool:
        coordinator = self._position.coordinator
        rested_frames = self._world.frame - coordinator.ended_frames.get(plan.name, -_REST_FRAMES)
        is_resting = plan.stands_alone and rested_frames < _REST_FRAMES
        return not (is_resting or plan.name in coordinator.operations)

    def _may_wait(self) -> bool:
        """Not when a maxed army has a full bank, nor against the build's own word."""
        outlook = self._outlook
        return not (outlook.raids or outlook.intent or outlook.assessment.reserve == 1)

    def _holds(self) -> Iterator[BattlePlan]:
        outlook, hold = self._outlook, Task(Aim.HOLD, self._outlook.post.at_px)
        if outlook.attacking and self._may_wait():
            is_out = not self._position.is_on_our_half(self._squad.center_px)
            caution = self._sortie if is_out and outlook.assessment.odds > 1 else 1
            if min(outlook.odds, outlook.assessment.odds) > _CLEAR_LEAD:
                caution = self._sortie**3  # waiting lets such a lead melt away
            yield BattlePlan("stay home", hold, caution=caution, reason="the attack would not pay")
            if self._wing and not self._in_battle:
                parts = (Detachment.of(self._wing, hold),)
                yield BattlePlan("leave a guard", None, parts, caution=self._sortie)

    def _waits(self) -> Iterator[BattlePlan]:
        position, outlook, main = self._position, self._outlook, self._outlook.assessment.main
        if not (main and outlook.may_attack) or outlook.raids or self._squad.value < _FIELD_VALUE:
            return
        at_home = position.is_on_our_half(self._squad.center_px)
        expected = position.belief["marching_chance"] > _WORTH_AN_AMBUSH
        if at_home and expected and self._may_wait() and (post := outlook.field_post()):
            task = Task(Aim.AMBUSH, post.at_px, post=post)
            reason = "lying in wait for an army that may be coming"
            yield BattlePlan("lie in wait", task, caution=_AMBUSH_CAUTION, reason=reason)
        is_fortress = any(group.kind is not Kind.ARMY for group in position.groups)
        is_idle = not (outlook.attacking or outlook.intent)
        if is_fortress and is_idle and (post := posts.containing_post(self._world, main)):
            task = Task(Aim.CONTAIN, post.at_px, post=post)
            yield BattlePlan("starve them", task, reason="starving a fortress")

    def _fights(self) -> Iterator[BattlePlan]:
        graph = self._position.graph
        squads = {t.squad.id for t in self._position.teams if t.squad.role is Role.ARMY}
        for group, name in zip(self._quarries(), _QUARRY_NAMES, strict=False):
            task, is_raiding = _against(group, Aim.FIGHT), self._is_raiding(group)
            caution = 1 if is_raiding else self._sortie
            most_value = _MOST_GUARDS * group.units.value if is_raiding else math.inf
            if _is_unsieged(group) and self._squad.value <= most_value:
                caught = replace(task, boldness=_UNSIEGED_BOLDNESS)
                yield BattlePlan(f"catch {name} unsieged", caught)
            elif self._squad.value <= most_value:
                yield BattlePlan(f"fight {name}", task, caution=caution)
            if self._squad.value <= most_value and len(squads) > 1:
                yield BattlePlan(f"close in together on {name}", task, (), True, caution)
            if self._wing and not self._in_battle:
                if is_raiding and self._wing.value <= most_value:
                    parts = (Detachment.of(self._wing, task),)
                    yield BattlePlan(
                        f"send a wing against {name}", None, parts, False, self._sortie
                    )
                via = graph.flank(self._ways.start, group.center_px, CLEARANCE_PX)
                if via != NONE:
                    parts = (Detachment.of(self._wing, replace(task, via_px=graph.points_px[via])),)
                    yield BattlePlan(f"hold and flank {name}", task, parts, True, self._sortie)

    def _attacks(self) -> Iterator[BattlePlan]:
        outlook, ways = self._outlook, self._ways
        is_pressed = bool(outlook.raids or self._position.theirs["attacking"])
        caution = self._sortie ** (2 if is_pressed else not outlook.attacking)
        for rank, base in enumerate(self._targets[:_MOST_TARGETS]):
            at_px = base.center_px
            name = f"{'trade for' if outlook.raids else 'attack'} {tile_name(at_px)}"
            task = Task(Aim.RAZE, at_px)
            is_scripted = outlook.attacking and outlook.target_px == at_px and not outlook.raids
            if (self._squad.flies or ways.has_a_way(at_px)) and not (
                is_scripted or ways.is_barred(at_px)
            ):
                yield BattlePlan(name, task, caution=caution)
            if rank < _MOST_ROUTED_TARGETS and not self._squad.flies:
                for way, routed in ways.other_ways(task):
                    yield BattlePlan(f"{name} {way}", routed, caution=caution)

    def _breaches(self) -> Iterator[BattlePlan]:
        """Go into a dug-in line with its back row bombed or frozen."""
        doctrine = self._outlook.doctrine
        lines = [g for g in self._position.groups if g.kind is Kind.DUG_IN]
        line = min(lines, key=lambda g: math.dist(g.center_px, self._squad.center_px), default=None)
        if not (line and self._ways.has_a_way(line.center_px)):
            return
        if not (self._outlook.may_attack or self._is_raiding(line)):
            return
        openers = {}
        if (cargo := self._parts.get(Part.CARGO)) and cargo.on_ground.are(*doctrine.bombs).all():
            openers["bomb"] = Detachment.of(cargo, _against(line, Aim.BOMB))
        if caster := self._caster(doctrine.disable):
            openers["freeze"] = Detachment.of(caster, _against(line, Aim.DISABLE))
        if openers:
            name = f"{' and '.join(openers)} their line"
            task = replace(_against(line, Aim.FIGHT), boldness=_OPENER_BOLDNESS * len(openers))
            yield BattlePlan(name, task, tuple(openers.values()), True)

    def _raids(self) -> Iterator[BattlePlan]:
        """Part of the army takes the bases that their army is away from."""
        outlook, world = self._outlook, self._world
        places = [
            base.center_px
            for base in self._targets
            if self._is_outlying(base) and self._ways.has_a_way(base.center_px)
            if not (outlook.attacking and outlook.target_px == base.center_px)
        ][:_MOST_FLIGHTS]
        wings = [self._parts[part] for part in (Part.WING, Part.SECOND_WING) if part in self._parts]
        if len(wings) == 2 and len(places) > 1:
            pairs = zip(wings, places, strict=False)
            parts = tuple(Detachment.of(wing, Task(Aim.RAZE, at_px)) for wing, at_px in pairs)
            name = f"strike {tile_name(places[0])} and {tile_name(places[1])}"
            yield BattlePlan(name, None, parts, False, self._sortie, "striking on two fronts")
        party = self._parts.get(Part.PARTY)
        if party and self._targets and (line_px := prey.harassment_site(outlook, party)):
            yield self._send("harass their workers", party, Task(Aim.HARASS, line_px))
        for at_px in places if wings else ():
            is_new = not world.enemy_buildings.near(at_px, 2 * TILE_PX).finished
            name, wing = ("deny", wings[0]) if is_new else ("raid", sum(wings[1:], wings[0]))
            yield self._send(f"{name} {tile_name(at_px)}", wing, Task(Aim.RAZE, at_px))

    def _drops(self) -> Iterator[BattlePlan]:
        cargo, world = self._parts.get(Part.CARGO), self._world
        for base in self._flight_targets() if cargo else ():
            assert cargo
            task, place = Task(Aim.DROP, world.mineral_line_px(base)), tile_name(base.center_px)
            if is_hopeless_drop(world, task.goal_px, cargo, after_feint=True):
                continue
            if not is_hopeless_drop(world, task.goal_px, cargo):
                yield self._send(f"drop on {place}", cargo, task)
            if Part.BODY in self._parts and self._targets[0] is not base:
                feint, parts = (
                    Task(Aim.RAZE, self._targets[0].center_px),
                    (Detachment.of(cargo, task),),
                )
                caution = 1 if self._outlook.attacking else self._sortie
                yield BattlePlan(f"feint, and drop on {place}", feint, parts, True, caution)

    def _recalls(self) -> Iterator[BattlePlan]:
        caster = self._caster(self._outlook.doctrine.recall)
        if not caster or self._squad.units.on_ground.value < _FIELD_VALUE or self._outlook.raids:
            return
        for base in self._flight_targets():
            line_px, name = self._world.mineral_line_px(base), tile_name(base.center_px)
            if math.dist(line_px, self._squad.center_px) > _SHORTEST_RECALL_PX:
                pack = Task(Aim.PACK, self._squad.center_px)
                parts = (Detachment.of(caster, Task(Aim.RECALL, line_px)),)
                yield BattlePlan(
                    f"recall to {name}", pack, parts, caution=self._stake(RECALLED_VALUE)
                )

    def _air_strikes(self) -> Iterator[BattlePlan]:
        if (fleet := self._parts.get(Part.FLEET)) and not self._squad.flies:
            for base in self._flight_targets():
                name = f"strike {tile_name(base.center_px)} by air"
                yield self._send(name, fleet, Task(Aim.RAZE, base.center_px))

    def _send(self, name: str, group: Units, task: Task) -> BattlePlan:
        """A plan for one detachment."""
        caution = self._stake(group.value) * (self._sortie if task.aim is Aim.RAZE else 1)
        return BattlePlan(name, None, (Detachment.of(group, task),), caution=caution)

    def _stake(self, value: float) -> float:
        """A plan must gain the less, the less of the army it risks."""
        return min(max(_STAKE_WEIGHT * value / max(self._world.army.value, 1), _LEAST_STAKE), 1)

    def _caster(self, spell: Spell | None) -> Units | None:
        caster = self._parts.get(Part.CASTER)
        return parties.caster(caster, self._world, spell) if caster else None

    def _known_targets(self) -> list[Base]:
        """The nearest first."""
        position, from_px = self._position, self._position.graph.walk_px[self._ways.start]
        sites_px = position.sites_px(position.theirs)
        bases = [
            b for b in known_bases(self._world, position.assessment) if b.center_px in sites_px
        ]
        return sorted(bases, key=lambda base: from_px[base.index])

    def _flight_targets(self) -> list[Base]:
        """Their main, and then the bases with the least to defend them."""
        guards, main = self._world.enemies.armed, self._outlook.assessment.main
        return sorted(
            self._targets, key=lambda b: (b is not main, guards.near(b.center_px, _BATTLE_PX).value)
        )[:_MOST_FLIGHTS]

    def _quarries(self) -> list[Group]:
        since = self._world.frame - _QUARRY_MEMORY_FRAMES
        return [
            group
            for group in self._position.groups
            if group.kind is not Kind.TOWERS
            and group.units.value > _QUARRY_SHARE * self._squad.value
            if group.units.on_ground.seen_since(since) and self._ways.has_a_way(group.center_px)
            if self._is_raiding(group) or (self._outlook.may_attack and self._can_catch(group))
        ]

    def _is_raiding(self, group: Group) -> bool:
        return any(raid.near(group.center_px, CLEARANCE_PX) for raid in self._outlook.raids)

    def _can_catch(self, group: Group) -> bool:
        """Tanks keep their escort to their own pace."""
        pace = marching_speed(group.units.of(UnitType.SIEGE_TANK) or group.units)
        return group.kind is Kind.DUG_IN or pace < _CATCHABLE_PACE * marching_speed(
            self._squad.units
        )

    def _is_outlying(self, base: Base) -> bool:
        main = self._outlook.assessment.main
        return main is None or base not in (main, self._world.terrain.natural_of(main))

    def _is_in_battle(self) -> bool:
        near = self._world.enemies.that(IS_SOLDIER).near(self._squad.center_px, _BATTLE_PX)
        return near.where(near.speed > 0).value > _BATTLE_SHARE * self._squad.value


def _against(group: Group, aim: Aim) -> Task:
    return Task(aim, group.center_px, quarry_ids=tuple(group.units.id.tolist()))


def _is_unsieged(group: Group) -> bool:
    moving, sieged = (len(group.units.of(k)) for k in (UnitType.SIEGE_TANK, UnitType.SIEGED_TANK))
    return moving >= max(_TANKS_TO_CATCH, 2 * sieged)
