"""Mining, build and travel times against those measured on OpenBW."""

import json
import math
from itertools import cycle, islice

import pytest

from bot.arena import Piece
from bot.bridge.codes import Do
from bot.rules import UnitType as U
from bot.rules import Upgrade, units
from tests.arena.driver import staged
from tests.shared import SHARED, needs_shared, shared_map

pytestmark = needs_shared
TOLERANCE = 0.1


@pytest.fixture(scope="module")
def truth():
    return json.loads((SHARED / "truth/economy.json").read_text())


@pytest.fixture(scope="module")
def spirit():
    return shared_map("fighting_spirit")


def close(ours, theirs, what):
    print(f"{what}: {ours:.0f} against {theirs:.0f} ({ours / theirs - 1:+.1%})")
    return ours == pytest.approx(theirs, rel=TOLERANCE)


def income(spirit, bases, probes, gas):
    """For each base and 1,000 frames, with all four bases at work."""
    pieces, sources = [], []
    for base in bases:
        x, y = base["nexus"]
        pieces += [Piece(U.NEXUS, 0, (x, y)), Piece(U.ASSIMILATOR, 0, tuple(base["geyser"]))]
        pieces += [Piece(U.PROBE, 0, (x, y + 60))] * probes
        sources += islice(cycle([base["geyser"]] if gas else base["patches"]), probes)
    game = staged(*pieces, on=spirit)
    ids = {(row["x"], row["y"]): row["id"] for row in game.now.units}
    for probe, source in zip(game.ids(U.PROBE), sources, strict=True):
        game.send(Do.GATHER, probe, ids[tuple(source)])
    before, after = game.run(1000).now.stock, game.run(3000).now.stock
    return (after.gas + after.minerals - before.gas - before.minerals) / 3 / len(bases)


@pytest.mark.parametrize("case", range(11))
def test_mineral_income(truth, spirit, case):
    row = truth["minerals"][case]
    ours = income(spirit, truth["bases"], row["probes"], gas=False)
    assert close(ours, row["per1000Frames"], f"{row['probes']} on minerals")


@pytest.mark.parametrize("case", range(4))
def test_gas_income(truth, spirit, case):
    row = truth["gas"][case]
    ours = income(spirit, truth["bases"], row["probes"], gas=True)
    assert close(ours, row["per1000Frames"], f"{row['probes']} on gas")


@pytest.mark.parametrize(
    "kind", [U.PYLON, U.GATEWAY, U.CYBERNETICS_CORE, U.NEXUS, U.PROBE, U.ZEALOT, U.DRAGOON]
)
def test_build_times(truth, kind):
    base = [U.PYLON, U.NEXUS, U.GATEWAY, U.CYBERNETICS_CORE, U.PROBE]
    places = (512, 512), (320, 336), (512, 400), (368, 512), (640, 620)
    game = staged(*map(Piece, base, [0] * 5, places), minerals=500, gas=500)
    before = len(game.all(kind))
    do = Do.BUILD if units.IS_BUILDING[kind] else Do.TRAIN
    game.send(do, game.ids(units.BUILDER[kind])[0], at=(18, 18), extra=kind)
    frames = game.until(lambda: game.all(kind)["completed"].sum() > before)
    theirs = truth["build"][units.BWAPI_NAME[kind]]["orderToComplete"]["mean"]
    assert close(frames - game.match.game.latency_frames, theirs, kind.name)


@pytest.mark.parametrize("name", ["Fighting Spirit", "Destination", "Python"])
@pytest.mark.parametrize(
    "walker",
    ["Protoss_Probe", "Protoss_Zealot", "Protoss_Dragoon", "Protoss_Zealot+Leg_Enhancements"],
)
def test_travel_times(truth, name, walker):
    starts, trips = truth["walk"][name]["startLocations"], truth["walk"][name]["trips"]
    kind = U(units.BWAPI_NAME.index(walker.partition("+")[0]))
    game = staged(
        *[Piece(kind, 0, tuple(starts[trip["from"]])) for trip in trips],
        on=shared_map(name.lower().replace(" ", "_")),
        upgrades=({Upgrade.LEG_ENHANCEMENTS: "+" in walker}, {}),
    )
    walking = dict(zip(game.ids(kind), trips, strict=True))
    for unit, trip in walking.items():
        game.send(Do.MOVE, unit, at=starts[trip["to"]])
    while walking and game.run(8).now.frame < 3000:
        for unit, trip in list(walking.items()):
            if math.dist(game[unit][["x", "y"]].tolist(), starts[trip["to"]]) <= 32:
                theirs = sum(walking.pop(unit)[walker]["frames"]) / 3
                assert close(game.now.frame - 3, theirs, f"walk {name} {walker}")
    assert not walking
