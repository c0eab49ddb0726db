"""Drives a replay page."""

from bot.replay import Recording
from bot.replay.page import page


def written(recording):
    path = recording.with_suffix(".html")
    path.write_text(page(Recording(recording)), encoding="utf-8")
    return path


def reach(tab, frame):
    tab.wait_for_selector(f'body[data-frame="{frame}"]')


def seek(tab, frame):
    tab.fill("#scrub", str(frame))
    reach(tab, frame)


def picture(tab):
    return tab.evaluate("viewer.refresh().then(() => document.getElementById('map').toDataURL())")
