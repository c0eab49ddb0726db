"""Runs a strategy: its opening first, and then the plans of open play, ranked by posture."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from bot.assessment import Assessment
from bot.assessment.signs import EARLY_FRAMES
from bot.economy import Economy, Wish
from bot.economy.production import PASS_FRAMES
from bot.rules import Race, UnitType, units
from bot.runtime.compat import race_part
from bot.runtime.documents import fold
from bot.runtime.learning_files import History
from bot.runtime.settings import Settings
from bot.runtime.trace import Layer
from bot.strategy.army_choice import ArmyChoice
from bot.strategy.build import Build
from bot.strategy.catalog import RUSH_SIGNS, Catalog
from bot.strategy.learning import choose_opening, feared_signs, habits, of_matchup
from bot.strategy.plans.army import stay_unmerged
from bot.strategy.plans.income import workers_wanted
from bot.strategy.playbook import Plan, Playbook
from bot.strategy.progress import State
from bot.strategy.situation import Posture, Situation
from bot.strategy.steps import Cue, Strategy
from bot.world import Stance, World
from bot.world.stance import Goal, Need

_REVIEW_FRAMES = 24
"""How often the situation is made anew. It is also the longest wait between two passes."""
_PASS_PHASE = PASS_FRAMES - 1
"""The unit boss is busiest on the frame after."""
_UNHURRIED_FRAMES = 72
_TRIAL_FRAMES = 120
_TRIAL_SUPPLY = 24
_RUSH_GAS = (150, 50)
"""Under a rush, gas is left from the first amount until it is down to the second."""
_OBSOLETE_WORTH = 0.5
_STALLED_FRAMES = 1500
"""A build that the enemy has kept from its next step this long is joined by open play."""


class Strategist:
    """Chooses an opening, hands the economy its wishes, and gives tactics its `stance`.

    Without a `playbook` it takes that of our race.
    """

    def __init__(
        self,
        world: World,
        opponent: Assessment,
        economy: Economy,
        catalog: Catalog,
        settings: Settings,
        history: History,
        playbook: Playbook | None = None,
    ) -> None:
        self._world, self._opponent, self._economy = world, opponent, economy
        self._catalog, self._settings = catalog, settings
        self._playbook: Playbook = playbook or race_part(world.race, "strategy")
        history = of_matchup(history, world.race, world.game.enemy.race)
        self._feared = habits(history) | feared_signs(history)
        if fold(settings.strategy.opening) == "auto":
            self.opening = choose_opening(catalog.openings_against(opponent.race), history)
        else:
            self.opening = catalog.named(settings.strategy.opening)
        self.stance = Stance()
        self.build = Build(world, economy)
        self.choice = ArmyChoice(world, opponent, self._playbook, settings.strategy)
        self._posture = Posture.LEVEL
        self._may_attack = False
        self._followed: list[str] = []
        self._now: Situation | None = None
        self._reviewed_frame = self._passed_frame = self._signs = 0
        self._standing_wishes: dict[Plan, tuple[int, list[Wish]]] = {}
        self._follow(self.opening)

    def update(self, needs: Iterable[Need] = ()) -> None:
        """Call on every frame. `needs` are those of the tactics boss."""
        world = self._world
        if world.frame % _TRIAL_FRAMES == 6 and world.supply >= _TRIAL_SUPPLY:
            self.choice.update(self._strategy.army)
        if world.frame % PASS_FRAMES == _PASS_PHASE or world.frame == 0:
            self.build.advance()
            now = self._now
            if now is None or _period(world.frame) != _period(self._reviewed_frame):
                now = self._review(tuple(needs))
            if self._reviewed_frame == world.frame or self._is_anything_due():
                self._passed_frame = world.frame
                self._economy.submit([(p.__name__, self._ask(p, now)) for p in self._ranked()])
        if picture := world.trace.picture(Layer.PLANS):
            picture.rows.append(f"{self._strategy.name}, {self._posture.name.lower()}")

    def lesson(self) -> dict[str, Any]:
        """What this game adds to the opponent's history, apart from its result."""
        signs = {sign.name.lower(): frame for sign, frame in self._opponent.signs.items()}
        return {
            "opening": self.opening.name,
            "race": self._world.race.name.lower(),
            "enemy_race": self._world.game.enemy.race.name.lower(),
            "signs": list(signs),
            "sign_frames": signs,
        }

    def _review(self, needs: tuple[Need, ...]) -> Situation:
        now = self._situation(needs)
        if self._move_on(now):
            self.build.advance()
            now = self._situation(needs)
        if now.posture is not self._posture:
            self._posture = now.posture
            self._world.trace.note("posture", now.posture.name.lower())
        if self._now and (self._now.posture, self._signs) != (now.posture, len(now.opponent.signs)):
            self._standing_wishes.clear()
        self._now, self._reviewed_frame = now, self._world.frame
        self._signs = len(self._opponent.signs)
        self.build.look_for_losses()
        self._economy.gas_workers_limit = 0 if self._cuts_gas(now) else None
        self.stance = self._stance(now)
        return now

    def _cuts_gas(self, now: Situation) -> bool:
        """A rush is held with minerals."""
        enough = _RUSH_GAS[self._economy.gas_workers_limit == 0]
        return Cue.CUT_GAS in self.build.cues or (now.is_rushed and now.world.stock.gas >= enough)

    def _situation(self, needs: tuple[Need, ...]) -> Situation:
        return Situation(
            self._world, self._opponent, self._economy, self._settings, self._playbook,
            self._catalog.places, self._strategy, self.build, self.choice, self._feared, needs,
            self._may_attack,
        )  # fmt: skip

    def _is_anything_due(self) -> bool:
        """Between reviews, a pass is made only if the last one foresaw something to order now."""
        elapsed = self._world.frame - self._passed_frame
        return self.build.has_moved or any(
            entry.in_frames <= elapsed
            and not (isinstance(entry.what, UnitType) and units.IS_BUILDING[entry.what])
            for entry in self._economy.production.queue
        )

    def _ranked(self) -> tuple[Plan, ...]:
        ranking = self._playbook.ranking
        if self._posture is Posture.VULNERABLE:
            return ranking.vulnerable
        if self.build.in_opening:
            return ranking.opening
        if self._posture is Posture.BEHIND:
            return ranking.behind
        return ranking.level if self._posture is Posture.LEVEL else ranking.ahead

    def _ask(self, plan: Plan, now: Situation) -> Iterator[Wish]:
        """Lazily, as a plan may go by what those before it have been granted."""
        if not getattr(plan, "is_unhurried", False):
            yield from plan(now)
            return
        until_frame, wishes = self._standing_wishes.get(plan, (0, []))
        if self._world.frame < until_frame:
            yield from wishes
            return
        wishes = []
        self._standing_wishes[plan] = self._world.frame + _UNHURRIED_FRAMES, wishes
        for wish in plan(now):
            if wish.total > self._economy.production.started(wish.what):
                wishes.append(wish)
                yield wish

    def _move_on(self, now: Situation) -> bool:
        """To the strategy that a sign calls for, or that comes after the last step."""
        old, build, race = self._strategy, self.build, self._opponent.race
        if build.in_opening or self._world.frame < EARLY_FRAMES:
            for sign, name in old.switch.items():
                if name not in self._followed and now.expects(sign):
                    when = "" if self._opponent.has_seen(sign) else " in earlier games"
                    build.abandon(f"switched to {name}, for {sign.replace('_', ' ')}{when}")
                    new = self._catalog.named(name)
                    rushes = {s: answer for s, answer in old.switch.items() if s in RUSH_SIGNS}
                    self._follow(replace(new, switch=rushes | new.switch))
                    return True
        is_stalled = self._world.frame - build.started_frame > _STALLED_FRAMES
        is_pressed = now.posture in (Posture.BEHIND, Posture.VULNERABLE) and not build.in_opening
        if not (build.is_done or (is_stalled and is_pressed)):
            return False
        name = old.then or f"versus_{race.name.lower()}"
        is_known = name in self._catalog.strategies and name not in self._followed
        if not (is_known and (old.then or old.opening)):
            return False
        if old.name in self.opening.switch.values():  # its army was for that danger alone
            old = replace(old, army={} if self._catalog.named(name).army else old.army)
        self._follow(_carried_over(old, self._catalog.named(name)), is_listed=bool(old.then))
        return True

    def _follow(self, strategy: Strategy, is_listed: bool = True) -> None:
        self._strategy = strategy
        self._followed.append(strategy.name)
        self._standing_wishes.clear()
        self.build.take_up(strategy, is_listed)
        self._world.trace.note("strategy", strategy.name)

    def _stance(self, now: Situation) -> Stance:
        world, settings, build = self._world, self._settings, self.build
        self._may_attack = self._may_attack or self._is_ready_to_attack()
        waiting = self._economy.construction.waiting
        bases = (p for p in waiting if p.wish.what is world.types.depot and p.wish.base)
        is_bare = self._opponent.unseen.is_bare
        fears_zerglings = self._opponent.race == Race.ZERG and not is_bare
        may_attack = self._attacks_a_bare_enemy() if is_bare else self._may_attack
        return Stance(
            may_attack=settings.tactics.attack and may_attack,
            boldness=self._strategy.boldness / settings.tactics.attack_ratio,
            shelter=now.is_rushed
            or (fears_zerglings and now.strength < settings.strategy.shelter_below),
            scout=Cue.SCOUT in build.cues or world.supply >= settings.strategy.scout_supply,
            next_base_px=next((project.center_px for project in bases), None),
            intents=build.intents if settings.tactics.attack else (),
            keep=stay_unmerged(now),
            door=self._economy.door,
            expendable=self._expendable(now),
        )

    def _attacks_a_bare_enemy(self) -> bool:
        """At once, unless an opening was asked for by name: somebody wants to see that played."""
        if fold(self._settings.strategy.opening) == "auto":
            return True
        is_told = self._strategy.attack or any(i.goal is Goal.ATTACK for i in self.build.intents)
        return self._may_attack and bool(is_told or not self.build.in_opening)

    def _is_ready_to_attack(self) -> bool:
        """It does not wait for units that keep dying, lack supply, or whose step is blocked."""
        build, world = self.build, self._world
        counts = world.finished_counts + (world.made - world.counts) // 2
        if self._opponent.is_maxed or any(intent.goal is Goal.ATTACK for intent in build.intents):
            return True
        lacking = [kind for kind, count in self._strategy.attack.items() if counts[kind] < count]
        blocked = [p.step.what for p in build.steps if p.state is State.BLOCKED] if lacking else []
        are_there = all(any(what is kind for what in blocked) for kind in lacking)
        return are_there and not build.holds_the_attack

    def _expendable(self, now: Situation) -> dict[UnitType, int]:
        """With a bank and no supply, what is worth more dead than alive."""
        if not (self._opponent.is_maxed and now.has_bank):
            return {}
        counts, worker = self._world.finished_counts, self._world.types.worker
        spare = {k: counts[k] // 2 for k, w in self.choice.worth.items() if w < _OBSOLETE_WORTH}
        spare[worker] = counts[worker] - workers_wanted(now)
        return {kind: count for kind, count in spare.items() if count > 0}


def _period(frame: int) -> int:
    return (frame + 1) // _REVIEW_FRAMES


def _carried_over(old: Strategy, new: Strategy) -> Strategy:
    """What the next strategy does not mention stays: a carrier build goes on making carriers."""
    total = sum(old.army.values()) or 1
    kept = {kind: weight / total for kind, weight in old.army.items() if kind not in new.army}
    scale = max(1 - sum(kept.values()), 0.25) / (sum(new.army.values()) or 1)
    army = kept | {kind: weight * scale for kind, weight in new.army.items()}
    return replace(new, army=army, keep=old.keep | new.keep, attack=new.attack or old.attack)
