"""What the economy goes by."""

from dataclasses import dataclass

from bot.runtime.settings.setting import setting


@dataclass(frozen=True)
class EconomySettings:
    max_probes: int = setting(64, "The most workers to make, of any race", 4, 150)
    max_bases: int = setting(8, "The most bases to hold", 1, 30)
