"""Scenes and strategies of the tests' own."""

from bot.bridge.observation import Stock
from bot.economy.sites import center_px
from bot.rules import Race, UnitType
from bot.strategy import Strategist
from bot.testing import Stage, block, own
from tests.agent.games import COVE, ArenaGame, piece, settled, with_strategy

PYLON = piece(UnitType.PYLON, (18, 10))
GATEWAY = piece(UnitType.GATEWAY, (21, 10))
TECH = "later: [forge]\narmy: { zealot: 1 }"


def playing(folder, text, *pieces, **scene):
    settings = [*with_strategy(folder, text), "tactics.attack=false"]
    return ArenaGame(COVE, settled(COVE, *pieces, **scene), settings=settings)


def building(kind, tile, **fields):
    return own(kind, *center_px(kind, tile), **fields)


def staged(folder, text, *cast, race=Race.TERRAN, minerals=160, bases=1, workers=12, **options):
    """A powered gateway, a core, and a full line of probes. Money does not change by itself."""
    buildings = [(UnitType.NEXUS, (8, 10)), (UnitType.PYLON, (18, 10))]
    buildings += [(UnitType.GATEWAY, (21, 10)), (UnitType.CYBERNETICS_CORE, (21, 7))]
    town = [building(kind, tile) for kind, tile in buildings]
    limits = f"economy.max_probes={workers}", f"economy.max_bases={bases}"
    settings = [*with_strategy(folder, text), *limits]
    probes = block(own, "probe", 12, 160, 320)
    stage = Stage(town, probes, *cast, game_map=COVE, enemy_race=race, settings=settings, **options)
    stage.stock = Stock(minerals, 0, 24, 100)
    return stage


def queued(stage, frames=48):
    stage.play(frames)
    queue = stage.agent.economy.production.queue
    return [entry.what.name.lower() for entry in queue]


def states(agent):
    """Of the steps that a user is shown."""
    return {p.step.text: p.state.value for p in agent.strategy.build.steps if p.is_listed}


def restart(stage, history=(), **options):
    """A new strategist for the same scene."""
    agent = stage.agent
    agent.bot.strategy = Strategist(
        agent.world, agent.opponent, agent.economy, agent.briefing.catalog(),
        agent.briefing.settings, list(history), **options,
    )  # fmt: skip
