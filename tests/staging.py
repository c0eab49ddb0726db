"""Staged frames for decision tests, which need no engine.

    dragoon, mine = own("dragoon", 500, 500), enemy("spider_mine", 640, 500, burrowed=True)
    stage = Stage(dragoon, mine)
    stage.fight(AttackArea((1500, 500), None))
    assert stage.action_of(dragoon) == "attack" and stage.command_of(dragoon).target == mine.id

Nothing moves by itself: change a unit (`dragoon.x += 8`) or `stage.units`, and step again.
"""

import functools
from types import SimpleNamespace

import numpy as np

from bot.agent import Agent, Briefing
from bot.bridge.codes import EventType
from bot.bridge.observation import BULLET, UNIT, Event, Game, Observation, Player, Stock
from bot.micro.engagement import Engagement, enemies_near
from bot.micro.squad import Squad, SquadMemory
from bot.orders import AttackArea, Mission
from bot.rules import (
    NEUTRAL,
    MapData,
    Race,
    Tech,
    UnitOrder,
    UnitType,
    Upgrade,
    techs,
    units,
    upgrades,
)
from bot.runtime.budget import Budget
from bot.runtime.settings import load_settings
from bot.runtime.trace import Trace
from bot.terrain import Body
from bot.world import Holder

ME, ENEMY, NOBODY = 0, 1, 11
EAST = AttackArea((1900, 1000), None)
_FIRST_ID = 1000  # a map's neutrals have the ids below


def own(kind, x, y, **fields):
    """A finished, healthy, idle unit. `fields` are those of `UNIT`; `target` may be a unit."""
    kind = UnitType[kind.upper()] if isinstance(kind, str) else kind
    defaults = {
        "id": None, "player": ME, "type": kind, "x": x, "y": y,
        "hp": units.MAX_HP[kind], "shields": units.MAX_SHIELDS[kind],
        "completed": True, "detected": True, "powered": True, "idle": True,
        "cloaked": units.IS_ALWAYS_CLOAKED[kind], "invincible": units.IS_INVINCIBLE[kind],
        "order": UnitOrder.PLAYER_GUARD, "target": -1, "transport": -1,
        "addon": -1, "parent": -1, "build_unit": -1,
        "build_type": UnitType.NONE, "tech": Tech.NONE, "upgrade": Upgrade.NONE,
    }  # fmt: skip
    return SimpleNamespace(**{**defaults, **fields})


def enemy(kind, x, y, **fields):
    return own(kind, x, y, player=ENEMY, **fields)


def neutral(kind, x, y, **fields):
    return own(kind, x, y, player=NOBODY, **fields)


def fought(*cast, order=EAST, frames=1, bullets=(), **options):
    """A `Stage` on which the unit boss has run."""
    stage = Stage(*cast, **options)
    stage.bullets = list(bullets)
    stage.fight(order, frames)
    return stage


def block(make, kind, count, x, y, columns=3, spacing=36, **fields):
    """`block(enemy, "marine", 9, 800, 500)`: rows of units, the first of them at x, y."""
    places = [divmod(i, columns) for i in range(count)]
    return [make(kind, x + col * spacing, y + row * spacing, **fields) for row, col in places]


def bullet(kind, x, y, **fields):
    """`fields` are those of `BULLET`."""
    defaults = {"player": ENEMY, "source": -1, "target": -1, "goal_x": x, "goal_y": y}
    return SimpleNamespace(**{**defaults, "type": kind, "x": x, "y": y, **fields})


@functools.cache
def flat_map(width=64, height=64):
    """Open ground, with our start in the middle of the west edge and theirs in the east."""
    places = [
        (x, (height // 2 - 2 + row) * 32 + 16) for x in (32, width * 32 - 32) for row in range(7)
    ]
    minerals = [(i, UnitType.MINERAL_FIELD, x, y, 1500) for i, (x, y) in enumerate(places)]
    return MapData(
        "flat",
        np.ones((width * 4, height * 4), bool),
        np.ones((width, height), bool),
        np.zeros((width, height), np.uint8),
        ((5, height // 2), (width - 9, height // 2)),
        np.array(minerals, NEUTRAL),
    )


@functools.cache
def two_rooms(*door_tops, door_px=96):
    """The flat map, parted by a wall from x = 960 to 1088, with doors whose tops are at these y."""
    flat = flat_map()
    walkable = flat.walkable.copy()
    walkable[120:136] = False
    for top_px in door_tops:
        walkable[120:136, top_px // 8 : (top_px + door_px) // 8] = True
    buildable = walkable.reshape(64, 4, 64, 4).all(axis=(1, 3))
    return MapData("rooms", walkable, buildable, flat.height, flat.start_tiles, flat.neutrals)


class Stage:
    """Some units (or lists of them) and an `Agent` that sees them. Errors are raised."""

    def __init__(self, *cast, game_map=None, race=Race.TERRAN, settings=(), researched=()):
        game_map = game_map or flat_map()
        players = (Player("us", Race.PROTOSS), Player("them", race))
        start = game_map.start_tiles[0] if game_map.start_tiles else None
        self.game = Game(game_map, players, ME, (ENEMY,), (), start, latency_frames=3)
        self.trace = Trace()
        self.trace.wants_claims = True
        briefing = Briefing(load_settings(None, ["runtime.fatal_errors=true", *settings]), seed=1)
        self.agent = Agent(self.game, briefing, Budget(), self.trace)
        self.world, self.gate = self.agent.world, self.agent.gate
        self.frame = -1
        self.units = [
            neutral(kind, x, y, id=unit_id, resources=amount)
            for unit_id, kind, x, y, amount in game_map.neutrals.tolist()
        ]
        self.bullets, self.events = [], []
        self.stock = Stock(1000, 1000, 0, 400)
        self.upgrades = np.zeros(upgrades.COUNT, np.int32)
        self.researched = np.zeros(techs.COUNT, bool)
        self.researched[list(researched)] = True
        self.visible = np.ones(game_map.size_tiles, bool)
        self.commands = []
        """Those of the last call of `play` or `fight`."""
        self._actions = {}
        self._next_id = _FIRST_ID
        self.add(*cast)

    def add(self, *cast):
        for part in cast:
            for unit in part if isinstance(part, list) else [part]:
                unit.id, self._next_id = self._next_id, self._next_id + 1
                self.units.append(unit)

    def hide(self, unit):
        """The unit is no longer readable, as in fog or burrowed without detection."""
        self.units.remove(unit)

    def kill(self, unit):
        self.hide(unit)
        self.events.append(Event(EventType.UNIT_DESTROY, unit.id, 0))

    def observation(self):
        """The next frame."""
        self.frame += 1
        events, self.events = self.events, []
        return Observation(
            self.frame, _rows(self.units, UNIT), _rows(self.bullets, BULLET), events, self.stock,
            self.upgrades, self.researched, np.zeros_like(self.upgrades),
            self.visible, np.zeros_like(self.visible),
        )  # fmt: skip

    def look(self, frames=1):
        """Show the world some frames, with no decisions. Its grids follow every 8th frame."""
        for _ in range(frames):
            seen = self.observation()
            self.trace.begin(seen.frame)
            self.gate.begin(seen)
            self.world.update(seen)
        return self.world

    def play(self, frames=1):
        """Run the whole agent. Returns its commands."""
        self.commands = []
        for _ in range(frames):
            self.agent.step(self.observation())
            self._collect()
        return self.commands

    def fight(self, order=EAST, frames=1, members=None):
        """Run the unit boss alone, with `members` (or the army) as one squad. Returns commands.

        A squad with no enemy in sight is controlled only on every 8th frame, from the first.
        """
        self.commands = []
        for _ in range(frames):
            self.look()
            self.agent.micro.update([Mission(0, self._enlist(members), order)])
            self._collect()
        return self.commands

    def squad(self, order=EAST, members=None):
        """A `Squad` on the next frame, judged and aimed, to hand to a single action."""
        world = self.look()
        ours = world.units(self._enlist(members))
        squad = Squad(world, self.gate, order, ours, enemies_near(world, ours), SquadMemory(), {})
        if squad.enemies:
            engagement = Engagement(world, Budget(), "threat", 1)
            engagement.judge(squad)
            engagement.aim(squad)
        self.commands = self.gate.commands
        return squad

    def action_of(self, unit):
        """The name of the action that last claimed a unit in `play` or `fight`."""
        return self._actions.get(unit.id)

    def actions_of(self, cast):
        return {self.action_of(unit) for unit in cast}

    def route(self, goal_px):
        return self.world.paths.to_point(goal_px, Body.LARGE)

    def command_of(self, unit):
        """The last of `commands` that went to a unit, or None."""
        return next((c for c in reversed(self.commands) if c.unit == unit.id), None)

    def _enlist(self, members):
        ids = self.world.army.id.tolist() if members is None else [unit.id for unit in members]
        for unit in ids:
            self.world.ledger.take(unit, Holder.TACTICS)
        return tuple(ids)

    def _collect(self):
        self.commands += self.gate.commands
        self._actions.update({claim.unit: claim.action for claim in self.trace.claims})


def _rows(things, dtype):
    rows = np.zeros(len(things), dtype)
    for row, thing in zip(rows, things, strict=True):
        for name, value in vars(thing).items():
            row[name] = getattr(value, "id", value)
    return rows[rows["id"].argsort(kind="stable")]
