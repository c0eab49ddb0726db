"""Sets a scene up on either engine."""

import math
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from bot import arena
from bot.arena.board import center_px
from bot.bridge.client import Client
from bot.bridge.memory import Memory
from bot.bridge.transport import ServerGone, Transport
from bot.lab.scenes import scenario
from bot.lab.scenes.layout import Placed
from bot.lab.scenes.scene import OPENBW, Scene
from bot.matches.installation import find_openbw
from bot.matches.launcher import Launcher
from bot.matches.maps import DUMP_ENDING, SCENARIO_ENDINGS, load_map
from bot.rules import MapData, Point, UnitType
from bot.runtime.errors import InputError
from bot.runtime.settings import Settings

_NAMES = ("Praetor", "script")


class Stage:
    """A scene's terrain on one engine, which serves all its runs."""

    def __init__(self, scene: Scene, engine: str, settings: Settings) -> None:
        self.scene, self.engine, self._settings = scene, engine, settings
        if engine == OPENBW and scene.terrain.lower().endswith(DUMP_ENDING):
            raise InputError(f"{scene.source}: OpenBW needs the .scx or .scm file, not its dump")
        game_map = load_map(scene.terrain, settings)
        self.map = replace(game_map, start_tiles=_starts(scene, game_map))
        self.unmodelled: Counter[str] = Counter()
        """The commands that the arena has ignored."""

    @contextmanager
    def open(
        self, cast: list[Placed], seed: int, rival: Callable[[Memory], None]
    ) -> Iterator[Client]:
        """Our side's connection. `rival` is given the other side's memory as each frame ends."""
        if self.engine == OPENBW:
            with self._on_openbw(cast, rival) as client:
                yield client
        else:
            game = arena.Arena(self.map, _NAMES[1], seed, rival, _for_arena(self.scene, cast))
            yield Client(game.transport())
            self.unmodelled += game.unmodelled

    @cached_property
    def _ground(self) -> scenario.Sections:
        if self.scene.terrain.lower().endswith(SCENARIO_ENDINGS):
            return scenario.copied_ground(Path(self.scene.terrain), self.map)
        return scenario.drawn_ground(self.map)

    @contextmanager
    def _on_openbw(self, cast: list[Placed], rival: Callable[[Memory], None]) -> Iterator[Client]:
        installation = find_openbw(self._settings.openbw)
        menu = {"auto_menu": "LAN", "map": "scene.scx", "game_type": "USE_MAP_SETTINGS"}
        with ExitStack() as stack:
            file = stack.enter_context(tempfile.NamedTemporaryFile(prefix="praetor-scene-"))
            file.write(scenario.scenario(self.scene, self._ground, self.map.start_tiles, cast))
            file.flush()
            launchers: list[Launcher] = []
            for name in _NAMES:
                seat = {**menu, "race": "protoss", "character_name": name}
                lobby = launchers[0].lobby if launchers else None
                launchers.append(
                    Launcher(installation, seat, {"scene.scx": Path(file.name)}, lobby)
                )
                stack.callback(launchers[-1].close)
            links = [stack.enter_context(closing(launcher.join())) for launcher in launchers]
            try:
                _meet(launchers[0], *links)
                yield Client(_Pair(links, self.scene, rival), holding=True)
            except ServerGone:
                words = "; ".join(dict.fromkeys(launcher.last_words() for launcher in launchers))
                raise ServerGone(f"{self.scene.source}: OpenBW broke off: {words}") from None


def _meet(host: Launcher, first: Transport, second: Transport) -> None:
    """Answer each launcher's menu frame, the second only when the first has opened the lobby."""
    first.wait()
    second.wait()
    first.reply()
    host.await_lobby()
    second.reply()


class _Pair:
    """Our transport on OpenBW, which takes the other side's along with it, frame by frame."""

    def __init__(
        self, links: Sequence[Transport], scene: Scene, rival: Callable[[Memory], None]
    ) -> None:
        self._links, self._rival = links, rival
        memories = [Memory(link.memory) for link in links]
        self.wait()
        while waiting := [
            link for link, m in zip(links, memories, strict=True) if not m["isInGame"]
        ]:
            for link in waiting:
                link.reply()
            for link in waiting:
                link.wait()
        # The launchers race for the first slot and bring their own race to it.
        ours, self._theirs = sorted(memories, key=lambda memory: memory.number("self"))
        for memory in memories:
            for record, name, side in zip(memory["players"], _NAMES, scene.sides, strict=False):
                record["name"], record["race"] = name.encode(), side.race
        self.memory = ours.buffer

    def wait(self) -> None:
        for link in self._links:
            link.wait()

    def reply(self) -> None:
        self._rival(self._theirs)
        for link in self._links:
            link.reply()

    def close(self) -> None:
        """The stage closes both connections."""


def _starts(scene: Scene, game_map: MapData) -> tuple[Point, ...]:
    """Our start location, and then theirs."""
    left = list(game_map.start_tiles)
    if len(left) < 2:
        raise InputError(f"{scene.source}: a scene needs a map with two start locations")
    chosen = []
    for side in scene.sides:
        near_px = side.start_px or center_px(UnitType.NEXUS, left[0])
        gaps = [math.dist(near_px, center_px(UnitType.NEXUS, tile)) for tile in left]
        chosen.append(left.pop(gaps.index(min(gaps))))
    return tuple(chosen)


def _for_arena(scene: Scene, cast: list[Placed]) -> arena.Scene:
    ours, theirs = scene.sides
    pieces = [
        arena.Piece(group.type, side, at_px, group.hp, group.shields, group.energy, group.ammo)
        for side, group, at_px in cast
    ]
    techs, levels = (ours.techs, theirs.techs), (ours.upgrades, theirs.upgrades)
    return arena.Scene(pieces, techs, levels, ours.minerals, ours.gas)
