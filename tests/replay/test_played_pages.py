"""The pages of games that the bot has played: a loss, a draw, a cut-off one and a ladder's."""

import json
import re

import pytest

from bot import Praetor, run_game
from bot.replay import Recording
from bot.rules import UnitOrder, UnitType
from bot.runtime.folders import CONFIG
from bot.runtime.trace import Layer
from tests.matches.helpers import start_praetor
from tests.replay.pages import reach, seek, written
from tests.replay.staged import praetor

DRILLS = CONFIG / "drills"
CRIPPLED = ["economy.max_probes=4", "strategy.opening=two_gate_zealots"]


@pytest.fixture(scope="module")
def games(tmp_path_factory):
    folder = tmp_path_factory.mktemp("games")
    paths = {name: folder / f"{name}.rec" for name in ("loss", "draw", "cut", "workers")}
    slow = "runtime.slow_frame_ms=1"
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PRAETOR_HOME", str(folder))
        run_game(Praetor, "zergling_rush", record=paths["loss"], settings=CRIPPLED)
        run_game(Praetor, "zergling_rush", record=paths["draw"], frames=6000, settings=[slow])
        run_game(Praetor, "worker_rush", record=paths["workers"], frames=4500)
    whole = paths["draw"].read_bytes()
    paths["cut"].write_bytes(whole[: len(whole) * 4 // 5])
    for path in paths.values():
        written(path)
    return paths


@pytest.fixture
def open_game(open_page, games):
    return lambda name: open_page(games[name].with_suffix(".html"))


@pytest.mark.parametrize(
    ("name", "result"), [("loss", "Lost"), ("draw", "Draw"), ("cut", "Cut off")]
)
def test_the_top_tells_the_result_and_the_opening_and_the_end_can_be_shown(
    open_game, games, name, result
):
    page, recording = open_game(name), Recording(games[name])
    assert page.text_content("#result") == result
    assert "opened two gate zealots" in page.text_content("#setting")
    assert "Chance of winning" in page.text_content("#outlook-caption")
    page.keyboard.press("End")
    reach(page, recording.frame_count - 1)


def test_a_deciding_moment_is_a_click_away(open_game):
    page = open_game("loss")
    seek(page, 0)
    page.click("#moments button >> nth=0")
    reach(page, page.evaluate("viewer.game.moments[0].frame"))
    assert re.search(r"lost [\d,]+, killed [\d,]+", page.text_content("#moments"))
    assert "likely cause" in page.text_content("#setting")


def test_the_timeline_opens_on_what_mattered_and_a_filter_keeps_its_place(open_game):
    page = open_game("draw")
    assert "zergling" in page.text_content("#events") and " ms" not in page.text_content("#events")
    seek(page, 5900)
    page.click("#kinds label:has([name=build])")
    row, box = (page.locator(part).bounding_box() for part in ("#events .current", "#events"))
    assert page.evaluate("document.getElementById('events').scrollTop") > 0
    assert box["y"] <= row["y"] <= box["y"] + box["height"] - row["height"] + 1


@pytest.mark.parametrize("name", ["loss", "draw", "cut"])
def test_no_panel_covers_the_map_with_every_layer_on(open_game, name):
    page = open_game(name)
    page.set_viewport_size({"width": 1280, "height": 720})
    for box in page.locator("#layers label:has(input:not(:checked))").element_handles():
        box.click()
    on_top = """() => {
      const { left, top, width, height } = document.getElementById("map").getBoundingClientRect();
      const shares = [0.01, 0.25, 0.5, 0.75, 0.99];
      const at = (x, y) => document.elementFromPoint(left + x * width, top + y * height).id;
      return [...new Set(shares.flatMap((x) => shares.map((y) => at(x, y))))];
    }"""
    assert page.evaluate(on_top) == ["map"]
    last = page.locator("#panels section").last
    last.scroll_into_view_if_needed()
    assert last.bounding_box()["y"] < 720
    assert page.evaluate("document.documentElement.scrollHeight") <= 720


def lone_deaths(path):
    """Each frame on which the only squad lost its only unit, and the squad's label."""
    alone = None
    for frame in Recording(path).frames():
        if alone and alone[1] not in frame.observation.units["id"]:
            yield frame.number, alone[0]
        rows = frame.pictures[Layer.SQUADS].rows if Layer.SQUADS in frame.pictures else []
        is_alone = len(rows) == len(frame.held) == 1 and rows[0].endswith("(1)")
        alone = (rows[0], *frame.held) if is_alone else None


def test_a_squad_is_gone_from_the_page_when_its_last_unit_dies(open_game, games):
    deaths = ((name, *death) for name in ("draw", "loss") for death in lone_deaths(games[name]))
    name, frame, label = next(deaths)
    page = open_game(name)
    seek(page, frame - 1)
    assert label in page.text_content("[data-layer=squads]")
    seek(page, frame + 1)
    assert label not in page.text_content("[data-layer=squads]")


def test_a_probe_is_labelled_with_its_real_job(open_game, games):
    page, fighters, jobs = open_game("workers"), {}, {}
    for frame in Recording(games["workers"]).frames(step=8):
        rows = frame.observation.units
        for unit, order in rows[rows["type"] == UnitType.PROBE][["id", "order"]].tolist():
            if order == UnitOrder.ATTACK_UNIT:
                fighters[unit] = frame.number
            elif order == UnitOrder.MINING_MINERALS and unit in fighters:
                jobs[unit] = fighters[unit], frame.number
    unit, (fought, mined) = next(iter(jobs.items()))
    page.evaluate(f"viewer.select({unit})")
    seek(page, fought)
    assert re.match(r"\w.* → scv #\d+", page.text_content("#unit-state"), re.IGNORECASE)
    seek(page, mined)
    assert page.text_content("#unit-state").startswith("mining")


def test_a_change_of_plan_shows_the_plan_just_chosen(open_page, tmp_path, capsys):
    scene, text = tmp_path / "sandwich.yaml", (DRILLS / "protoss/sandwich.yaml").read_text()
    scene.write_text(text.replace("terrain/", f"{DRILLS.as_posix()}/terrain/") + "engines: [arena]")
    drill = ("drill", scene, "--engine", "arena", "--runs", 1, "--with-only")
    praetor(capsys, *drill, "--record", tmp_path)
    page = open_page(written(tmp_path / "sandwich-with.rec"))
    change = page.evaluate("viewer.game.events.find((event) => event.kind === 'search')")
    page.click("#events button:has(.kind:text('search')) >> nth=0")
    reach(page, change["frame"])
    panel = page.locator("[data-layer=search]")
    assert panel.locator("th").all_text_contents() == ["plan", "gain", "±", "playouts"]
    assert change["title"].startswith(panel.locator("tr.chosen td").first.text_content())
    assert "squad" in page.evaluate("viewer.game.events.find((e) => e.kind === 'order').title")


def test_a_lost_ladder_reads_as_lost_and_links_to_its_games(open_page, tmp_path, capsys):
    changes = [word for change in CRIPPLED for word in ("--set", change)]
    folder = tmp_path / "ladder #1"
    games = ("--opponent", "zergling_rush", "--games", 2, "--maps", "duel", "--folder", folder)
    assert praetor(capsys, "ladder", *games, *changes)[0] == 0
    page = open_page(folder / "results.html", "#games")
    assert page.locator("#opponents .filled").bounding_box()["width"] == 0
    assert "0%" in page.text_content("#opponents") and "95% interval" in page.text_content("main")
    page.click("#filters [name=Wins]")
    assert "None." in page.text_content("#games tbody")
    page.click("#filters [name=Losses]")
    page.click("#games th button:text('#')")
    page.click("#games th button:text('#')")
    assert page.locator("#games tbody td:first-child").all_text_contents() == ["2", "1"]
    causes = json.loads(praetor(capsys, "view", folder, "--summary", "--json")[1])["causes"]
    assert sum(group["count"] for group in causes) == 2
    assert causes[0]["cause"].capitalize() in page.text_content("#causes")
    page.click("#games a:text-is('Open')")
    page.wait_for_selector("body[data-frame]")
    assert page.text_content("#result") == "Lost"


def test_a_running_game_is_followed_on_loopback_and_its_page_is_named(browser):
    game = start_praetor("play", "--watch", "--speed", 4, "--frames", 900)
    try:
        lines = (line.decode() for line in game.stderr)
        url = next(line for line in lines if line.startswith("watch: ")).split()[1]
        assert url.startswith("http://127.0.0.1:")
        page = browser.new_page()
        page.goto(url, timeout=300_000)
        page.wait_for_selector("#result:text('Live')")
        page.select_option("#speed", "16")
        page.wait_for_selector("#result:text('Draw')", timeout=120_000)
        assert page.evaluate("viewer.game.lastFrame") == 900
        assert re.search(rb"page: .*\.html", game.communicate()[0])
    finally:
        game.kill()
