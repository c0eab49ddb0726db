"""The searching boss: one decision every 48 frames, and the script for all the rest."""

import math
from collections.abc import Iterator

from bot.orders import AttackArea, Order
from bot.rules import Point
from bot.runtime.budget import Budget, Priority
from bot.runtime.trace import Layer
from bot.tactics.coordination import Coordinator
from bot.tactics.plans import Aim, Plan
from bot.tactics.scripted import ScriptedBoss
from bot.tactics.search.arsenal import Arsenal, Levels
from bot.tactics.search.choice import Chooser, Weighed
from bot.tactics.search.drawing import draw_search
from bot.tactics.search.encoding import encode
from bot.tactics.search.graph import Graph
from bot.tactics.search.hoard import Hoard
from bot.tactics.search.options import Options
from bot.tactics.search.position import Position
from bot.tactics.search.teams import split_into_teams
from bot.tactics.search.tree import Tree
from bot.tactics.squads import Role, Squad, Squads
from bot.tactics.ways import Ways
from bot.world import Opponent, Stance, World

DECISION_FRAMES = 48
_FIRST_FRAME = 5
"""A decision starts just after the squads have had orders, and ends just before they next do."""
_STEP_MS = 1.5
_PLAYOUT_MS = 0.02
_MOST_PLAYOUTS_A_FRAME = 3  # times the even share, to catch up after a busy frame
_SILENT_FRAMES = 10 * DECISION_FRAMES


class SearchingBoss:
    def __init__(
        self,
        world: World,
        opponent: Opponent,
        squads: Squads,
        script: ScriptedBoss,
        budget: Budget,
        playouts: int,
        seed: int,
    ) -> None:
        self._world, self._opponent, self._squads, self._script = world, opponent, squads, script
        self._budget, self._playouts, self._seed = budget, playouts, seed
        self._graph, self._ways = Graph(world.terrain), Ways(world)
        self._coordinator = Coordinator(world, squads, script, self._ways)
        self._chooser, self.hoard = Chooser(), Hoard(world, opponent)
        self._arsenals = [Arsenal(*levels) for levels in self._levels()]
        self._scripted_px: dict[int, Point] = {}
        self._decision: Iterator[None] = iter(())
        self._decided_frame = 0
        self._position: Position | None = None
        self.weighed: list[Weighed] = []
        """The alternatives of the last decision, the script first."""

    @property
    def plan(self) -> Plan | None:
        """The plan in force, or None while the script has its way."""
        return self._coordinator.plan

    def staff(self, stance: Stance) -> None:
        """Before the squads regroup. A plan lapses if forbidden, or if the search falls silent."""
        if plan := self.plan:
            attacks = any(task.aim in (Aim.RAZE, Aim.DROP) for task in plan.tasks)
            silent = self._world.frame - self._decided_frame > _SILENT_FRAMES
            if silent or stance.shelter or (attacks and not stance.may_attack):
                self.follow(None)
        self._coordinator.staff()
        self._scripted_px = {
            s.id: self._scripted_px.get(s.id, s.center_px) for s in self._squads.all
        }

    def order(self, squad: Squad) -> Order:
        script, is_detached = self._script, squad.role is Role.DETACHED
        scripted = script.hold(squad) if is_detached else script.order(squad)
        self._scripted_px[squad.id] = scripted.goal_px
        order = self._coordinator.order(squad, scripted)
        if squad.flies and not is_detached:
            return self._ways.fly(squad, order, script.post.at_px)
        is_joining = isinstance(order, AttackArea) and order.hurry and squad.role is Role.ARMY
        return self._ways.reinforce(squad, order) if is_joining else order

    def ponder(self, stance: Stance) -> None:
        """This frame's share of the decision."""
        if self._world.frame % DECISION_FRAMES == _FIRST_FRAME and self._graph.fits:
            self._decision = self._decide(stance)
        next(self._decision, None)
        if self._position and self.weighed and (picture := self._world.trace.picture(Layer.SEARCH)):
            draw_search(picture, self._position, self.weighed, self.plan)

    def _decide(self, stance: Stance) -> Iterator[None]:
        """Yields at the end of each frame's work."""
        world = self._world
        last_frame = world.frame + DECISION_FRAMES - 2
        self.hoard.update(waiting=bool(self.plan and self.plan.army and self.plan.army.waits))
        teams = split_into_teams(self._squads, self._scripted_px, self._script.post.at_px)
        if not teams:
            self.weighed = []
            return
        position = Position(world, self._opponent, self._graph, stance, teams)
        for _ in self._prepare(position):
            yield
            while not self._budget.allows(_STEP_MS, Priority.LOW):
                yield
        current = self.plan
        plans = Options(position, self._script).plans(current)
        if len(plans) == 1:
            self.weighed = []
            return
        yield
        encoded = encode(position, plans)
        tree = Tree(self._graph, position.sides, position.belief, encoded, self._playouts)
        yield
        most = math.ceil(_MOST_PLAYOUTS_A_FRAME * self._playouts / DECISION_FRAMES)
        while world.frame < last_frame:
            wanted = min(math.ceil(tree.playouts_left / (last_frame - world.frame)), most)
            tree.grow(self._budget.grant(wanted, _PLAYOUT_MS, Priority.LOW))
            yield
        self.weighed = [Weighed(*pair) for pair in zip(plans, tree.estimates(), strict=True)]
        self._position, self._decided_frame = position, world.frame
        if self.plan is None and current is not None:
            return  # it ended while this decision took it for granted
        chosen = self._chooser.choose(self.weighed, self.plan, world.army.value, world.frame)
        if chosen is not self.plan:
            self.follow(chosen)

    def _prepare(self, position: Position) -> Iterator[None]:
        yield
        for side, levels in enumerate(self._levels()):
            if not self._arsenals[side].is_for(*levels):
                self._arsenals[side] = Arsenal(*levels)
                yield
        yield from position.read(
            self._script, self._arsenals, self.hoard, self._seed + self._world.frame
        )
        yield

    def _levels(self) -> list[tuple[Levels, Levels]]:
        ours, theirs = self._world.upgrades, self._world.enemy_upgrades
        return [(ours, theirs), (theirs, ours)]

    def follow(self, plan: Plan | None) -> None:
        """Put one of the weighed plans in force, or the script."""
        gains = {w.plan.name: round(w.estimate.gain) for w in self.weighed}
        text = f"{plan.name}, for {gains[plan.name]:+}" if plan else "back to the script"
        self._world.trace.note("search", text, plan.tasks[0].goal_px if plan else None, gains=gains)
        self._coordinator.begin(plan)
