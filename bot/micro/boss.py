"""The unit boss's part of a frame."""

from typing import Any

from bot.bridge.gate import Gate
from bot.micro.actions import ACTIONS
from bot.micro.drawing import draw_squad
from bot.micro.engagement import Engagement, enemies_near
from bot.micro.squad import Squad, SquadMemory
from bot.orders import Mission
from bot.runtime.budget import Budget, Priority
from bot.runtime.faults import Faults
from bot.runtime.settings import MicroSettings
from bot.runtime.trace import Claim
from bot.world import Holder, World

CALM_FRAMES = 8
"""A squad with no enemy near is controlled this often."""
WARY_FRAMES = 3
"""And one that is well out of the enemy's reach, this often."""
_PRESSED_PX = 96
_SQUAD_MS = 1.0
_MOST_PUT_OFF_FRAMES = 3


class UnitBoss:
    def __init__(
        self,
        world: World,
        gate: Gate,
        budget: Budget,
        faults: Faults,
        settings: MicroSettings,
        seed: int,
    ) -> None:
        self._world, self._gate, self._faults, self._settings = world, gate, faults, settings
        self._budget = budget
        self._engagement = Engagement(world, budget, settings.targeting, seed)
        self._actions = [action for action in ACTIONS if action.__name__ not in settings.disabled]
        self._memories: dict[int, SquadMemory] = {}
        self._shared: dict[str, Any] = {}
        self._claims: dict[int, tuple[str, int]] = {}

    def update(self, missions: list[Mission]) -> None:
        self._memories = {m.squad: self._memories.get(m.squad) or SquadMemory() for m in missions}
        for rank, mission in enumerate(self._due(missions)):
            memory = self._memories[mission.squad]
            may_wait = rank > 0 and memory.put_off_frames < _MOST_PUT_OFF_FRAMES
            if may_wait and not self._budget.allows(_SQUAD_MS, Priority.LOW):
                memory.put_off_frames += 1
                continue
            memory.put_off_frames = 0
            with self._faults.contain("squad"):
                self._carry_out(mission, memory)
        if self._world.trace.layers:
            for mission in missions:
                draw_squad(self._world, mission, self._memories[mission.squad], self._claims)
        self._engagement.close_battle()

    def _due(self, missions: list[Mission]) -> list[Mission]:
        """The squads to control on this frame, the largest first."""

        def is_due(mission: Mission) -> bool:
            memory = self._memories[mission.squad]
            alert_frames = self._settings.reaction_frames if memory.pressed else WARY_FRAMES
            period = alert_frames if memory.in_contact else CALM_FRAMES
            return memory.put_off_frames > 0 or (self._world.frame + mission.squad) % period == 0

        return sorted(filter(is_due, missions), key=lambda mission: -len(mission.unit_ids))

    def _carry_out(self, mission: Mission, memory: SquadMemory) -> None:
        world = self._world
        members = world.ledger.held(world.units(mission.unit_ids), Holder.TACTICS)
        if not members:
            return
        enemies = enemies_near(world, members)
        squad = Squad(world, self._gate, mission.order, members, enemies, memory, self._shared)
        memory.in_contact = bool(enemies.visible.any())
        if enemies:
            self._engagement.judge(squad)
            self._engagement.aim(squad)
            memory.pressed = squad.margin_px.min() < _PRESSED_PX or bool(enemies.hidden.any())
        else:
            memory.fights = True
        for action in self._actions:
            squad.action = action.__name__
            try:
                action(squad)
            except Exception as error:  # the later actions still take the units
                self._faults.report(squad.action, error)
        self._record(squad.claims)

    def _record(self, claims: dict[int, tuple[str, int]]) -> None:
        trace = self._world.trace
        if trace.wants_claims:
            trace.claims += [Claim(u, *c) for u, c in claims.items() if self._claims.get(u) != c]
        self._claims.update(claims)
