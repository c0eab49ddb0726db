"""What the economy goes by."""

from dataclasses import dataclass

from bot.runtime.settings.setting import setting


@dataclass(frozen=True)
class EconomySettings:
    max_probes: int = setting(64, "The most workers to make, of any race", 4, 150)
    max_bases: int = setting(8, "The most bases to hold", 1, 30)
    gas_glut: int = setting(
        220, "Gas in the bank, for each geyser, at which workers go back to minerals", 0, 2000
    )
    mineral_workers: int = setting(6, "Workers that stay on minerals whatever gas needs", 1, 30)
    far_mining_tiles: int = setting(
        50, "How far spare workers walk to mine a base that has no depot", 0, 250
    )
    evacuate_value: int = setting(
        200, "Workers leave a base when raiders outweigh its guards by this cost", 0, 2000
    )
    evacuate_frames: int = setting(240, "How long workers stay away from a raided base", 24, 2000)
    militia_health: int = setting(16, "A worker with less health leaves a fight", 0, 60)
    militia_per_tower: int = setting(4, "Workers pulled for each tower going up in our base", 0, 12)
    cancel_health: int = setting(
        45, "An unfinished building under attack is cancelled below this health", 0, 300
    )
    site_ban_frames: int = setting(
        720, "How long a site that failed is left alone; it doubles with each failure", 24, 10_000
    )
    repair_share: float = setting(0.3, "The largest share of workers that repair at once", 0, 1)
    wall_door_px: int = setting(62, "The widest door with which a wall counts as sealed", 40, 128)
    stall_frames: int = setting(
        720, "The watchdog reports income or production that has stood still this long", 120, 10_000
    )
