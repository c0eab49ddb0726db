"""What all commands share. Commands import heavy modules inside their bodies, to start quickly."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated, Any

import typer
from rich.console import Console
from rich.progress import Progress

from bot.runtime.errors import InputError

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)

Json = Annotated[bool, typer.Option("--json", help="Print one JSON value and nothing else.")]
Config = Annotated[
    str | None, typer.Option(metavar="FILE", help="A settings file, or easy, standard or hard.")
]


def each_once(overrides: list[str] | None) -> list[str] | None:
    """Refuse two values for one setting, since one of them would be lost."""
    from bot.runtime.documents import fold

    first: dict[tuple[str, ...], str] = {}
    for override in overrides or ():
        name, _, value = override.partition("=")
        if first.setdefault(tuple(map(fold, name.split("."))), value) != value:
            raise InputError(f"{name} is set twice; give it once, and a list as a,b")
    return overrides


Overrides = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="A.B=VALUE", help="Change one setting.", callback=each_once),
]


@app.callback(invoke_without_command=True)
def praetor(context: typer.Context) -> None:
    """A bot for StarCraft: Brood War."""
    if context.invoked_subcommand is None:
        print(context.get_help())


def console() -> Console:
    """Standard output. Names from games and users are never read as markup."""
    return Console(markup=False, emoji=False, highlight=False)


def print_json(value: Any) -> None:
    print(json.dumps(value))


@contextmanager
def progress(description: str) -> Iterator[Callable[[int, int], None]]:
    """A bar on standard error, moved by calling it with (done, total)."""
    errors = Console(stderr=True)
    with Progress(console=errors, transient=True, disable=not errors.is_terminal) as bar:
        task = bar.add_task(description, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


def warm_kernels() -> None:
    """Compile or load every kernel imported so far."""
    from bot.runtime.kernels import warm

    with progress("Compiling kernels (once)") as advance:
        warm(advance)
