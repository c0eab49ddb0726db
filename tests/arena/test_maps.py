import numpy as np
import pytest
from skimage.measure import label

from bot.arena import DEFAULT_MAP, Arena, own_maps, read_map
from bot.bridge.codes import Do
from bot.rules import UnitType
from bot.runtime.errors import InputError
from bot.runtime.folders import MAPS
from tests.arena.driver import Driver
from tests.shared import dumps, needs_shared

DUEL = (MAPS / "duel.yaml").read_text()


@pytest.mark.parametrize(
    ("name", "starts", "bases", "islands"),
    [("duel", 2, 6, 0), ("crossroads", 4, 12, 0), ("lagoon", 2, 7, 1)],
)
def test_own_maps(name, starts, bases, islands):
    assert {name, DEFAULT_MAP} <= set(own_maps())
    game_map = read_map(name.upper())
    land = label(game_map.walkable, connectivity=1)
    (mainland,) = {land[4 * x, 4 * y] for x, y in game_map.start_tiles}
    geysers = game_map.neutrals[game_map.neutrals["type"] == UnitType.VESPENE_GEYSER]
    assert (len(game_map.start_tiles), len(geysers)) == (starts, bases)
    assert (land[geysers["x"] // 8, geysers["y"] // 8] != mainland).sum() == islands
    assert all(game_map.height[tile] == 2 for tile in game_map.start_tiles)


def test_a_map_saved_on_windows_reads_the_same(tmp_path):
    path = tmp_path / "Mine.YAML"
    path.write_bytes(DUEL.replace("west", "West").replace("\n", " \r\n").encode("utf-8-sig"))
    ours, theirs = read_map("duel"), read_map(path)
    assert np.array_equal(ours.walkable, theirs.walkable)
    assert np.array_equal(ours.neutrals, theirs.neutrals)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("version: 1", "version: 2", "line 2: version 2 is newer"),
        ("patches: 9", "pathces: 9", "line 7: unknown key 'pathces'; the nearest is 'patches'"),
        ("[8, 12]", "[3, 12]", "line 7: this base's mineral field at tile -2, 9 is not on free"),
        ("[8, 12]", "[8]", "line 7: expected a tile"),
        ("minerals: west, ", "", "line 7: `minerals` is missing"),
        (", start: true", "", "from 2 to 8 bases need"),
        ("##//##", "##/##", "terrain row 17 has 49 symbols, not 50"),
        ("##//##", "##/x##", "terrain row 17 has 'x'"),
        ("terrain: |\n", "terrain: |\n" + "  .\n" * 100, "from 1 to 128 symbols"),
    ],
)
def test_mistakes_are_named(tmp_path, old, new, message):
    path = tmp_path / "mine.yaml"
    path.write_text(DUEL.replace(old, new, 1))
    with pytest.raises(InputError) as error:
        read_map(path)
    assert str(path) in str(error.value) and message in str(error.value)


@pytest.mark.parametrize(
    ("name", "message"),
    [("dule", "nearest is 'duel'"), ("a.scx", "--engine openbw"), ("a.yaml", "No such file")],
)
def test_what_is_not_a_map(name, message):
    with pytest.raises(InputError, match=message):
        read_map(name)


@needs_shared
@pytest.mark.parametrize("path", dumps(), ids=lambda path: path.name.split(".")[0])
def test_probes_mine_on_every_dump(path):
    game_map = read_map(path)
    if len(game_map.start_tiles) < 2:
        with pytest.raises(InputError, match="fewer than two start locations"):
            Arena(game_map, "idle", 0)
        return
    game = Driver(Arena(game_map, "hydras", 0)).run()
    assert np.array_equal(game.match.game.map.walkable, game_map.walkable)
    patches = game.ids(UnitType.MINERAL_FIELD)
    for probe, patch in zip(game.ids(UnitType.PROBE), patches, strict=False):
        game.send(Do.GATHER, probe, patch)
    assert game.run(300).now.stock.minerals >= 50 + 8 * min(4, len(patches))
