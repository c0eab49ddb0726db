"""What strategy goes by."""

from dataclasses import dataclass

from bot.runtime.settings.setting import setting


@dataclass(frozen=True)
class StrategySettings:
    opening: str = setting("auto", "A strategy's name, or auto to choose by race and history")
    folder: str = setting("", "A folder of your own strategies, added to the catalog")
    learn: bool = setting(True, "Read and write a learning file for each opponent")
    behind_below: float = setting(
        0.95, "Below this share of the enemy's strength, the army comes first", 0.3, 1.5
    )
    ahead_above: float = setting(
        1.3, "Above this multiple of the enemy's strength, bases come first", 1.0, 3.0
    )
    guards_per_base: int = setting(
        800, "The army to have for each base, by cost, before taking another", 0, 3000
    )
    drone_above: float = setting(
        0.8, "Zerg makes drones while its strength is above this share of the enemy's", 0, 1.5
    )
    shelter_below: int = setting(
        500, "Against Zerg, an army that costs less stays with the workers", 0, 2000
    )
    scout_supply: int = setting(14, "A worker scouts by this supply, if no step says so", 4, 200)
    workers_per_geyser: int = setting(11, "Further workers for each further refinery", 5, 25)
    supply_margin_frames: int = setting(
        230, "Supply is begun this much sooner than its build time asks", 0, 720
    )
    bank: int = setting(600, "Minerals beyond this go on more producers, bases and tech", 200, 3000)
    patience_frames: int = setting(
        120, "How long a producer may stand idle for the sake of a better unit", 0, 480
    )
    mix_bend: float = setting(
        2.0, "The most that simulated fights may multiply or divide a type's share", 1.0, 5.0
    )
    change_over_supply: int = setting(110, "From this supply the army takes on new types", 40, 200)
    change_over_worth: float = setting(
        1.3, "How much better than the mix a new type must fight to be taken on", 1.0, 3.0
    )
    upgrade_payback: float = setting(
        8.0, "An upgrade is bought once its units cost this many times its price", 1.0, 30.0
    )
    foresight_frames: int = setting(
        1700, "What beat us in earlier games is prepared for this long before it came", 0, 5000
    )
