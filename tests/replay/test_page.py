import pytest

from bot.replay import Recording
from bot.replay.page import page as page_text
from tests.replay.staged import MARKUP, ZEALOT


@pytest.fixture(scope="module")
def page_file(staged_file):
    path = staged_file.with_suffix(".html")
    path.write_text(page_text(Recording(staged_file)), encoding="utf-8")
    return path


@pytest.fixture
def page(open_page, page_file):
    return open_page(page_file)


def reach(page, frame):
    page.wait_for_selector(f'body[data-frame="{frame}"]')


def picture(page):
    return page.evaluate("document.getElementById('map').toDataURL()")


def test_names_stay_text(page):
    page.fill("#scrub", "460")
    reach(page, 460)
    for place in ("#title", "#events", "#rows"):
        assert MARKUP[:40] in page.text_content(place)
    assert page.locator("img").count() == 0 and page.evaluate("window.hacked") is None


def test_it_plays_pauses_and_steps(page):
    page.click("#play")
    page.wait_for_function("() => document.body.dataset.frame > 20")
    page.click("#play")
    paused = int(page.input_value("#frame"))
    page.keyboard.press("ArrowLeft")
    reach(page, paused - 1)
    page.select_option("#speed", "64")
    page.click("#play")
    reach(page, 599)
    assert page.text_content("#play") == "Play" and "592 minerals" in page.text_content("#stock")


def test_the_timeline_leads_to_a_battle_and_a_click_to_a_units_history(page):
    page.click("#events >> text=main engages")
    reach(page, 210)
    x, y = page.evaluate("viewer.map.toScreen(710, 600)")
    page.click("#map", position={"x": x, "y": y})
    page.wait_for_selector(f"text=zealot #{ZEALOT}")
    assert "at 710,600" in page.text_content("#unit-state")
    history = page.locator("#history span").all_text_contents()
    assert history == ["charge #4", "sent attack_unit #4"]
    for text, frame in (("lost 1 zealot", 299), ("micro took 40 ms", 500)):
        page.click(f"#events >> text={text}")
        reach(page, frame)
    assert "not in sight" in page.text_content("#unit-state")


def test_layers_and_zoom_change_the_map(page):
    page.fill("#scrub", "250")
    reach(page, 250)
    seen = {picture(page)}
    for layer in ("threat", "terrain", "squads", "actions", "fog"):
        page.click(f"#layers [name={layer}]")
        seen.add(picture(page))
    zoom = page.evaluate("viewer.map.zoom")
    page.hover("#map")
    page.mouse.wheel(0, -400)
    page.wait_for_function("(before) => viewer.map.zoom > before", arg=zoom)
    assert len(seen | {picture(page)}) == 7


def test_charts_seek_and_a_frame_can_be_saved(page):
    page.click(".plot >> nth=3")
    page.wait_for_function("() => Math.abs(document.body.dataset.frame - 300) < 5")
    assert "mean 0.75" in page.text_content("#charts")
    with page.expect_download() as saving:
        page.click("#save")
    assert saving.value.path().read_bytes().startswith(b"\x89PNG")
