import json

import pytest
from PIL import Image
from typer.testing import CliRunner

from bot.cli.map import app
from bot.runtime.errors import InputError
from tests.shared import SHARED, needs_shared

pytestmark = needs_shared
BENZENE = SHARED / "maps/ladder/benzene.frame0.bin"


def run(*arguments):
    return CliRunner().invoke(app, ["map", *map(str, arguments)], catch_exceptions=False).stdout


def test_json_and_picture(tmp_path):
    report = json.loads(run(BENZENE, "--json", "--png", tmp_path / "a.png", "--distance-to", 0))
    assert sorted(report["start_locations"]) == [[7, 96], [117, 13]]
    assert report["bases"][0]["depot"] == [7, 96]
    assert all(len(choke["center"]) == 2 for choke in report["chokes"])
    assert report["analysis_ms"] > 0
    with Image.open(tmp_path / "a.png") as image:
        assert image.width == 1024


def test_a_start_without_a_base_is_explained(tmp_path):
    water = SHARED / "maps/awkward/only_water.frame0.bin"
    assert "has no base" in run(water, "--png", tmp_path / "a.png", "--distance-to", "64,64")


@pytest.mark.parametrize(("png", "goal"), [("a.png", "12"), ("a.png", "1,x"), ("no/a.png", "0")])
def test_bad_input(tmp_path, png, goal):
    with pytest.raises(InputError):
        run(BENZENE, "--png", tmp_path / png, "--distance-to", goal)
