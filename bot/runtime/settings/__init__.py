"""Settings. Each section's module gives its defaults, ranges and meanings."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import Any, get_type_hints

from bot.runtime import documents
from bot.runtime.documents import Node
from bot.runtime.errors import InputError
from bot.runtime.folders import CONFIG
from bot.runtime.settings.assessment import AssessmentSettings as AssessmentSettings
from bot.runtime.settings.economy import EconomySettings as EconomySettings
from bot.runtime.settings.micro import MicroSettings as MicroSettings
from bot.runtime.settings.runtime import OpenBWSettings as OpenBWSettings
from bot.runtime.settings.runtime import RuntimeSettings as RuntimeSettings
from bot.runtime.settings.setting import Setting, settings_of
from bot.runtime.settings.strategy import StrategySettings as StrategySettings
from bot.runtime.settings.tactics import TacticsSettings as TacticsSettings

VERSION = 1
PROFILES = ("easy", "standard", "hard")


@dataclass(frozen=True)
class Settings:
    """Every matter of judgement, by section: `settings.economy.max_bases`."""

    strategy: StrategySettings
    economy: EconomySettings
    assessment: AssessmentSettings
    tactics: TacticsSettings
    micro: MicroSettings
    runtime: RuntimeSettings
    openbw: OpenBWSettings

    def to_plain(self) -> dict[str, Any]:
        """As a settings file would have them."""
        return {"version": VERSION, **asdict(self)}

    @staticmethod
    def from_plain(plain: dict[str, Any], overrides: Iterable[str] = ()) -> "Settings":
        """The inverse of `to_plain`. Settings added since take their defaults."""
        return _merged([documents.from_plain(plain, "stored settings"), *map(_override, overrides)])


_SECTIONS = get_type_hints(Settings)
SETTINGS: dict[str, Setting] = {
    setting.name: setting
    for section, kind in _SECTIONS.items()
    for setting in settings_of(section, kind)
}
"""What is known of each setting, by a name such as `tactics.attack_ratio`."""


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
    values: dict[str, dict[str, Any]] = {section: {} for section in _SECTIONS}
    for layer in layers:
        layer.check_version(VERSION)
        entries = layer.mapping([*_SECTIONS, "version"])
        for section in filter(entries.__contains__, _SECTIONS):
            keys = [field.name for field in fields(_SECTIONS[section])]
            for key, node in entries[section].mapping(keys).items():
                values[section][key] = SETTINGS[f"{section}.{key}"].read(node)
    return Settings(**{section: kind(**values[section]) for section, kind in _SECTIONS.items()})
