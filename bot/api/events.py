"""What has happened to units since the last frame, for a bot's hooks."""

from collections.abc import Iterator

from bot.bridge.codes import EventType
from bot.bridge.observation import Observation
from bot.world import Unit, World
from bot.world.table import Side

HOOKS = ("on_unit_created", "on_unit_finished", "on_unit_destroyed", "on_enemy_seen")


class Events:
    def __init__(self, world: World) -> None:
        self._world = world
        self._dead: list[Unit] = []
        self._unfinished: set[int] = set()

    def before_update(self, observation: Observation) -> None:
        """The world is about to forget the dead."""
        ids = (event.a for event in observation.events if event.type == EventType.UNIT_DESTROY)
        self._dead = [unit for unit in map(self._world.unit, ids) if unit]

    def happened(self) -> Iterator[tuple[str, Unit]]:
        """Each with the name of its hook."""
        world = self._world
        own, enemies = world.own, world.remembered_enemies
        unfinished = set(own.id[~own.completed].tolist())
        finished = (self._unfinished | {unit.id for unit in world.born}) - unfinished
        self._unfinished = unfinished
        for unit in world.born:
            yield "on_unit_created", unit
        for unit in world.units(sorted(finished)) if finished else ():
            if unit.side == Side.OWN:
                yield "on_unit_finished", unit
        for unit in self._dead:
            yield "on_unit_destroyed", unit
        for unit in enemies.where(enemies.first_seen == world.frame):
            yield "on_enemy_seen", unit
