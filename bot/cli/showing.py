"""What `play` and `ladder` need in order to show their games: live, and as pages afterwards."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from bot.cli.common import progress
from bot.runtime.errors import InputError

if TYPE_CHECKING:
    from bot.matches.pages import Publisher
    from bot.replay.recorder import Recorder
    from bot.runtime.settings import Settings

Watch = Annotated[bool, typer.Option("--watch", help="Follow the game live, in a web page.")]
Speed = Annotated[
    float,
    typer.Option(min=0.25, max=64, metavar="X", help="With --watch: times a real game's speed."),
]
Page = Annotated[
    bool | None,
    typer.Option("--page/--no-page", help="Write the game's page. By default, unless --json."),
]
GamePages = Annotated[
    bool,
    typer.Option("--pages/--no-pages", help="Write each kept game's page, or leave it to view."),
]


@contextmanager
def recording_to(path: Path | None, watch: bool, speed: float) -> Iterator[list["Recorder"]]:
    """The watchers that record a game to `path`, if there is one, and with `watch` serve it."""
    from bot.replay.recorder import Recorder

    if not (path and watch):
        yield [Recorder(path)] if path else []
        return
    import webbrowser

    from bot.replay.live import Broadcast

    if not speed > 0:  # NaN passes the option's limits
        raise InputError("--speed must be a number")
    with Broadcast(path, speed) as broadcast:
        print(f"watch: {broadcast.url}", file=sys.stderr, flush=True)
        if sys.stderr.isatty():
            webbrowser.open(broadcast.url)
        yield [broadcast]


def publisher(settings: "Settings | None") -> "Publisher":
    from bot.matches.pages import Publisher

    return Publisher(settings, _warn)


def game_page(recording: Path, settings: "Settings") -> str | None:
    """Write a played game's page. A failure is told, and does not cost the game's report."""
    try:
        with progress("Writing the page") as advance:
            return str(publisher(settings).game_page(recording, advance))
    except InputError as error:
        _warn(f"no page: {error}")
        return None


def ladder_page(
    standings: dict[str, Any], settings: "Settings | None", path: Path | None = None
) -> Path:
    """Write results.html, and the page of each kept game that lacks one."""
    with progress("Writing the pages") as advance:
        return publisher(settings).ladder_page(standings, advance, path)


def bare_ladder_page(standings: dict[str, Any]) -> Path:
    """Write results.html without reading a recording."""
    from bot.replay.ladder_page import write_ladder_page
    from bot.replay.series import review_series

    return write_ladder_page(review_series(standings, lambda _: {}))


def _warn(text: str) -> None:
    from bot.replay.names import printable

    print(printable(text), file=sys.stderr)
