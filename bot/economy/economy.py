"""The economy's part of a frame."""

from collections.abc import Iterable

from bot.bridge.codes import Do
from bot.bridge.gate import Gate
from bot.economy.construction import Construction
from bot.economy.militia import Militia
from bot.economy.mining import PER_GEYSER, Mining
from bot.economy.placement import Placement
from bot.economy.production import Production
from bot.economy.purse import Purse
from bot.economy.wishes import Wish
from bot.rules import TILE_PX, UnitType, units
from bot.runtime.budget import Budget
from bot.runtime.trace import Color, Layer
from bot.world import Opponent, World

_GAS_GLUT = 220  # for each geyser
_MIN_MINERAL_WORKERS = 6


class Economy:
    def __init__(self, world: World, opponent: Opponent, gate: Gate, budget: Budget) -> None:
        self._world, self._gate = world, gate
        self.placement = Placement(world, opponent)
        self.construction = Construction(world, gate, self.placement)
        self.production = Production(world, gate, budget, self.placement, self.construction)
        self.mining = Mining(world, gate)
        self._militia = Militia(world, gate, self.mining)

    def spend(self, plans: Iterable[tuple[str, Iterable[Wish]]]) -> None:
        """Grant the wishes of named plans, the most important plan first."""
        gate, mining = self._gate, self.mining
        self.production.begin(Purse(gate.minerals, gate.gas, mining.mineral_rate, mining.gas_rate))
        for name, wishes in plans:
            self.production.grant(name, wishes)
        self.production.finish()
        mining.gas_workers_wanted = self._gas_workers()
        self._world.building_sites = [
            (p.wish.what, p.center_px) for p in self.construction.waiting if p.builder is not None
        ]

    def work(self) -> None:
        self._militia.update()
        self.construction.update()
        self.mining.update()
        self._report()

    def _gas_workers(self) -> int:
        """All that the geysers take, unless gas is piling up or minerals have too few."""
        world = self._world
        geysers, workers = world.finished_counts[UnitType.ASSIMILATOR], len(world.workers)
        most = max(min(PER_GEYSER * geysers, workers - _MIN_MINERAL_WORKERS, workers // 3), 0)
        glut = world.stock.gas - world.stock.minerals / 2 - _GAS_GLUT * geysers
        if glut > 0:
            return min(self.mining.gas_workers_wanted, most // 3)
        return most if glut < -50 else min(self.mining.gas_workers_wanted, most)

    def _report(self) -> None:
        world, trace = self._world, self._world.trace
        for command in self._gate.dropped:
            trace.note(
                "dropped", f"{Do(command.do).name.lower()} {command.extra} by {command.unit}"
            )
        if picture := trace.picture(Layer.BUILDINGS):
            for project in self.construction.projects:
                kind, (x, y) = UnitType(project.wish.what), project.tile
                right, bottom = x + int(units.TILES_WIDE[kind]), y + int(units.TILES_HIGH[kind])
                color = Color.YELLOW if project.building is None else Color.GREEN
                picture.box((x * TILE_PX, y * TILE_PX), (right * TILE_PX, bottom * TILE_PX), color)
                picture.text(
                    (x * TILE_PX, y * TILE_PX), f"#{project.id} {kind.name.lower()}", color
                )
        if picture := trace.picture(Layer.PLANS):
            picture.rows += [
                f"{entry.plan}: {entry.what.name.lower()} in {max(entry.in_frames, 0)}"
                for entry in self.production.queue
            ]
        for unit in world.born:
            name = UnitType(unit.type).name.lower()
            trace.note("build", name, unit.at, name=name, supply=world.supply)
