"""How things stand for the army. The script, the plans and the search all go by this."""

import math

import numpy as np

from bot.assessment import Assessment
from bot.rules import TILE_PX, Point, units
from bot.runtime.settings import TacticsSettings
from bot.tactics import policy, posts
from bot.tactics.doctrine import Doctrine
from bot.tactics.reach import Reach
from bot.tactics.routes import Routes
from bot.tactics.squads import Role, Squads
from bot.tactics.targets import Targets
from bot.world import Stance, Units, World
from bot.world.stance import Goal, Intent

_OUTMATCHED_BELOW, _RECOVERED_ABOVE = 0.6, 0.75
_RAMP_WORTH, _RAMP_WORTH_EXPANDING, _RAMP_WORTH_LATE = 1.6, 1.35, 1.1
"""With no natural to guard, an army needs this much more to give up its ramp."""
_RAMP_FADE_FRAMES = (9000, 12_000)
"""The ramp's worth fades, because one base falls ever further behind two."""
_SORTIE_LEAD = 1.4
"""However weak a base is, its odds count for at most this many times those of the armies."""
_REST_FRAMES = 360
_POST_FRAMES = 48
_SPENT_SUPPLY = 30
"""An attack that was made for want of supply is an ordinary one once this much is free."""
_RICHEST_DISCOUNT = 0.7
_GROWING_CAUTION = 1.2
"""With more bases than they have, time is on our side."""
_MOST_BOLDNESS, _LEAST_BOLDNESS = 0.35, -0.25
_FIELD_ARMY = 4000  # a larger one has no room to fight in a natural
_BREAK_IN_ODDS = 1.8
_ASSEMBLY_FRAMES = 360
_ASSEMBLED_SHARE = 0.75
_CONTACT_PX = 26 * TILE_PX


class Outlook:
    def __init__(
        self,
        world: World,
        assessment: Assessment,
        squads: Squads,
        settings: TacticsSettings,
        doctrine: Doctrine,
    ) -> None:
        self.world, self.assessment, self.squads = world, assessment, squads
        self.settings, self.doctrine = settings, doctrine
        self.routes, self.reach = Routes(world), Reach(world)
        self.stance = Stance()
        self.raids: list[Units] = []
        self.home_post = self.post = posts.home_post(world, self.stance, False)
        """`post` is where the army waits. It lies beyond `home_post` if the army is strong."""
        self.target_px: Point | None = None
        self.odds = 1.0
        """Of the army at its target."""
        self.set_out_odds, self.turn_back_odds = settings.set_out_odds, settings.turn_back_odds
        """The settings', as the stance and a full supply change them."""
        self.attacking = self.assembling = False
        """`assembling`: the leading squad waits for the rest before it goes in."""
        self.boldness = 0.0
        """What an attack adds to the unit boss's verdicts."""
        self.reason = ""
        """Why the army attacks, or why it does not."""
        self.intent: Intent | None = None
        """The build's wish for the whole army, if it is being carried out."""
        self._targets = Targets(world, assessment, self.reach)
        self._field_post: posts.Post | None = None
        self._spent: set[Intent] = set()
        self._outmatched = False
        self._decided_frame = self._post_frame = -_REST_FRAMES
        self._maxed_frame: int | None = None
        self._reserve = 0.0
        self._whole_frame = 0

    def update(self, stance: Stance) -> None:
        world, assessment = self.world, self.assessment
        changed, self.stance = stance != self.stance, stance
        self.raids, leader = assessment.raids, self.squads.leader
        army = self.squads.members(Role.ARMY, Role.GUARD)
        self.intent = self._intent(army)
        if changed or world.frame - self._post_frame >= _POST_FRAMES:
            self._choose_posts()
        if self.may_attack:
            from_px = leader.center_px if leader else world.home.center_px
            self.target_px, odds = self._targets.choose(army, from_px, self.target_px)
            if self.intent and self.intent.goal is Goal.ATTACK and self.intent.at_px:
                self.target_px = self.intent.at_px
                odds = assessment.odds_at(self.target_px, army, from_px)
            self.odds = min(odds, _SORTIE_LEAD * assessment.odds)
        self._set_the_bar()
        self._decide()
        self._check_assembly(army)

    @property
    def may_attack(self) -> bool:
        return (self.stance.may_attack or self.intent is not None) and not self.stance.shelter

    @property
    def may_roam(self) -> bool:
        """Whether raiders and detachments may leave home. They need not wait for the army."""
        return self.settings.attack and not self.stance.shelter

    @property
    def is_hunting(self) -> bool:
        """Whether the army is looking for the enemy's last buildings."""
        return self.attacking and self.target_px is None and not self.world.enemy_buildings

    @property
    def is_blind(self) -> bool:
        """Whether cloaked fighters are about, and only towers could show them."""
        if self.assessment.can_detect:
            return False
        return bool(self.assessment.army.that(units.IS_ALWAYS_CLOAKED).armed)

    @property
    def keeps_to_the_main(self) -> bool:
        """Whether the army is too weak to come out for anything, with nothing mining outside."""
        return self._outmatched and len(self.world.depots.finished) < 2

    def is_large(self, raid: Units) -> bool:
        return not policy.is_small_raid(self.settings, raid_value(raid), self.world.army.value)

    def _intent(self, army: Units) -> Intent | None:
        for intent in self.stance.intents if self.may_roam and army.armed else ():
            if is_for_the_army(intent) and intent not in self._spent:
                return intent
        return None

    def _choose_posts(self) -> None:
        world, assessment, main = self.world, self.assessment, self.assessment.main
        self._post_frame, odds = world.frame, assessment.odds
        bar = _RECOVERED_ABOVE if self._outmatched else _OUTMATCHED_BELOW
        needs_natural = len(world.depots.finished) > 1  # an unfinished one can be cancelled
        self._outmatched = odds < bar * (1 if needs_natural else self._ramp_worth())
        self._outmatched |= not needs_natural and self._is_shut_in()
        wary = self._outmatched or self.is_blind
        self.home_post = self.post = posts.home_post(world, self.stance, wary)
        if main is None or not self.may_roam or self.is_blind:
            return
        if self.intent and self.intent.goal is Goal.CONTAIN:
            if odds / assessment.fronts.dearness() > self.settings.hopeless_odds * _SORTIE_LEAD:
                self.post = posts.containing_post(world, main) or self.post
        elif world.army.value > _FIELD_ARMY and not (
            wary or (self.stance.next_base_px and odds > _SORTIE_LEAD)
        ):
            self.post = self.field_post() or self.post

    def _ramp_worth(self) -> float:
        is_expanding = self.stance.next_base_px or len(self.world.our_bases) > 1
        early = _RAMP_WORTH_EXPANDING if is_expanding else _RAMP_WORTH
        return float(np.interp(self.world.frame, _RAMP_FADE_FRAMES, (early, _RAMP_WORTH_LATE)))

    def _is_shut_in(self) -> bool:
        """Whether the army is in the main, and would have to fight its way down the ramp."""
        world, leader, home = self.world, self.squads.leader, self.world.home
        if not ((ramp := home.ramp) and home.natural and leader):
            return False
        to_natural = world.terrain.choke_path(leader.center_px, home.natural.center_px)
        if not any(choke is ramp for choke in to_natural):
            return False
        lately = self.assessment.army.on_ground.seen_since(world.frame - _REST_FRAMES)
        there = lately.near(ramp.center_px, _CONTACT_PX / 2)
        return bool(there) and self.assessment.odds_between(leader.units, there) < _BREAK_IN_ODDS

    def field_post(self) -> posts.Post | None:
        """The open ground before our front, unless the army would have to fight its way out."""
        assessment, leader = self.assessment, self.squads.leader
        if assessment.main and not self._field_post:
            self._field_post = posts.field_post(self.world, assessment.main)
        post = self._field_post
        if not (post and leader) or math.dist(leader.center_px, post.at_px) < post.radius_px:
            return post
        there = assessment.army.near(post.at_px, _CONTACT_PX)
        return post if assessment.odds_between(leader.units, there) > _BREAK_IN_ODDS else None

    def _set_the_bar(self) -> None:
        """An army that cannot grow takes worse odds: the more, the richer and the longer idle."""
        world, assessment, settings = self.world, self.assessment, self.settings
        free_supply = assessment.settings.maxed_supply - world.supply
        if assessment.is_maxed and self._maxed_frame is None:
            self._maxed_frame, self._reserve = world.frame, 0.0
        elif free_supply > (_SPENT_SUPPLY if self.attacking else _SPENT_SUPPLY // 3):
            self._maxed_frame = None
        discount = 1.0
        if self._maxed_frame is not None:
            poverty = (assessment.their_income + 0.1) / (assessment.our_income + 0.1)
            discount = settings.maxed_discount * min(max(poverty**0.5, _RICHEST_DISCOUNT), 1)
            self._reserve = max(self._reserve, assessment.reserve)
            discount **= self._reserve
            discount *= 0.5 ** ((world.frame - self._maxed_frame) / settings.patience_frames)
        scale = discount / self.stance.boldness
        self.set_out_odds = settings.set_out_odds * scale
        self.turn_back_odds = settings.turn_back_odds * scale
        if self._maxed_frame is None and len(world.our_bases) > assessment.unseen.bases > 0:
            self.set_out_odds *= _GROWING_CAUTION
        if self.intent and self.intent.goal is Goal.ATTACK:
            self.set_out_odds = self.turn_back_odds = min(
                settings.hopeless_odds, self.turn_back_odds
            )
        elif self.intent and self._maxed_frame is None:
            self.set_out_odds = max(self.set_out_odds, _BREAK_IN_ODDS)
            self.turn_back_odds = max(self.turn_back_odds, settings.set_out_odds)
        if not world.workers:
            self.set_out_odds = self.turn_back_odds = 0
        # A verdict's score is about the logarithm of the odds.
        leader = self.squads.leader
        dearness = assessment.fronts.dearness([leader.center_px] if leader else [])
        boldness = min(max(-math.log(discount * dearness), _LEAST_BOLDNESS), _MOST_BOLDNESS)
        self.boldness = round(boldness * 20) / 20 + (not world.workers)

    def _decide(self) -> None:
        frame, bars = self.world.frame, (self.set_out_odds, self.turn_back_odds)
        wanted = self.may_attack and policy.wants_to_attack(self.attacking, self.odds, *bars)
        if not self.may_attack:
            self.reason = "the build is not ready to attack"
        elif (
            self.is_blind
            and not self.attacking
            and self.world.workers
            and not self.assessment.is_maxed
        ):
            wanted, self.reason = False, "waiting for detection"
        elif not wanted:
            is_dear = self.assessment.fronts.all and self.boldness < -0.1
            self.reason = "their front has cost too much" if is_dear else "they are too strong"
        elif not self.attacking:
            self.reason = self._reason_to_attack()
        if wanted != self.attacking and frame - self._decided_frame > _REST_FRAMES * wanted:
            self.attacking, self._decided_frame = wanted, frame
            if not wanted and self.intent and self.intent.goal is Goal.ATTACK:
                self._spent.add(self.intent)  # the build asked for one attack, not for waves

    def _reason_to_attack(self) -> str:
        if self.intent and self.intent.goal is Goal.ATTACK:
            return "the build says to attack"
        if not self.world.workers:
            return "no workers are left, so waiting gains nothing"
        if self._maxed_frame is not None and self.odds < self.settings.set_out_odds:
            return "the army cannot grow, so it trades"
        return "we are stronger there"

    def _check_assembly(self, army: Units) -> None:
        """The leader waits short of an enemy that only the whole army can take on."""
        leader, world = self.squads.leader, self.world
        if not (self.attacking and leader) or leader.value > _ASSEMBLED_SHARE * army.value:
            self._whole_frame, self.assembling = world.frame, False
            return
        ahead = world.enemies.near(leader.center_px, _CONTACT_PX).that(~units.IS_WORKER).armed
        if not ahead:
            self._whole_frame = world.frame
        self.assembling = (
            bool(ahead)
            and world.frame - self._whole_frame < _ASSEMBLY_FRAMES
            and not leader.is_engaged
            and self.assessment.odds_between(leader.units, ahead) < _BREAK_IN_ODDS
        )


def is_for_the_army(intent: Intent) -> bool:
    """Otherwise it takes a detachment."""
    return intent.goal in (Goal.ATTACK, Goal.CONTAIN) and not intent.units


def raid_value(raid: Units) -> int:
    """A tower counts double."""
    return max(raid.value + raid.armed.that(units.IS_BUILDING).value, 50)
