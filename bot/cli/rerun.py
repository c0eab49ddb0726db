"""`praetor rerun`."""

import sys
from pathlib import Path
from types import SimpleNamespace
from typing import TYPE_CHECKING, Annotated, Any

import typer

from bot.cli.common import Json, Overrides, app, print_json, warm_kernels
from bot.runtime.errors import InputError

if TYPE_CHECKING:
    from bot.replay.rerun import Rerun

_SHOWN_ERRORS = 5
_PROFILED_FUNCTIONS = 45


@app.command()
def rerun(
    path: Annotated[Path, typer.Argument(metavar="RECORDING")],
    bot_file: Annotated[
        Path | None,
        typer.Option("--bot", metavar="FILE.py", help="Your own bot, in place of Praetor."),
    ] = None,
    until: Annotated[
        int | None, typer.Option(min=0, metavar="FRAME", help="Stop after this frame.")
    ] = None,
    debug: Annotated[
        bool, typer.Option("--debug", help="Enter the last frame in Python's debugger.")
    ] = False,
    keep_going: Annotated[
        bool, typer.Option("--keep-going", help="Carry on past the first difference.")
    ] = False,
    profile: Annotated[
        bool, typer.Option("--profile", help="List the costliest functions, on standard error.")
    ] = False,
    record: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Record what the bot decides this time.")
    ] = None,
    save: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Save the bot's state where the rerun stops."),
    ] = None,
    restore: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Go on from a state that you saved. It can run code."),
    ] = None,
    overrides: Overrides = None,
    json: Json = False,
) -> None:
    """Feed a recording back to the bot, and compare its commands. Exits 1 if they differ."""
    from bot.api import load_bot
    from bot.replay import Recording
    from bot.replay.recorder import Recorder, check_writable
    from bot.replay.rerun import Rerun, new_agent
    from bot.replay.state import load_state, save_state
    from bot.runtime.folders import Folders

    if restore and (overrides or record):
        raise InputError("--restore goes with neither --set nor --record, which start at frame 0")
    if debug and (json or profile):
        raise InputError("--debug goes with neither --json nor --profile")
    recording = Recording(path)
    for output in filter(None, (record, save)):
        check_writable(output, source=path)
    bot = load_bot(bot_file) if bot_file else None  # first, as a saved state names its classes
    if restore:
        run = Rerun(recording, *load_state(restore, recording))
    else:
        run = Rerun(recording, new_agent(recording, overrides or (), Folders.local().cache, bot))
    warm_kernels()
    last = min(recording.frame_count - 1, recording.frame_count if until is None else until)
    if last < run.next_frame:
        raise InputError(f"{restore} is already past frame {last}")
    if record:
        run.recorder = Recorder(record)
        run.recorder.start(run.agent)
    _run(run, last, keep_going, debug, profile)
    if run.recorder:
        whole = run.next_frame == recording.frame_count
        run.recorder.end(SimpleNamespace(result=recording.result if whole else None))
    if save:
        while _is_in_mid_thought(run) and run.next_frame < recording.frame_count:
            run.run(run.next_frame, keep_going=True)
        save_state(save, recording, run.agent, run.next_frame)
    (print_json if json else _show)(_verdict(run))
    raise typer.Exit(1 if run.first_difference else 0)


def _is_in_mid_thought(run: "Rerun") -> bool:
    search = getattr(getattr(run.agent.bot, "tactics", None), "search", None)
    return bool(search and search.is_deciding)


def _run(run: "Rerun", last: int, keep_going: bool, debug: bool, profile: bool) -> None:
    import cProfile
    import pdb
    import pstats

    if debug:
        run.run(last - 1, keep_going=True)
        run.run(last, step=lambda agent, seen: pdb.runcall(agent.step, seen) or [])
    elif profile:
        profiler = cProfile.Profile()
        run.run(last, keep_going, lambda agent, seen: profiler.runcall(agent.step, seen))
        stats = pstats.Stats(profiler, stream=sys.stderr).strip_dirs()
        for order in ("cumulative", "tottime"):
            stats.sort_stats(order).print_stats(_PROFILED_FUNCTIONS)
    else:
        run.run(last, keep_going)


def _verdict(run: "Rerun") -> dict[str, Any]:
    from bot.matches.timing import FIRST_TIMED_FRAME, summarize

    timed = {frame: ms for frame, ms in run.cpu_ms.items() if frame >= FIRST_TIMED_FRAME}
    return {
        "identical": run.first_difference is None,
        "first_difference": run.first_difference,
        "differing_frames": run.differing_frames,
        "frames": len(run.cpu_ms),
        "last_frame": run.next_frame - 1,
        "errors": len(run.errors),
        "faults": run.errors[:_SHOWN_ERRORS],
        "frame_cpu_ms": summarize(list(timed.values())),
        "slowest_frames": sorted(timed, key=timed.__getitem__, reverse=True)[:5],
        "stage_ms": {
            stage: round(ms / len(run.cpu_ms), 3) for stage, ms in run.stage_ms.most_common()
        },
    }


def _show(verdict: dict[str, Any]) -> None:
    from bot.replay.names import printable

    if difference := verdict["first_difference"]:
        print(f"first difference at frame {difference['frame']}")
        for when in ("recorded", "now"):
            print(f"  {when}: {'; '.join(difference[when]) or 'nothing else'}")
        print("{differing_frames} of {frames} frames differ".format(**verdict))
    else:
        print("identical up to frame {last_frame}".format(**verdict))
    times = "mean {mean:.2f}, p99 {p99:.1f}, max {max:.1f}".format(**verdict["frame_cpu_ms"])
    print(f"CPU ms a frame: {times}; the slowest are {verdict['slowest_frames']}")
    if stages := verdict["stage_ms"]:
        print("ms a frame by stage:", ", ".join(f"{name} {ms}" for name, ms in stages.items()))
    print(f"errors: {verdict['errors']}", *map(printable, verdict["faults"]), sep="\n  ")
