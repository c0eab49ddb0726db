"""The `praetor` command. Each module here adds its commands to `app`."""

import importlib
import pkgutil
import sys

import typer

from bot.cli.common import app
from bot.runtime.errors import InputError


def main() -> None:
    for module in pkgutil.iter_modules(__path__):
        importlib.import_module(f"{__name__}.{module.name}")
    try:
        sys.exit(app(prog_name="praetor", standalone_mode=False))
    except typer.Abort:
        sys.exit(130)
    except InputError as error:
        _refuse(str(error))
    except typer.TyperException as error:
        _refuse(error.format_message())


def _refuse(message: str) -> None:
    print("praetor:", " ".join(message.splitlines()), file=sys.stderr)
    sys.exit(2)
