"""What strategy goes by."""

from dataclasses import dataclass

from bot.runtime.settings.setting import setting


@dataclass(frozen=True)
class StrategySettings:
    opening: str = setting("auto", "A strategy's name, or auto to choose by race and history")
    folder: str = setting("", "A folder of your own strategies, added to the catalog")
    learn: bool = setting(True, "Read and write a learning file for each opponent")
