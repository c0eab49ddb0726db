"""Whether to fight or flee: one prediction for each battle, which all the squads in it share."""

import copy
import math
from dataclasses import dataclass

import numpy as np

from bot.assessment import fights
from bot.assessment.allowances import allowance
from bot.combat import Outcome, Verdict
from bot.micro.aiming import is_behind_its_line
from bot.micro.senses import When
from bot.micro.squad import Squad
from bot.micro.traits import IS_SLOW
from bot.orders import AttackArea, DefendArea, Drop, HoldLine, Retreat, Scout
from bot.rules import TILE_PX, units
from bot.runtime.budget import Budget, Priority
from bot.runtime.settings import MicroSettings
from bot.world import Units, World

PREDICT_EVERY_FRAMES = 12
"""For a small battle that could go either way. Larger and clearer ones change more slowly."""
_LONGEST_UNPREDICTED_FRAMES = 36
_UNITS_A_FRAME = 8
_CLEAR_SCORE = 0.4
_NEWCOMERS = 1.3  # times the enemies that were near at the last prediction
_SAME_BATTLE = 0.8  # of a squad, and of the enemies that it meets
_SIMULATION_MS_A_UNIT = 0.02
_MOST_TOWERS = 4
_CAUGHT_PX = 5 * TILE_PX
_AT_POST_PX = 14 * TILE_PX
_NATURAL_PX = 16 * TILE_PX
_USUAL_RANGE_PX = 6 * TILE_PX
"""What outranges this attacks a base, and keeps its defenders, the further off."""
_CORNERED_PX, _CORNERED_BOLDNESS = 7 * TILE_PX, 2.0
_REPORT_OVER_FRAMES = 120
_REPORTED_VALUE = 200
_ARMED = int(When.ENEMY_ARMED)


@dataclass
class _Battle:
    """A prediction, and what the squad that asked for it made of it."""

    frame: int
    until_frame: int
    our_ids: set[int]
    their_ids: set[int]
    theirs: Units
    outcome: Outcome
    advancing: bool
    """Whether it allows for the enemies that we have lost sight of."""
    committed: float
    """The share of our side that is already firing."""
    allowance: float
    verdict: Verdict | None = None
    boldness: float = 0.0

    def holds(self, ours: Units, front: Units) -> bool:
        return all(
            len(ids.intersection(group.id.tolist())) >= _SAME_BATTLE * len(group)
            for ids, group in ((self.our_ids, ours), (self.their_ids, front))
        )


@dataclass
class _Report:
    id: int
    last_frame: int
    lost: int
    killed: int


class Battles:
    def __init__(self, world: World, budget: Budget, settings: MicroSettings) -> None:
        self._world, self._budget, self._settings = world, budget, settings
        self._battles: list[_Battle] = []
        self._report: _Report | None = None

    def judge(self, squad: Squad) -> None:
        """Bring the squad's verdict up to date, if that is due."""
        frame, memory = self._world.frame, squad.memory
        armed = squad.flags & _ARMED
        if not armed or isinstance(squad.order, Retreat | Scout):
            memory.fights, memory.next_prediction = not armed, 0
            return
        near = len(squad.enemies)
        if frame < memory.next_prediction and near <= _NEWCOMERS * memory.enemies_predicted + 1:
            return
        battle = self._battle_of(squad)
        if battle is None:
            return
        memory.next_prediction, memory.enemies_predicted = battle.until_frame, near
        boldness = self._boldness(squad, battle)
        if battle.verdict is None:
            memory.verdict.update(frame, battle.outcome, boldness)
            battle.verdict, battle.boldness = copy.copy(memory.verdict), boldness
            self._settle_period(battle, boldness)
            memory.next_prediction = battle.until_frame
        else:
            memory.verdict = _joined(battle.verdict, battle.boldness, boldness)
        memory.fights, memory.outcome = memory.verdict.fight, battle.outcome
        self._open_report(squad, battle.outcome)

    def close_report(self) -> None:
        """Note what a battle cost, once it is over."""
        world, report = self._world, self._report
        if report and world.frame - report.last_frame > _REPORT_OVER_FRAMES:
            lost, killed = world.lost_value - report.lost, world.killed_value - report.killed
            text = f"lost {lost}, killed {killed}"
            world.trace.note("battle_end", text, battle=report.id, lost=lost, killed=killed)
            self._report = None

    def _battle_of(self, squad: Squad) -> _Battle | None:
        """The prediction that stands for the squad's battle, or a new one if there is time."""
        world, order = self._world, squad.order
        front = fights.combatants(squad.enemies)
        self._battles = [battle for battle in self._battles if world.frame < battle.until_frame]
        advancing = not order.hurry if isinstance(order, AttackArea) else _is_in_the_field(squad)
        for battle in reversed(self._battles):
            if battle.advancing >= advancing and battle.holds(squad.units, front):
                return battle
        theirs = fights.their_side(world, front, squad.center_px if advancing else None)
        ours = fights.our_side(world, squad.units, front)
        count = len(ours) + len(theirs)
        if not self._budget.allows(_SIMULATION_MS_A_UNIT * count, Priority.HIGH):
            return None
        battle = _Battle(
            world.frame,
            world.frame + PREDICT_EVERY_FRAMES + count // _UNITS_A_FRAME,
            {*ours.id.tolist(), *squad.units.id.tolist()},
            set(theirs.id.tolist()),
            theirs,
            fights.predict(world, ours, theirs, squad.center_px),
            advancing,
            np.count_nonzero(ours.cooldown) / max(len(ours), 1),
            allowance(world, ours, theirs) if advancing else 0.0,
        )
        self._battles.append(battle)
        return battle

    def _settle_period(self, battle: _Battle, boldness: float) -> None:
        assert battle.verdict is not None
        lead = (battle.verdict.score + boldness) * (1 if battle.verdict.fight else -1)
        frames = (battle.until_frame - battle.frame) * (2 if lead > _CLEAR_SCORE else 1)
        battle.until_frame = battle.frame + min(frames, _LONGEST_UNPREDICTED_FRAMES)

    def _boldness(self, squad: Squad, battle: _Battle) -> float:
        world, order, settings, theirs = self._world, squad.order, self._settings, battle.theirs
        cornered = math.dist(squad.center_px, world.home.center_px) < _CORNERED_PX
        if world.home.main and cornered and not theirs.hidden.all():
            return _CORNERED_BOLDNESS
        if isinstance(order, Drop) and order.committed:
            return _CORNERED_BOLDNESS
        # Breaking off costs the more, the more of us are already firing.
        boldness = (
            settings.committed_boldness * battle.committed + battle.allowance - settings.caution
        )
        boldness += settings.stranded_boldness * _stranded_share(squad)
        if isinstance(order, AttackArea):
            # Towers will still be there when we are stronger.
            towers = len(theirs.that(units.IS_BUILDING))
            return boldness + order.boldness - settings.tower_caution * min(towers, _MOST_TOWERS)
        if _guards_the_natural(squad):
            return boldness + settings.natural_boldness
        siege_px = max(float(theirs.ground_range.max(initial=0)) - _USUAL_RANGE_PX, 0)
        at_post = math.dist(squad.center_px, order.goal_px) < _AT_POST_PX + 2 * siege_px
        if not (isinstance(order, DefendArea) and at_post):
            return boldness
        ramp = world.home.ramp  # there is no better place to fight behind it
        if isinstance(order, HoldLine) and ramp and order.ends_px == ramp.ends_px:
            return settings.last_line_boldness if is_behind_its_line(squad) else boldness
        depots = world.depots.finished.near(squad.center_px, 16 * TILE_PX + siege_px)
        raided = theirs.near_any(depots, 8 * TILE_PX + siege_px)
        return boldness + (settings.workers_boldness if raided else settings.defending_boldness)

    def _open_report(self, squad: Squad, outcome: Outcome) -> None:
        world = self._world
        if min(outcome.start) < _REPORTED_VALUE:
            return
        if not squad.units.hurt_since(world.frame - _LONGEST_UNPREDICTED_FRAMES):
            return
        if self._report is None:
            self._report = _Report(world.frame, world.frame, world.lost_value, world.killed_value)
            (ours, theirs), (left, their_left) = (map(round, pair) for pair in outcome[:2])
            world.trace.note(
                "battle", f"{'fight' if squad.fights else 'flee'}: {ours} against {theirs}",
                squad.center_px, battle=world.frame, ours=ours, theirs=theirs,
                predicted_ours=left, predicted_theirs=their_left,
            )  # fmt: skip
        self._report.last_frame = world.frame


def _guards_the_natural(squad: Squad) -> bool:
    """To flee from there is to give it up: the army could only come back in single file."""
    world, order, natural = squad.world, squad.order, squad.world.home.natural
    if not (natural and isinstance(order, DefendArea)):
        return False
    at_px = natural.center_px
    is_there = max(math.dist(at, at_px) for at in (squad.center_px, order.goal_px)) < _NATURAL_PX
    return is_there and bool(world.depots.finished.near(at_px, _CAUGHT_PX))


def _is_in_the_field(squad: Squad) -> bool:
    """A post there can be given up, and what skirmishes with it may be bait."""
    is_posted = isinstance(squad.order, DefendArea)
    return is_posted and not squad.world.buildings.near(squad.center_px, _AT_POST_PX)


def _stranded_share(squad: Squad) -> float:
    """Of a squad's value, the slow units that a flight would leave to the enemy."""
    own = squad.units
    if not np.count_nonzero(caught := IS_SLOW.take(own.type) & (squad.margin_px < _CAUGHT_PX)):
        return 0.0
    caught &= (squad.their_threats.speed > own.speed) & (own.transport < 0)
    return own.where(caught).value / own.value


def _joined(verdict: Verdict, its_boldness: float, boldness: float) -> Verdict:
    """A squad does as the rest of its battle does, unless its own order says clearly otherwise."""
    joined, score = copy.copy(verdict), verdict.score + boldness
    if boldness > its_boldness and score > verdict.engage_above:
        joined.fight = True
    elif boldness < its_boldness - _CLEAR_SCORE and score < verdict.flee_below:
        joined.fight = False
    return joined
