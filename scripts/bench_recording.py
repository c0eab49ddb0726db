"""Measures what recording a game costs, and how smoothly its page plays.

    python scripts/bench_recording.py RECORDING [--browser]

Two bots rerun the game frame about, one with a recorder, so both meet the same noise.
"""

import argparse
import shutil
import tempfile
import time
from pathlib import Path
from types import SimpleNamespace

import numpy as np

from bot.matches.timing import FIRST_TIMED_FRAME, collect_due, manual_collection
from bot.replay import Recording
from bot.replay.page import page
from bot.replay.recorder import Recorder
from bot.replay.rerun import new_agent
from bot.runtime.kernels import warm

BUSY_UNITS = 250
BROWSER_SCRIPT = """async () => {
  const { game } = viewer;
  const timed = async (number) => {
    const started = performance.now();
    viewer.show(await game.scene(number));
    return performance.now() - started;
  };
  const steps = [], jumps = [];
  for (let i = 1; i <= 40; i++) jumps.push(await timed((i * 7919) % game.frameCount));
  for (let i = 0; i < 300; i++) {
    await new Promise(requestAnimationFrame);
    steps.push(await timed(Math.floor(game.frameCount * 0.7) + 2 * i));
  }
  return { "a step of play": steps, "a jump": jumps };
}"""


def measure_recorder(recording: Recording, path: Path) -> None:
    plain, watched, recorder = new_agent(recording), new_agent(recording), Recorder(path)
    recorder.start(watched)
    rows = []
    with manual_collection():
        for frame in recording.frames():
            seen, cost_ms = frame.observation, {}
            for agent in (plain, watched) if frame.number // 7 % 2 else (watched, plain):
                agent.budget.expect(frame.cuts)
                started = time.thread_time()
                if agent is watched:
                    recorder.before_frame(seen)
                commands = agent.step(seen)
                if agent is watched:
                    recorder.after_frame(seen, commands, frame.total_ms)
                cost_ms[agent] = (time.thread_time() - started) * 1000
            collect_due()
            rows.append((len(seen.units), cost_ms[plain], cost_ms[watched], path.stat().st_size))
    recorder.end(SimpleNamespace(result=recording.result))
    table = np.array(rows)
    table[1:, 3] = np.diff(table[:, 3])
    table = table[FIRST_TIMED_FRAME:]
    print(f"{recording.frame_count} frames, {path.stat().st_size / 1e6:.2f} MB")
    for name, part in (("all", table), ("busy", table[table[:, 0] >= BUSY_UNITS])):
        if len(part):
            units, without_ms, with_ms, size = part.mean(axis=0)
            print(
                f"{name}: {len(part)} frames of {units:.0f} units, "
                f"{size * 20_000 / 1e6:.1f} MB for 20,000, CPU {without_ms:.3f} ms a frame, "
                f"recorded {with_ms:.3f} ms ({with_ms / without_ms - 1:+.1%})"
            )


def measure_page(recording: Recording, path: Path) -> None:
    from playwright.sync_api import sync_playwright

    started = time.process_time()
    path.write_text(page(recording), encoding="utf-8")
    print(f"page: {path.stat().st_size / 1e6:.1f} MB in {time.process_time() - started:.1f} s")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        tab = browser.new_page(viewport={"width": 1440, "height": 900})
        tab.goto(path.as_uri())
        tab.wait_for_selector("body[data-frame]")
        print(f"opens in {tab.evaluate('performance.now()'):.0f} ms")
        for name, times in tab.evaluate(BROWSER_SCRIPT).items():
            print(f"{name}: median {np.median(times):.1f} ms, worst {max(times):.0f} ms")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("recording", type=Recording)
    parser.add_argument("--browser", action="store_true", help="measure the page instead")
    arguments = parser.parse_args()
    warm()
    with tempfile.TemporaryDirectory() as folder:
        if arguments.browser:
            measure_page(arguments.recording, Path(folder) / "game.html")
        else:
            measure_recorder(arguments.recording, Path(folder) / "game.rec")
