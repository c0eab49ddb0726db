"""A recorded game as a source of scene files, and a folder of such games."""

import os
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, count
from pathlib import Path
from typing import Any

import numpy as np
import yaml

from bot.arena import own_maps, read_map
from bot.lab.files import Row, write_file
from bot.lab.harvest.battles import Battle, find_battles
from bot.lab.harvest.moments import moments
from bot.lab.harvest.replay_map import copy_map
from bot.lab.harvest.writing import Plain, battle_scene, moment_scene
from bot.lab.ladder.plan import slug
from bot.lab.scenes.ground import RECORDING_ENDING
from bot.lab.scenes.reading import VERSION, parse_scene
from bot.lab.scenes.scene import ARENA, OPENBW
from bot.matches.replays import read_truth
from bot.replay.recording import Recording
from bot.runtime import documents
from bot.runtime.errors import InputError
from bot.runtime.settings import Settings

_RUNS = 3


def recordings_in(folder: Path) -> Iterator[tuple[Path, str]]:
    """At any depth, each with a name of its own: `games/iron-3/game.rec` is `iron-3`."""
    taken: set[str] = set()
    for path in sorted(folder.rglob(f"*{RECORDING_ENDING}")):
        if not path.name.startswith("._"):
            parts = [p for p in path.relative_to(folder).with_suffix("").parts if p != "games"]
            stem = slug(parts[-2] if parts[-1] == "game" and parts[1:] else parts[-1])
            names = chain([stem], (f"{stem}_{number}" for number in count(2)))
            name = next(name for name in names if name not in taken)
            taken.add(name)
            yield path, name


@dataclass
class Source:
    """`played_by` says who is to play their side."""

    path: Path
    settings: Settings
    played_by: str

    def __post_init__(self) -> None:
        self.recording = Recording(self.path)
        self.game = self.recording.game
        self.truth = read_truth(self.recording, settings=self.settings)

    def stage_moment(self, frame: int, output: Path) -> None:
        (moment,) = deque(moments(self.recording, self.truth, frame + 1), maxlen=1)
        plain = moment_scene(self.game, moment, self.played_by)
        if "units" not in plain["ours"]:
            raise InputError(f"{self.path}: we have no units on frame {frame}")
        self._write(output, plain, {"frame": moment.frame})

    def battles(self) -> list[Battle]:
        return list(find_battles(list(moments(self.recording, self.truth))))

    def stage_battle(self, battle: Battle, output: Path) -> Row:
        """Write its scene, and give its line in a harvest's index."""
        ours, theirs = map(round, battle.losses)
        origin = {"frame": battle.start.frame, "score": theirs - ours}
        self._write(output, battle_scene(self.game, battle, self.played_by), origin)
        return {
            "scene": output.name,
            "recording": str(self.path.resolve()),
            "opponent": self.game.enemy.name,
            "frame": battle.start.frame,
            "met_frame": battle.met_frame,
            "end_frame": battle.end.frame,
            "at_px": battle.at_px,
            "units": np.bincount(battle.cast["player"], minlength=2).tolist(),
            "losses": [ours, theirs],
            "true_units": self.truth is not None,
        }

    def _write(self, output: Path, plain: Plain, origin: Plain) -> None:
        known = "" if self.truth or self.game.is_replay else ", with the enemy as it was last seen"
        about = f"Frame {origin['frame']} against {self.game.enemy.name} on {self.game.map.name}"
        scene = {
            "version": VERSION,
            "about": f"{about}{known}.",
            "from_game": {"recording": _relative(self.path, output), **origin},
            "terrain": self._terrain(output),
            "engines": [OPENBW, ARENA],
            "runs": _RUNS,
            **plain,
        }
        text = yaml.dump(scene, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=200)
        parse_scene(documents.parse(text, str(output)), output)
        write_file(output, text.encode())

    def _terrain(self, output: Path) -> str:
        """The map from the replay, or one of our own, or else the recording's picture of it."""
        game_map, replay = self.game.map, self.path.with_suffix(".rep")
        if replay.is_file():
            return _relative(copy_map(replay, output.parent / "maps", slug(game_map.name)), output)
        name = documents.fold(game_map.name)
        if name in own_maps() and np.array_equal(read_map(name).walkable, game_map.walkable):
            return name
        output.parent.mkdir(parents=True, exist_ok=True)
        return _relative(self.path, output)


def _relative(path: Path, scene_file: Path) -> str:
    return Path(os.path.relpath(path.resolve(), scene_file.resolve().parent)).as_posix()


class _Dumper(yaml.SafeDumper):
    """A line for each unit, order and list of words."""

    def ignore_aliases(self, data: object) -> bool:
        return True

    def represent_mapping(
        self, tag: str, mapping: Any, flow_style: object = None
    ) -> yaml.MappingNode:
        return super().represent_mapping(tag, mapping, "at" in mapping or "do" in mapping)

    def represent_sequence(
        self, tag: str, sequence: Any, flow_style: object = None
    ) -> yaml.SequenceNode:
        is_flat = not any(isinstance(item, dict) for item in sequence)
        return super().represent_sequence(tag, sequence, is_flat)
