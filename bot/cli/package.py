"""`praetor package`."""

import enum
import sys
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.common import Config, Json, Overrides, app, print_json
from bot.cli.play import Venue

_TRIAL = (
    "As {race}, it was ready in {ready_seconds} s, and in {frames} frames it mined "
    "{minerals_mined} minerals and began {buildings_begun} buildings"
)


class EnteredRace(str, enum.Enum):
    PROTOSS = "protoss"
    TERRAN = "terran"
    ZERG = "zerg"
    RANDOM = "random"


@app.command()
def package(
    venue: Annotated[Venue, typer.Option(case_sensitive=False, help="Where it will play.")],
    runtime: Annotated[
        Path,
        typer.Option(metavar="PATH", help="A Windows Python: the embeddable zip, or a folder."),
    ],
    output: Annotated[Path, typer.Option(metavar="FILE.zip", help="The entry to write.")],
    name: Annotated[
        str | None, typer.Option(metavar="N", help="The bot's name there; by default its own.")
    ] = None,
    race: Annotated[
        EnteredRace | None,
        typer.Option(case_sensitive=False, help="The race to enter as; by default the bot's own."),
    ] = None,
    bot: Annotated[
        Path | None, typer.Option(metavar="FILE.py", help="Your own bot, with its neighbours.")
    ] = None,
    require: Annotated[
        list[str] | None,
        typer.Option(
            metavar="R", help="A further library: a name, a .whl, or a requirements .txt."
        ),
    ] = None,
    dlls: Annotated[
        list[Path] | None,
        typer.Option(metavar="DIR", help="Take Microsoft's runtime DLLs along from here."),
    ] = None,
    bwapi_dll: Annotated[
        Path | None, typer.Option(metavar="FILE", help="BWAPI.dll, which SSCAIT and BASIL want.")
    ] = None,
    wheels: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Take Windows wheels from here, offline.")
    ] = None,
    small: Annotated[
        bool, typer.Option("--small", help="Leave out OpenBLAS, as for a venue with a size cap.")
    ] = False,
    config: Config = None,
    overrides: Overrides = None,
    json: Json = False,
) -> None:
    """Build a tournament entry, with its own Python and compiled kernels, and try it."""
    from bot.agent import check_settings
    from bot.api import load_bot
    from bot.runtime.folders import entries_folder
    from bot.runtime.settings import load_settings
    from bot.tournament.package import Order, build_entry

    settings, own = load_settings(config, overrides or ()), load_bot(bot) if bot else None
    if name is None:
        name = own.name.replace(" ", "_") if own else "Praetor"
    entered_as = race.value if race else own.race.name.lower() if own else "protoss"
    check_settings(settings, own, entered_as)
    order = Order(
        *(venue.value, runtime, output, name, settings, bwapi_dll, wheels, small),
        race=entered_as,
        bot=bot and bot.expanduser(),
        requirements=tuple(require or ()),
        dlls=tuple(dlls or ()),
    )
    entry = build_entry(order, entries_folder(), lambda step: print(f"{step}...", file=sys.stderr))
    if json:
        print_json(entry)
        return
    cap = f"the cap is {entry['cap_mb']} MB" if entry["cap_mb"] else "no cap is known"
    print("{output}: {zipped_mb} MB zipped, {unpacked_mb} MB unpacked;".format(**entry), cap)
    for trial in entry["trials"]:
        print(_TRIAL.format(**trial))
    if entry["own_files"]:
        print("Your files in it:", ", ".join(entry["own_files"]))
    for kind in ("warning", "note"):
        for text in entry[f"{kind}s"]:
            print(f"{kind.title()}: {text}")
