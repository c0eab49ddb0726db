"""The searching boss: one decision every 48 frames, and the script for all the rest."""

import math
from collections.abc import Iterator
from typing import Any

from bot.assessment import Assessment
from bot.orders import Order
from bot.runtime.budget import Budget, Priority
from bot.runtime.trace import Layer
from bot.tactics.coordination import Coordinator
from bot.tactics.plans import Aim, BattlePlan
from bot.tactics.scripted import ScriptedBoss
from bot.tactics.search.belief import PATIENCE_FRAMES
from bot.tactics.search.choice import Chooser, Weighed
from bot.tactics.search.drawing import draw_search
from bot.tactics.search.encoding import encode
from bot.tactics.search.graph import Graph
from bot.tactics.search.options import Options
from bot.tactics.search.position import Position
from bot.tactics.search.teams import split_into_teams
from bot.tactics.search.tree import Tree
from bot.tactics.squads import Squad, Squads
from bot.world import Stance, World

DECISION_FRAMES = 48
_FIRST_FRAME = 4
"""A decision starts just after the squads have had orders, and ends just before they next do."""
_STEP_MS = 1.5
_PLAYOUT_MS = 0.02
_MOST_PLAYOUTS_A_FRAME = 3  # times the even share, to catch up after a busy frame
_SILENT_FRAMES = 10 * DECISION_FRAMES
_ATTACKS = frozenset({Aim.RAZE, Aim.DROP, Aim.RECALL, Aim.CONTAIN})


class SearchingBoss:
    """Weighs plans against the script by playing them out, and has the coordinator follow one."""

    def __init__(
        self,
        world: World,
        opponent: Assessment,
        squads: Squads,
        script: ScriptedBoss,
        budget: Budget,
        playouts: int,
        seed: int,
        coordinator: Coordinator | None = None,
    ) -> None:
        self._world, self._assessment, self._squads, self._script = world, opponent, squads, script
        self._budget, self._playouts, self._seed = budget, playouts, seed
        self._coordinator = coordinator or Coordinator(script.outlook)
        self._outlook, self._graph = self._coordinator.outlook, Graph(world.terrain)
        self._chooser = Chooser(self._outlook.settings.plan_margin)
        self._decision: Iterator[None] = iter(())
        self._plan_name = ""
        self._decided_frame = self._begun_frame = 0
        self._may_rest = False
        self._position: Position | None = None
        self.waited_frames = 0
        """How long the army has lately been kept back for an enemy that has not come."""
        self.weighed: list[Weighed] = []
        """The alternatives of the last decision, the script first."""

    def __getstate__(self) -> dict[str, Any]:
        """A decision under way cannot be saved. `is_deciding` says when there is one."""
        return vars(self) | {"_decision": iter(())}

    @property
    def is_deciding(self) -> bool:
        """Whether a decision has been begun and not finished."""
        return getattr(self._decision, "gi_frame", None) is not None

    @property
    def plan(self) -> BattlePlan | None:
        """The plan in force, or None while the script has the army. Detachments may be out."""
        operation = self._coordinator.operations.get(self._plan_name)
        return operation.plan if operation else None

    def staff(self, stance: Stance) -> None:
        """Before the squads regroup. A plan lapses if forbidden, or if the search falls silent."""
        if plan := self.plan:
            attacks = any(task.aim in _ATTACKS for task in plan.tasks)
            silent = self._world.frame - self._decided_frame > _SILENT_FRAMES
            waits = plan.army is not None and plan.army.aim in (Aim.HOLD, Aim.AMBUSH)
            overruled = waits and (
                self._assessment.reserve == 1 or self._outlook.intent is not None
            )
            if plan.army and plan.army.aim is Aim.AMBUSH:
                overruled |= self.waited_frames > PATIENCE_FRAMES
            if silent or overruled or stance.shelter or (attacks and not self._outlook.may_attack):
                self.follow(None)
        self._coordinator.staff()

    def order(self, squad: Squad) -> Order:
        """A squad's part in a plan, or else the script's order."""
        return self._coordinator.order(squad) or self._script.order(squad)

    def think(self, stance: Stance) -> None:
        """This frame's share of the decision. After one with nothing in it, the next is skipped."""
        if self._world.frame % DECISION_FRAMES == _FIRST_FRAME and self._graph.fits:
            rests, self._may_rest = self._may_rest and not self._outlook.raids, False
            self._decision = iter(()) if rests or stance.shelter else self._decide()
        next(self._decision, None)
        if self._position and self.weighed and (picture := self._world.trace.picture(Layer.SEARCH)):
            draw_search(picture, self._position, self.weighed, self.plan)

    ponder = think

    def follow(self, plan: BattlePlan | None) -> None:
        """Put a plan in force, or the script. One that stands alone runs beside the other."""
        gains = {w.plan.name: round(w.estimate.gain) for w in self.weighed}
        text = f"{plan.name}, for {gains.get(plan.name, 0):+}" if plan else "back to the script"
        self._world.trace.note("search", text, plan.tasks[0].goal_px if plan else None, gains=gains)
        self._world.trace.redraw(Layer.SEARCH)
        if not (plan and plan.stands_alone):
            self._coordinator.end(self._plan_name)
            self._plan_name = plan.name if plan else ""
        if plan:
            self._coordinator.begin(plan)

    def _decide(self) -> Iterator[None]:
        """Yields at the end of each frame's work."""
        world = self._world
        last_frame = world.frame + DECISION_FRAMES - 2
        self._count_waiting()
        teams = split_into_teams(self._coordinator)
        if not (teams and (self._outlook.may_attack or self._outlook.raids or self.plan)):
            self.weighed = []
            return
        position = Position(self._coordinator, self._graph, teams)
        yield
        for _ in position.read(self.waited_frames, self._seed + world.frame):
            yield
            while not self._budget.allows(_STEP_MS, Priority.LOW):
                yield
        yield
        current = self.plan
        plans = Options(position).plans(current)
        if len(plans) == 1:
            self.weighed, self._may_rest = [], True
            return
        yield
        tree = Tree(
            self._graph, position.sides, position.belief, encode(position, plans), self._playouts
        )
        yield
        most = math.ceil(_MOST_PLAYOUTS_A_FRAME * self._playouts / DECISION_FRAMES)
        while world.frame < last_frame:
            wanted = min(math.ceil(tree.playouts_left / (last_frame - world.frame)), most)
            tree.grow(self._budget.grant(wanted, _PLAYOUT_MS, Priority.LOW))
            yield
        self.weighed = [Weighed(*pair) for pair in zip(plans, tree.estimates(), strict=True)]
        self._position, self._decided_frame = position, world.frame
        if current is None or self.plan:  # or it ended while this decision took it for granted
            self._choose()

    def _choose(self) -> None:
        world, chooser, current = self._world, self._chooser, self.plan
        chosen = chooser.choose(self.weighed, current, world.army.value, world.frame)
        if chosen is not current:
            self.follow(chosen)
        elif (current is None or current.tasks[0].waits) and (extra := chooser.extra(self.weighed)):
            self.follow(extra)
        else:
            others = [one for one in self.weighed if not current or one.plan.name != current.name]
            is_calm = current is None or current.tasks[0].waits
            self._may_rest = is_calm and not chooser.is_tempted(others)

    def _count_waiting(self) -> None:
        frames, self._begun_frame = self._world.frame - self._begun_frame, self._world.frame
        waits = self.plan and self.plan.army and self.plan.army.waits
        self.waited_frames = max(self.waited_frames + (frames if waits else -frames // 4), 0)
