"""The unit boss's part of a frame."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from bot.assessment.fights import enemies_near
from bot.bridge.gate import Gate
from bot.combat import Verdict
from bot.micro import pace
from bot.micro.aiming import Aimer
from bot.micro.battles import Battles
from bot.micro.claims import changed_claims
from bot.micro.drawing import SQUAD_LAYERS, draw_squad
from bot.micro.memory import Shared, SquadMemory, state_in
from bot.micro.senses import NO_ACTION, When
from bot.micro.squad import Action, Squad
from bot.micro.triggers import Triggered, name_of
from bot.orders import Mission
from bot.rules import Point
from bot.runtime.budget import Budget, Priority
from bot.runtime.compat import race_part
from bot.runtime.faults import Faults
from bot.runtime.settings import MicroSettings
from bot.runtime.trace import Claim, Layer
from bot.world import Holder, Stance, Units, World

_SQUAD_MS = 0.3
_MOST_PUT_OFF_FRAMES = 3
_MOST_SHORTLISTS = 2048
_IN_CONTACT = int(When.ENEMY_IN_SIGHT)


class _Listed(NamedTuple):
    """An action that suits a squad's types and order."""

    rank: int
    name: str
    run: Action
    when: int
    is_plain: bool
    """It declares no triggers, and so runs even when every unit is claimed."""


class UnitBoss:
    """Controls each squad by a list of actions, in which the first to command a unit claims it.

    `actions` defaults to the `ACTIONS` of our race.
    """

    def __init__(
        self,
        world: World,
        gate: Gate,
        budget: Budget,
        faults: Faults,
        settings: MicroSettings,
        seed: int,
        actions: Iterable[Action] | None = None,
    ) -> None:
        self._world, self._gate, self._faults, self._settings = world, gate, faults, settings
        self._budget = budget
        self._battles = Battles(world, budget, settings)
        self._aimer = Aimer(world, budget, settings.targeting, seed)
        actions = race_part(world.race, "micro") if actions is None else actions
        self._actions = [action for action in actions if name_of(action) not in settings.disabled]
        self._names = [name_of(action) for action in self._actions]
        self._is_declared = all(isinstance(action, Triggered) for action in self._actions)
        self._shortlists: dict[tuple[Any, ...], list[_Listed]] = {}
        self._missions: list[Mission] = []
        self._memories: dict[int, SquadMemory] = {}
        self._shared: dict[Any, Any] = {}
        self._stance: Stance | None = None
        self._sites: Sequence[tuple[int, Point]] = ()

    def update(
        self,
        missions: list[Mission],
        stance: Stance | None = None,
        building_sites: Sequence[tuple[int, Point]] = (),
    ) -> None:
        """Control the squads that are due. Units step off `building_sites`: types and centres."""
        if building_sites != self._sites:
            for memory in self._memories.values():
                memory.settled_on = None
        self._stance, self._sites = stance, building_sites
        if missions != self._missions:
            self._take_up(missions)
        for rank, (mission, memory) in enumerate(self._due(missions)):
            may_wait = rank > 0 and memory.put_off_frames < _MOST_PUT_OFF_FRAMES
            if may_wait and not self._budget.allows(_SQUAD_MS, Priority.LOW):
                memory.put_off_frames += 1
                continue
            memory.put_off_frames = 0
            try:
                self._carry_out(mission, memory)
            except Exception as error:
                self._faults.report("squad", error)
        if self._world.trace.layers & SQUAD_LAYERS:
            claims = state_in(self._shared, Shared).units
            for mission in missions:
                draw_squad(self._world, mission, self._memories[mission.squad], claims, self._names)
        self._battles.close_report()

    def squad(self, mission: Mission) -> Squad:
        """A mission's squad as the actions would get it on this frame, for trying one alone."""
        members = self._world.units(mission.unit_ids)
        memory = self._memories.setdefault(mission.squad, self._new_memory())
        return self._ready(mission, members, enemies_near(self._world, members), memory)

    def _new_memory(self) -> SquadMemory:
        settings = self._settings
        return SquadMemory(
            Verdict(engage_above=settings.engage_above, flee_below=settings.flee_below)
        )

    def _take_up(self, missions: list[Mission]) -> None:
        earlier, self._missions = self._missions, list(missions)
        self._memories = {
            m.squad: self._memories.get(m.squad) or self._new_memory() for m in missions
        }
        trace = self._world.trace
        if trace.to_record is not None and _outline(earlier) != _outline(missions):
            trace.redraw(Layer.SQUADS, Layer.FIGHTS)
        if trace.wants_claims:
            left = set().union(*(m.unit_ids for m in earlier))
            for unit in sorted(left.difference(*(m.unit_ids for m in missions))):
                state_in(self._shared, Shared).units["action"][unit] = NO_ACTION
                trace.claims.append(Claim(unit, "", -1))

    def _due(self, missions: list[Mission]) -> list[tuple[Mission, SquadMemory]]:
        """The squads to control on this frame, the largest first.

        They go on the same frames, since all but the first find the code in the CPU's cache.
        """
        due, frame = [], self._world.frame
        for mission in missions:
            memory = self._memories[mission.squad]
            period = memory.period_frames
            offset = mission.squad % 2 * pace.WARY_FRAMES if period >= pace.CALM_FRAMES else 0
            if memory.put_off_frames or (frame + offset) % period == 0:
                due.append((mission, memory))
        return sorted(due, key=lambda pair: -len(pair[0].unit_ids)) if len(due) > 1 else due

    def _carry_out(self, mission: Mission, memory: SquadMemory) -> None:
        world = self._world
        members = world.held(mission.unit_ids, Holder.TACTICS)
        if not members:
            return
        enemies = enemies_near(world, members)
        is_safe = not (enemies or world.nukes)
        is_calm = is_safe and not np.count_nonzero(members.moving)
        rest_frames = pace.SETTLED_FRAMES if is_calm else pace.LONE_FRAMES * is_safe
        lately = world.frame - memory.controlled_frame < rest_frames
        if lately and is_calm == memory.is_still and memory.settled_on == mission:
            return
        squad = self._ready(mission, members, enemies, memory)
        self._run_actions(squad)
        reaction_frames, is_declared = self._settings.reaction_frames, self._is_declared
        memory.period_frames = pace.frames_between_controls(squad, reaction_frames, is_declared)
        is_lone = is_safe and len(members) <= pace.LONE_UNITS
        settles = is_declared and (pace.can_settle(mission.order) if is_calm else is_lone)
        memory.settled_on, memory.is_still = mission if settles else None, is_calm
        memory.controlled_frame = world.frame
        if world.trace.wants_claims or world.trace.layers:
            self._record(squad)

    def _ready(self, mission: Mission, own: Units, enemies: Units, memory: SquadMemory) -> Squad:
        """The squad with its senses, its verdict and its targets."""
        squad = Squad(
            self._world, self._gate, mission.order, own, enemies, memory, self._shared,
            self._settings, self._stance, self._sites,
        )  # fmt: skip
        memory.in_contact = bool(squad.flags & _IN_CONTACT)
        self._battles.judge(squad)
        if memory.in_contact:
            self._aimer.aim(squad)
        return squad

    def _run_actions(self, squad: Squad) -> None:
        flags, any_free = squad.flags, True
        for rank, name, run, when, is_plain in self._shortlist(squad):
            if flags & when == when and (any_free or is_plain):
                squad.rank, squad.action = rank, name
                try:
                    run(squad)
                except Exception as error:  # the later actions still take the units
                    self._faults.report(name, error)
                any_free = 1 in squad.free.tobytes()

    def _shortlist(self, squad: Squad) -> list[_Listed]:
        key = squad.types, squad.enemy_types, type(squad.order)
        if (shortlist := self._shortlists.get(key)) is None:
            if len(self._shortlists) >= _MOST_SHORTLISTS:
                self._shortlists.clear()
            shortlist = self._shortlists[key] = []
            for rank, (name, action) in enumerate(zip(self._names, self._actions, strict=True)):
                if not isinstance(action, Triggered):
                    shortlist.append(_Listed(rank, name, action, 0, True))
                elif action.suits(*key):
                    shortlist.append(_Listed(rank, name, action.run, action.when, False))
        return shortlist

    def _record(self, squad: Squad) -> None:
        trace = self._world.trace
        changed = changed_claims(squad.units.rows, squad.senses, squad.unit_memories).tolist()
        if trace.wants_claims:
            trace.claims += [Claim(unit, self._names[rank], on) for unit, rank, on in changed]


def _outline(missions: list[Mission]) -> list[tuple[int, type]]:
    return [(mission.squad, type(mission.order)) for mission in missions]
