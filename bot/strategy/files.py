"""Finds the strategy files of a race: the shipped ones, and a user's."""

from dataclasses import replace
from functools import cache
from pathlib import Path

from bot.rules import Race
from bot.rules.races import DEFAULT_RACE, RACE_TYPES
from bot.runtime import documents
from bot.runtime.documents import Node, fold
from bot.runtime.errors import InputError
from bot.runtime.folders import CONFIG

VERSION = 1
PLACES = "places"
"""The name of the document that holds the places which every strategy may use."""
_ENDINGS = (".yaml", ".yml")
_OUR_RACES = {race.name.lower(): race for race in RACE_TYPES}


def read_documents(user_folder: str, race: Race = DEFAULT_RACE) -> dict[str, Node]:
    """A race's shipped strategies and the user's, which replace any of the same name."""
    shipped = dict(_shipped(race))
    own = read_user_folder(user_folder)
    places = documents.read(CONFIG / "places.yaml")
    for more in filter(None, (shipped.pop(PLACES, None), own.pop(PLACES, None))):
        more.check_version(VERSION)  # the plans need the shipped places, so these only add
        merged = replace(more, value=place_entries(places) | place_entries(more))
        places = replace(more, value={PLACES: merged})
    return {PLACES: places, **shipped} | {n: doc for n, doc in own.items() if race_of(doc) is race}


def read_user_folder(user_folder: str) -> dict[str, Node]:
    """Its documents, of any race."""
    return _read_folder(Path(user_folder).expanduser()) if user_folder else {}


def race_of(doc: Node) -> Race:
    """The race that a user's file is for."""
    doc.check_version(VERSION)
    node = doc.mapping().get("race")
    return _OUR_RACES[node.choice("race", _OUR_RACES)] if node else DEFAULT_RACE


def place_entries(doc: Node) -> dict[str, Node]:
    entries = doc.mapping(["version", PLACES])
    return entries[PLACES].mapping() if PLACES in entries else {}


@cache
def _shipped(race: Race) -> dict[str, Node]:
    return _read_folder(CONFIG / "strategies" / race.name.lower())


def _read_folder(folder: Path) -> dict[str, Node]:
    try:
        files = sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    except (OSError, ValueError) as error:
        raise InputError(
            f"strategy.folder: {folder}: {getattr(error, 'strerror', error)}"
        ) from None
    paths: dict[str, Path] = {}
    for path in files:
        if path.suffix.lower() in _ENDINGS:
            if fold(path.stem) == "auto":
                raise InputError(f"{path}: `auto` means no strategy in particular; rename the file")
            if (other := paths.setdefault(fold(path.stem), path)) != path:
                raise InputError(f"{path} and {other} name the same strategy")
    for path in files:  # as an editor saves it that hides endings and adds its own
        meant = Path(path.stem)
        is_text = path.suffix.lower() in (".txt", ".rtf")
        if is_text and meant.suffix.lower() in _ENDINGS and fold(meant.stem) not in paths:
            raise InputError(f"{path} is not read with that ending; rename it to {meant}")
    docs = {name: documents.read(path) for name, path in paths.items()}
    for doc in docs.values():
        if not doc.value:
            raise doc.error("the file is empty")
    return docs
