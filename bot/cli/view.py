"""`praetor view`."""

import os
import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from bot.cli.common import Config, Json, Overrides, app, print_json, progress
from bot.cli.showing import ladder_page, publisher
from bot.runtime.errors import InputError

if TYPE_CHECKING:
    from bot.replay import Recording
    from bot.runtime.settings import Settings

_PNG_LAYERS = "terrain,squads,actions,fights,search,buildings,plans,memory,bot"


@app.command()
def view(
    path: Annotated[
        Path,
        typer.Argument(
            metavar="RECORDING", help="Or a ladder's folder, or a .rep if you have OpenBW."
        ),
    ],
    output: Annotated[
        Path | None,
        typer.Option(metavar="FILE.html", help="The page. By default it is beside the recording."),
    ] = None,
    summary: Annotated[bool, typer.Option("--summary", help="Sum it up as text.")] = False,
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
    truth: Annotated[
        bool, typer.Option(help="Play the .rep beside a recording, to show the true enemy.")
    ] = True,
    config: Config = None,
    overrides: Overrides = None,
    json: Json = False,
) -> None:
    """Write a game or a ladder as a web page, or show parts of it as text or as an image."""
    from bot.replay.history import frame_text, notes_text, unit_history
    from bot.replay.layers import parse_layers
    from bot.replay.recorder import check_writable
    from bot.replay.snapshot import snapshot
    from bot.runtime.settings import load_settings

    center_px, chosen = _pair("--at", at), parse_layers(layers)
    first, last = _pair("--between", between) or (0, None)
    stop = None if last is None else last + 1
    settings = load_settings(config, overrides or ())
    wants_part = bool(png or notes) or unit is not None or frame is not None
    if os.path.isdir(path):  # noqa: PTH112, as Path's own raises for an overlong name
        if wants_part:
            raise InputError(
                f"{path} is a folder: name one of its recordings to see part of a game"
            )
        _print(_folder(path, settings if truth else None, output, summary, json), json)
        return
    recording = _open(path, settings)
    if not (output or summary or wants_part):
        output = path.with_suffix(".html")
    for file in filter(None, (output, png)):
        check_writable(file, source=path)
    shown: dict[str, Any] = {}
    if summary or output:
        shown = _whole(recording, settings if truth else None, output, summary, json)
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
        shown["page"] = str(output)
    _print(shown, json)


def _print(shown: dict[str, Any], json: bool) -> None:
    if json:
        print_json(shown)
    else:
        print(*shown.values(), sep="\n")


def _open(path: Path, settings: "Settings") -> "Recording":
    from bot.replay import Recording
    from bot.replay.container import is_recording

    if path.suffix.lower() == ".rep" and not is_recording(path):
        from bot.matches.replays import record_replay
        from bot.runtime.folders import Folders

        with progress("Playing the replay"):
            path = record_replay(path, settings, Folders.local().replays)
    return Recording(path)


def _whole(
    recording: "Recording",
    settings: "Settings | None",
    output: Path | None,
    summary: bool,
    json: bool,
) -> dict[str, Any]:
    """Write the page, sum the game up, or both, in one reading."""
    from bot.replay.files import write_text
    from bot.replay.page import PageBuilder
    from bot.replay.review import Review
    from bot.replay.story import tell
    from bot.replay.summary import summary_text

    with progress("Reading the game") as advance:
        truth = publisher(settings).truth(recording) if settings else None
        if output:
            builder = PageBuilder(recording, truth).read(advance)
            write_text(output, builder.document())
        review = Review.of(recording, builder.story if output else tell(recording, truth))
    return {"summary": review.to_plain() if json else summary_text(review)} if summary else {}


def _folder(
    folder: Path, settings: "Settings | None", output: Path | None, summary: bool, json: bool
) -> dict[str, Any]:
    from bot.lab.ladder.rows import CONDITIONS
    from bot.lab.ladder.standings import read_summary
    from bot.replay.recorder import check_writable
    from bot.replay.series import loose_games, series_text

    standings = read_summary(folder) if (folder / CONDITIONS).exists() else loose_games(folder)
    shown: dict[str, Any] = {}
    if output:
        check_writable(output)
    page = ladder_page(standings, settings, output) if output or not summary else None
    if summary:
        with progress("Reading the games") as advance:
            series = publisher(settings).series(standings, advance)
        shown = series if json else {"summary": series_text(series)}
    return shown | ({"page": str(page)} if page else {})


def _pair(option: str, text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    if not (match := re.fullmatch(r"[(\s]*(\d{1,9})[\s,-]+(\d{1,9})[)\s]*", text)):
        raise InputError(f"{option} {text}: expected two whole numbers, such as 1200,3400")
    return int(match[1]), int(match[2])
