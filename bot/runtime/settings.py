"""Settings. `config/default.yaml` holds every default and explains it; these classes type them."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, fields, is_dataclass
from pathlib import Path
from typing import Annotated, Any, Literal, get_args, get_origin, get_type_hints

from bot.runtime import documents
from bot.runtime.documents import Node
from bot.runtime.errors import InputError
from bot.runtime.folders import CONFIG

VERSION = 1
PROFILES = ("easy", "standard", "hard")


@dataclass(frozen=True)
class StrategySettings:
    opening: str
    folder: str
    learn: bool


@dataclass(frozen=True)
class EconomySettings:
    max_probes: Annotated[int, 4, 150]
    max_bases: Annotated[int, 1, 30]


@dataclass(frozen=True)
class TacticsSettings:
    attack: bool
    boss: Literal["search", "scripted"]
    attack_ratio: Annotated[float, 0.1, 10]
    playouts: Annotated[int, 48, 100_000]


@dataclass(frozen=True)
class MicroSettings:
    targeting: Literal["threat", "random", "climb", "anneal", "genetic"]
    disabled: tuple[str, ...]
    reaction_frames: Annotated[int, 1, 48]


@dataclass(frozen=True)
class RuntimeSettings:
    frame_budget_ms: Annotated[float, 1, 10_000]
    slow_frame_ms: Annotated[float, 1, 10_000]
    fatal_errors: bool
    inject_faults: tuple[str, ...]
    distance_cache_mb: Annotated[int, 1, 4096]


@dataclass(frozen=True)
class OpenBWSettings:
    launcher: str
    data: str


@dataclass(frozen=True)
class Settings:
    strategy: StrategySettings
    economy: EconomySettings
    tactics: TacticsSettings
    micro: MicroSettings
    runtime: RuntimeSettings
    openbw: OpenBWSettings

    def to_plain(self) -> dict[str, Any]:
        return {"version": VERSION, **asdict(self)}

    @staticmethod
    def from_plain(plain: dict[str, Any], overrides: Iterable[str] = ()) -> "Settings":
        """The inverse of `to_plain`. Settings added since take their defaults."""
        return _merged([documents.from_plain(plain, "stored settings"), *map(_override, overrides)])


def load_settings(config: Path | str | None = None, overrides: Iterable[str] = ()) -> Settings:
    """The defaults, changed by a file or a profile's name, and then by `a.b=value` overrides."""
    layers = []
    if config is not None:
        profile = documents.fold(config)
        is_profile = profile in PROFILES and not Path(config).is_file()
        layers.append(documents.read(CONFIG / f"{profile}.yaml" if is_profile else Path(config)))
    return _merged([*layers, *map(_override, overrides)])


def _override(text: str) -> Node:
    source = f"--set {text}"
    path, equals, value = text.partition("=")
    if not equals or path.count(".") != 1:
        raise InputError(f"{source}: expected section.key=value, such as tactics.attack=false")
    section, key = path.split(".")
    return documents.from_plain({section: {key: value}}, source)


def _merged(layers: list[Node]) -> Settings:
    layers = [documents.read(CONFIG / "default.yaml"), *layers]
    for layer in layers:
        layer.check_version(VERSION)
    settings: Settings = _section(Settings, layers, extra_keys=["version"])
    return settings


def _section(kind: Any, layers: list[Node], extra_keys: Iterable[str] = ()) -> Any:
    keys = [*(field.name for field in fields(kind)), *extra_keys]
    entries = [layer.mapping(keys) for layer in layers]
    values = {}
    for name, hint in get_type_hints(kind, include_extras=True).items():
        given = [entry[name] for entry in entries if name in entry]
        values[name] = _section(hint, given) if is_dataclass(hint) else _value(hint, given[-1])
    return kind(**values)


def _value(hint: Any, node: Node) -> Any:
    if get_origin(hint) is Annotated:
        kind, low, high = get_args(hint)
        return node.integer(low, high) if kind is int else node.number(low, high)
    if get_origin(hint) is Literal:
        return node.choice("value", get_args(hint))
    if get_origin(hint) is tuple:
        words = (word for item in node.items() for word in item.text().strip("[]").split(","))
        return tuple(documents.fold(word) for word in words if word.strip())
    return node.boolean() if hint is bool else node.text()
