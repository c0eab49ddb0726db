from pathlib import Path

from bot.agent import Briefing
from bot.lab.scenes.reading import parse_scene
from bot.lab.scenes.run import Run
from bot.lab.scenes.stage import Stage
from bot.runtime import documents
from bot.runtime.folders import Folders
from bot.runtime.settings import load_settings


def scene_of(text):
    return parse_scene(documents.parse(text, "test.yaml"), Path("test.yaml"))


def play(text, engine="arena", seed=0, watchers=()):
    scene, settings = scene_of(text), load_settings(None, ["runtime.fatal_errors=true"])
    run = Run(Stage(scene, engine, settings), Briefing(settings, seed), Folders.local().cache)
    return run.play(watchers)
