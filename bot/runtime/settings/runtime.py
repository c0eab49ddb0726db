"""The limits that the bot runs under, and where its engine is."""

from dataclasses import dataclass

from bot.runtime.settings.setting import setting


@dataclass(frozen=True)
class RuntimeSettings:
    frame_budget_ms: float = setting(
        20.0, "Heavy work is put off as a live frame nears this", 1, 10_000
    )
    slow_frame_ms: float = setting(
        35.0, "A longer frame is logged with its slowest stage", 1, 10_000
    )
    fatal_errors: bool = setting(False, "Raise exceptions instead of logging them and playing on")
    inject_faults: tuple[str, ...] = setting(
        (), "Stages that raise on one frame in a hundred, to test recovery"
    )
    distance_cache_mb: int = setting(32, "Memory for distance maps", 1, 4096)


@dataclass(frozen=True)
class OpenBWSettings:
    launcher: str = setting("", "BWAPILauncher; empty for PRAETOR_OPENBW, then the PATH")
    data: str = setting("", "A StarCraft folder; empty for OPENBW_MPQ_PATH")
    command_optimiser: int = setting(0, "BWAPI's level in games and drills; AIIDE sets 1", 0, 4)
