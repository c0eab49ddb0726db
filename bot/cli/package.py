"""`praetor package`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.common import Config, Json, Overrides, app, print_json
from bot.cli.play import Venue


@app.command()
def package(
    venue: Annotated[Venue, typer.Option(case_sensitive=False, help="Where it will play.")],
    runtime: Annotated[
        Path,
        typer.Option(metavar="PATH", help="A Windows Python: the embeddable zip, or a folder."),
    ],
    output: Annotated[Path, typer.Option(metavar="FILE.zip", help="The entry to write.")],
    name: Annotated[str, typer.Option(metavar="N", help="The bot's name there.")] = "Praetor",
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
    """Build a tournament entry, with its own Python and compiled kernels."""
    from bot.agent import check_settings
    from bot.runtime.folders import Folders
    from bot.runtime.settings import load_settings
    from bot.tournament.package import Order, build_entry

    settings = load_settings(config, overrides or ())
    check_settings(settings)
    order = Order(venue.value, runtime, output, name, settings, bwapi_dll, wheels, small)
    cache = Folders.local().cache.parent / "entries"
    entry = build_entry(order, cache, lambda step: print(f"{step}...", file=sys.stderr))
    if json:
        print_json(entry)
        return
    cap = f"the cap is {entry['cap_mb']} MB" if entry["cap_mb"] else "no cap is known"
    print("{output}: {zipped_mb} MB zipped, {unpacked_mb} MB unpacked;".format(**entry), cap)
    for warning in entry["warnings"]:
        print("Warning:", warning)
