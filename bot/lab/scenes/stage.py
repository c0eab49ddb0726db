"""Sets a scene up on either engine."""

import tempfile
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from functools import cached_property
from pathlib import Path

import numpy as np

from bot import arena
from bot.bridge.client import Client
from bot.bridge.memory import Memory
from bot.bridge.observation import MAX_UNITS, Game, Observation
from bot.bridge.transport import ServerGone, Transport
from bot.lab.scenes import scenario
from bot.lab.scenes.ground import edition, scene_map
from bot.lab.scenes.layout import Placed
from bot.lab.scenes.scene import OPENBW, Scene
from bot.matches.installation import find_openbw
from bot.matches.launcher import Launcher
from bot.matches.maps import SCENARIO_ENDINGS
from bot.rules import UnitType, units
from bot.runtime.settings import Settings

_NAMES = ("Praetor", "script")


class Stage:
    """A scene's terrain on one engine, which serves all its runs."""

    def __init__(self, scene: Scene, engine: str, settings: Settings) -> None:
        self.scene, self.engine, self._settings = scene, engine, settings
        self.map = scene_map(scene, engine, settings)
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

    def as_seen(self, game: Game, first: Observation) -> Game:
        """OpenBW shows no geyser under a refinery that stands from the start, so it is put back."""
        shown, all_rows = game.map.neutrals, self.map.neutrals
        places = set(shown[["x", "y"]].tolist())
        geysers = all_rows[all_rows["type"] == UnitType.VESPENE_GEYSER]
        hidden = geysers[[place not in places for place in geysers[["x", "y"]].tolist()]].copy()
        refineries = first.units[units.IS_REFINERY[first.units["type"]]]
        ids = {(x, y): unit for unit, x, y in refineries[["id", "x", "y"]].tolist()}
        for index, place in enumerate(hidden[["x", "y"]].tolist()):
            hidden["id"][index] = ids.get(place, MAX_UNITS - 1 - index)
        return replace(game, map=replace(game.map, neutrals=np.concatenate([shown, hidden])))

    @cached_property
    def _ground(self) -> scenario.Sections:
        if self.scene.terrain.lower().endswith(SCENARIO_ENDINGS):
            return scenario.copied_ground(Path(self.scene.terrain), edition(self.scene.terrain))
        return scenario.drawn_ground(self.map)

    @contextmanager
    def _on_openbw(self, cast: list[Placed], rival: Callable[[Memory], None]) -> Iterator[Client]:
        installation = find_openbw(self._settings.openbw)
        menu = {"auto_menu": "LAN", "map": "scene.scx", "game_type": "USE_MAP_SETTINGS"}
        with ExitStack() as stack:
            file = stack.enter_context(tempfile.NamedTemporaryFile(prefix="praetor-scene-"))
            file.write(scenario.scenario(self.scene, self._ground, self.map, cast))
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


def _for_arena(scene: Scene, cast: list[Placed]) -> arena.Scene:
    ours, theirs = scene.sides
    pieces = [
        arena.Piece(group.type, side, at_px, group.hp, group.shields, group.energy, group.ammo)
        for side, group, at_px in cast
    ]
    techs, levels = (ours.techs, theirs.techs), (ours.upgrades, theirs.upgrades)
    return arena.Scene(pieces, techs, levels, ours.minerals, ours.gas)
