"""The page, in a real browser, on a scripted game whose every fact is known."""

import pytest

from tests.replay.pages import picture, reach, seek, written
from tests.replay.staged import LING, MARKUP, ZEALOT


@pytest.fixture(scope="module")
def page_file(staged_file):
    return written(staged_file)


@pytest.fixture
def page(open_page, page_file):
    return open_page(page_file)


def test_names_stay_text(page):
    seek(page, 460)
    for place in ("#title", "#events", "#panels"):
        assert MARKUP[:40] in page.text_content(place)
    assert page.locator("img").count() == 0 and page.evaluate("window.hacked") is None


def test_it_plays_pauses_and_steps(page):
    seek(page, 0)
    page.click("#play")
    page.wait_for_function("() => document.body.dataset.frame > 20")
    page.click("#play")
    paused = page.evaluate("viewer.frame")
    page.keyboard.press("ArrowLeft")
    reach(page, paused - 1)
    page.select_option("#speed", "64")
    page.click("#play")
    reach(page, 599)
    assert page.text_content("#play") == "Play" and "592 minerals" in page.text_content("#stock")


def test_playback_keys_work_after_a_switch_is_clicked(page):
    seek(page, 100)
    page.click("#layers label:has([name=threat])")
    page.keyboard.press("ArrowRight")
    reach(page, 101)
    page.keyboard.press("Space")
    page.wait_for_function("() => document.body.dataset.frame > 105")
    assert page.is_checked("#layers [name=threat]")


def test_a_frame_that_is_typed_during_play_is_not_lost(page):
    seek(page, 0)
    page.select_option("#speed", "0.25")
    page.click("#play")
    page.click("#frame")
    for digit in "400":
        shown = page.evaluate("viewer.frame")
        page.keyboard.type(digit)
        page.wait_for_function("(shown) => document.body.dataset.frame > shown", arg=shown)
    page.keyboard.press("Enter")
    assert 400 <= page.evaluate("viewer.frame") < 500


def test_play_is_the_first_stop_of_the_tab_key(page):
    page.keyboard.press("Tab")
    assert page.evaluate("document.activeElement.id") == "play"


def choose_the_zealot(page):
    seek(page, 215)
    page.evaluate("viewer.lookAt([715, 600])")
    x, y = page.evaluate("viewer.camera.toScreen(715, 600)")
    page.click("#map", position={"x": x, "y": y})
    page.wait_for_selector(f"#unit-name:text('Zealot #{ZEALOT}')")
    return x, y


def test_a_unit_in_a_battle_shows_its_action_and_a_target_to_click(page):
    choose_the_zealot(page)
    state = page.text_content("#unit-state")
    assert f"charge → zergling #{LING}" in state and "at 715,600" in state
    page.wait_for_selector("#history >> text=sent attack unit")
    seek(page, 205)
    assert "charge" not in page.text_content("#history")  # that is still to come
    seek(page, 215)
    page.click("#unit-state button")
    page.wait_for_selector(f"#unit-name:text('Zergling #{LING}')")


def test_a_dead_unit_keeps_its_type_and_says_when_it_died(page):
    choose_the_zealot(page)
    seek(page, 400)
    assert page.text_content("#unit-name") == f"Zealot #{ZEALOT}"
    assert page.text_content("#unit-state").startswith("Died at 0:12")


def test_hovering_names_a_unit_and_following_keeps_it_in_the_middle(page):
    x, y = choose_the_zealot(page)
    page.hover("#map", position={"x": x + 1, "y": y})
    assert "Zealot" in page.text_content("#tip") and "60/60 shields" in page.text_content("#tip")
    page.click("#follow")
    seek(page, 290)
    assert page.evaluate("viewer.camera.center") == [790, 600]


def test_the_address_restores_the_moment_view_layers_and_unit(page):
    state = "[viewer.frame, viewer.camera.center.map(Math.round), viewer.camera.zoom.toFixed(2),"
    state += " [...viewer.layers].sort(), viewer.unit.id]"
    choose_the_zealot(page)
    page.click("#zoom-in")
    page.click("#layers label:has([name=threat])")
    page.wait_for_function("() => location.hash.includes('threat')")
    before = page.evaluate(state)
    page.reload()
    reach(page, 215)
    assert page.evaluate(state) == before and before[-1] == ZEALOT


def test_layers_and_zoom_change_the_map(page):
    seek(page, 250)
    page.click("#fit")
    seen = {picture(page)}
    for layer in ("threat", "terrain", "squads", "fog"):
        page.click(f"#layers label:has([name={layer}])")
        seen.add(picture(page))
    zoom = page.evaluate("viewer.camera.zoom")
    page.hover("#map")
    page.mouse.wheel(0, -400)
    page.wait_for_function("(before) => viewer.camera.zoom > before", arg=zoom)
    assert len(seen | {picture(page)}) == 6


def test_an_empty_layer_says_why(page):
    page.click("#layers label:has([name=search])")
    assert "weighs nothing" in page.text_content("[data-layer=search]")
    assert "No replay" in page.text_content("[data-layer=truth]")


def test_a_chart_has_axes_a_unit_and_figures_under_the_pointer(page):
    page.set_viewport_size({"width": 1280, "height": 720})
    page.click("#tabs [name=charts]")
    chart = page.locator("[data-chart=Army]")
    chart.locator("text.time").first.wait_for()
    assert chart.locator("text.scale").all_text_contents() == ["0", "50", "100"]
    assert chart.locator("text.time").first.text_content() == "0:00"
    assert "minerals plus gas" in chart.text_content()
    chart.locator("svg").hover(position={"x": 60, "y": 20})
    assert "ours: 100" in page.text_content("#tip")
    clipped = "(keys) => keys.filter((key) => key.scrollWidth > key.clientWidth).length"
    assert page.eval_on_selector_all("#charts .keys", clipped) == 0


def test_a_click_on_the_spike_lands_on_the_slowest_frame_and_all_figures_agree(page):
    page.click("#tabs [name=charts]")
    chart = page.locator("[data-chart='Frame time']")
    chart.locator("text.time").first.wait_for()
    x = page.evaluate("viewer.charts.at(-1).plot.x(500)")
    chart.locator("svg").click(position={"x": x + 2, "y": 20})
    reach(page, 500)
    assert "this frame 40.25" in chart.text_content()
    assert "the whole frame40.25" in page.text_content("[data-layer=timing]")
    assert max(page.evaluate("viewer.game.times.worst")) < 41  # frame 0 took longer


def test_a_frame_can_be_saved(page):
    with page.expect_download() as saving:
        page.click("#save")
    assert saving.value.path().read_bytes().startswith(b"\x89PNG")
