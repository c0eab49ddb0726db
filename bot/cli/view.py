"""`praetor view`."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from bot.cli.common import Config, Json, Overrides, app, print_json, progress
from bot.runtime.errors import InputError

if TYPE_CHECKING:
    from bot.replay import Recording

_PNG_LAYERS = "terrain,squads,actions,fights,search,buildings,plans,memory"


@app.command()
def view(
    path: Annotated[
        Path, typer.Argument(metavar="RECORDING", help="Or a .rep, if you have OpenBW.")
    ],
    output: Annotated[
        Path | None,
        typer.Option(metavar="FILE.html", help="The page. By default it is beside the recording."),
    ] = None,
    summary: Annotated[bool, typer.Option("--summary", help="Sum the game up as text.")] = False,
    notes: Annotated[
        str | None, typer.Option(metavar="KINDS", help="List notes, such as order,error or all.")
    ] = None,
    unit: Annotated[
        int | None, typer.Option(min=0, metavar="ID", help="List one unit's decisions.")
    ] = None,
    between: Annotated[
        str | None, typer.Option(metavar="A,B", help="Limit --notes and --unit to these frames.")
    ] = None,
    frame: Annotated[
        int | None, typer.Option(min=0, metavar="N", help="Show one frame, as text or with --png.")
    ] = None,
    png: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Draw --frame, or else the last frame.")
    ] = None,
    at: Annotated[
        str | None, typer.Option(metavar="X,Y", help="Zoom the frame in on this pixel.")
    ] = None,
    span: Annotated[
        int, typer.Option(min=64, max=8192, metavar="PX", help="The width shown around --at.")
    ] = 1152,
    layers: Annotated[
        str, typer.Option(metavar="NAMES", help="The image's layers, or all or none.")
    ] = _PNG_LAYERS,
    config: Config = None,
    overrides: Overrides = None,
    json: Json = False,
) -> None:
    """Write a recording as one web page, or show parts of it as text or as an image."""
    from bot.replay.history import frame_text, notes_text, unit_history
    from bot.replay.layers import parse_layers
    from bot.replay.recorder import check_writable
    from bot.replay.snapshot import snapshot
    from bot.replay.summary import summary_plain, summary_text, tell

    center_px, chosen = _pair("--at", at), parse_layers(layers)
    first, last = _pair("--between", between) or (0, None)
    stop = None if last is None else last + 1
    recording = _open(path, config, overrides)
    if not (output or summary or png or notes) and unit is None and frame is None:
        output = path.with_suffix(".html")
    for file in filter(None, (output, png)):
        check_writable(file, source=path)
    shown: dict[str, Any] = {}
    if summary:
        story = tell(recording)
        shown["summary"] = (summary_plain if json else summary_text)(recording, story)
    if notes:
        shown["notes"] = notes_text(recording, notes.lower().split(","), first, stop)
    if unit is not None:
        shown["unit"] = unit_history(recording, unit, first, stop)
    if png:
        moment = recording.frame(recording.frame_count - 1 if frame is None else frame)
        snapshot(recording.game, moment, chosen, center_px, span).save(png, "PNG")
        shown["png"] = str(png)
    elif frame is not None:
        shown["frame"] = frame_text(recording, recording.frame(frame), center_px, span)
    if output:
        shown["page"] = _write_page(recording, output)
    if json:
        print_json(shown)
    else:
        print(*shown.values(), sep="\n")


def _open(path: Path, config: str | None, overrides: list[str] | None) -> "Recording":
    from bot.replay import Recording
    from bot.replay.container import is_recording

    if path.suffix.lower() == ".rep" and not is_recording(path):
        from bot.matches.replays import record_replay
        from bot.runtime.folders import Folders
        from bot.runtime.settings import load_settings

        with progress("Playing the replay"):
            settings = load_settings(config, overrides or ())
            path = record_replay(path, settings, Folders.local().replays)
    return Recording(path)


def _pair(option: str, text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    if not (match := re.fullmatch(r"[(\s]*(\d{1,9})[\s,-]+(\d{1,9})[)\s]*", text)):
        raise InputError(f"{option} {text}: expected two whole numbers, such as 1200,3400")
    return int(match[1]), int(match[2])


def _write_page(recording: "Recording", output: Path) -> str:
    from bot.replay.page import page

    with progress("Writing the page") as advance:
        output.write_text(page(recording, advance), encoding="utf-8")
    return str(output)
