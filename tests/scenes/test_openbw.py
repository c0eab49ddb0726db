import numpy as np
import psutil
import pytest

from bot.arena import read_map
from bot.lab.scenes.reading import TERRAINS
from bot.matches.session import Watcher
from bot.rules import Race, Tech, UnitType, Upgrade
from bot.runtime.errors import InputError
from tests.matches.helpers import SCENARIO, needs_openbw, run_praetor
from tests.scenes.helpers import play
from tests.shared import shared_map

pytestmark = needs_openbw


class Spy(Watcher):
    def start(self, agent, client):
        self.game, self.flags = agent.game, set()

    def before_frame(self, observation):
        self.stock, self.upgrades = observation.stock, observation.upgrades.copy()
        self.researched = observation.researched.copy()
        for flag in ("under_storm", "irradiated", "under_swarm", "stimmed"):
            self.flags |= {flag} if observation.units[flag].any() else set()


def of(rows, kind):
    return rows[rows["type"] == kind]


def test_the_map_has_all_that_the_scene_says():
    spy, before = Spy(), psutil.Process().children()
    text = """
terrain: ramp
frames: 1
ours:
  research: [psionic_storm, protoss_ground_weapons 2]
  minerals: 77
  gas: 5
  units:
    reaver: {at: [12, 8], ammo: 3}
    shuttle: {at: [16, 8]}
    zealots: {at: [16, 10], count: 2, inside: shuttle, hp: 40}
    high_templar: {at: [12, 12], energy: 150}
theirs:
  units:
    lurker: {at: [50, 6], state: burrowed}
"""
    ours, theirs = play(text, "openbw", watchers=[spy]).tally.start
    assert of(ours, UnitType.REAVER)["ammo"] == 3
    assert of(ours, UnitType.ZEALOT)["hp"].tolist() == [40, 40]
    assert (of(ours, UnitType.ZEALOT)["transport"] == of(ours, UnitType.SHUTTLE)["id"]).all()
    assert 150 <= of(ours, UnitType.HIGH_TEMPLAR)["energy"] < 160
    assert theirs["burrowed"].tolist() == [True]
    assert (spy.stock.minerals, spy.stock.gas) == (77, 5)
    assert spy.researched[Tech.PSIONIC_STORM] and spy.upgrades[Upgrade.PROTOSS_GROUND_WEAPONS] == 2
    assert (spy.game.enemy.race, spy.game.start_tile) == (Race.ZERG, (6, 15))
    drawn = read_map(TERRAINS / "ramp.yaml")
    for grid in ("walkable", "buildable", "height"):
        assert np.array_equal(getattr(spy.game.map, grid), getattr(drawn, grid))
    assert psutil.Process().children() == before


def test_a_scene_on_a_real_map_keeps_its_terrain_and_neutrals():
    spy, real = Spy(), shared_map("python")
    text = f"terrain: {SCENARIO}\nframes: 1\nours: {{units: {{zealot: {{at: [64, 64]}}}}}}"
    play(text, "openbw", watchers=[spy])
    assert np.array_equal(spy.game.map.walkable, real.walkable)
    ours, theirs = (m.neutrals[["type", "x", "y", "resources"]] for m in (spy.game.map, real))
    assert sorted(ours.tolist()) == sorted(theirs.tolist())


def test_the_scripts_use_each_races_abilities():
    spy = Spy()
    text = """
frames: 200
ours:
  units: {ultralisks: {at: [28, 16], count: 4}, observer: {at: [38, 16]}}
theirs:
  research: [psionic_storm, irradiate, stim_packs, tank_siege_mode, burrowing]
  units:
    high_templar: {at: [36, 16], energy: 100, jitter: 0}
    science_vessel: {at: [36, 16], energy: 100}
    defiler: {at: [42, 12], energy: 100}
    marine: {at: [42, 14]}
    near: {type: siege_tank, at: [44, 16]}
    far: {type: siege_tank, at: [56, 26]}
    zergling: {at: [52, 26]}
  orders:
    - {do: storm}
    - {do: cast, tech: irradiate}
    - {do: cast, tech: dark_swarm}
    - {do: cast, tech: stim_packs}
    - {do: siege, within: 9}
    - {do: burrow, who: zergling}
"""
    _, theirs = play(text, "openbw", watchers=[spy]).tally.now
    assert spy.flags == {"under_storm", "irradiated", "under_swarm", "stimmed"}
    assert of(theirs, UnitType.SIEGED_TANK)["x"] < of(theirs, UnitType.SIEGE_TANK)["x"]
    assert of(theirs, UnitType.ZERGLING)["burrowed"].all()


@pytest.mark.parametrize("order", ["{do: mines}", "{do: mines, to: [40, 6]}"])
def test_vultures_lay_all_their_mines(order):
    text = f"""
frames: 480
ours: {{units: {{zealot: {{at: [6, 26]}}}}}}
theirs:
  research: [spider_mines]
  units: {{vultures: {{at: [52, 6], count: 2, spacing: 3}}}}
  orders: [{order}]
"""
    _, theirs = play(text, "openbw").tally.now
    assert len(of(theirs, UnitType.SPIDER_MINE)) == 6


def test_a_state_that_needs_research_says_so():
    with pytest.raises(InputError, match="zergling did not burrow"):
        play("ours: {units: {zergling: {at: [20, 16], state: burrowed}}}", "openbw")


def test_a_worker_rush_finds_our_base(capsys):
    arguments = "--engine", "openbw", "--map", SCENARIO.with_name("destination.scx")
    game = run_praetor(capsys, "play", *arguments, "--opponent", "worker_rush", "--frames", 2000)
    assert "worker_rush" in game["lesson"]["signs"]
    assert "rival_crash" not in game
