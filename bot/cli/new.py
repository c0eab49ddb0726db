"""`praetor new`."""

import re
import shutil
from pathlib import Path
from string import Template
from typing import Annotated

import typer

from bot.cli.common import Json, app, console, print_json
from bot.runtime.errors import InputError
from bot.runtime.folders import CONFIG

MAX_NAME_CHARACTERS = 24
"""The most that StarCraft shows of a player's name."""
_TEMPLATE = CONFIG / "new_project"


@app.command()
def new(
    folder: Annotated[Path, typer.Argument(metavar="NAME", help="The bot, and its new folder.")],
    json: Json = False,
) -> None:
    """Start a bot of your own: a folder with a bot, a build, a test and a README."""
    name = folder.name
    if not re.fullmatch(rf"[^\W\d_][\w-]{{0,{MAX_NAME_CHARACTERS - 1}}}", name):
        raise InputError(
            f"{name[:60]!r}: a bot's name is a letter and then letters, digits, _ or -, "
            f"at most {MAX_NAME_CHARACTERS} in all"
        )
    try:
        folder.mkdir(parents=True)
    except OSError as error:
        raise InputError(f"cannot make {folder}: {error.strerror}") from None
    try:
        files = [_write(source, folder, name) for source in sorted(_TEMPLATE.rglob("*.in"))]
    except OSError as error:
        shutil.rmtree(folder, ignore_errors=True)
        raise InputError(f"cannot write in {folder}: {error.strerror}") from None
    if json:
        print_json({"folder": str(folder), "files": [str(file) for file in files]})
    else:
        advice = f"Next: cd {folder}, and then praetor play --bot bot.py"
        console().print(*(f"wrote {file}" for file in files), advice, sep="\n", soft_wrap=True)


def _write(source: Path, folder: Path, name: str) -> Path:
    file = folder / source.relative_to(_TEMPLATE).with_suffix("")
    if file.name == "gitignore":  # which packaging would leave out, under its real name
        file = file.with_name(".gitignore")
    # With a suffix, a class cannot take the name of anything that the file imports.
    words = "".join(word[:1].upper() + word[1:] for word in re.split(r"[_-]", name))
    text = Template(source.read_text("utf-8")).substitute(
        name=name, bot=words.removesuffix("Bot") + "Bot"
    )
    file.parent.mkdir(exist_ok=True)
    file.write_text(text, "utf-8")
    return file
