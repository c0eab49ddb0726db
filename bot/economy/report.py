"""What the economy tells the trace."""

from bot.bridge.codes import Do
from bot.bridge.gate import Gate
from bot.bridge.writer import Command
from bot.economy.construction import Construction
from bot.economy.production import Production
from bot.economy.sites import Footprint, tiles_of
from bot.rules import TILE_PX, Tech, UnitType, Upgrade
from bot.runtime.trace import Color, Layer, Picture
from bot.world import World

_FRAMES_A_SECOND = 24


def report(world: World, gate: Gate, production: Production, construction: Construction) -> None:
    trace = world.trace
    for command in gate.dropped:
        trace.note("dropped", _describe(world, command))
    for unit in world.born:
        name = UnitType(unit.type).name.lower()
        trace.note("build", name, unit.at, name=name, supply=world.supply)
    if not trace.layers:
        return
    if picture := trace.picture(Layer.BUILDINGS):
        _draw_sites(picture, construction)
    if (picture := trace.picture(Layer.PLANS)) and production.queue:
        rows = [
            (entry.what.name.lower(), entry.plan, str(max(entry.in_frames, 0) // _FRAMES_A_SECOND))
            for entry in production.queue
        ]
        picture.table(("next", "for plan", "in s"), rows)


def _describe(world: World, command: Command) -> str:
    kind = {Do.RESEARCH: Tech, Do.UPGRADE: Upgrade}.get(Do(command.do), UnitType)
    unit = world.unit(command.unit)
    who = UnitType(unit.type).name if unit else "unit"
    return f"{Do(command.do).name} {kind(command.extra).name} by {who} #{command.unit}".lower()


def _draw_sites(picture: Picture, construction: Construction) -> None:
    walls = construction.placement.walls
    if walls.wall:
        picture.line(*walls.wall.door.ends_px, Color.CYAN)
        for slot in walls.kept(construction.footprints()):
            _draw_site(picture, slot, "", Color.GREY)
    for project in construction.projects:
        color = Color.YELLOW if project.building is None else Color.GREEN
        _draw_site(picture, (project.wish.what, project.tile), f"#{project.id} ", color)


def _draw_site(picture: Picture, site: Footprint, label: str, color: Color) -> None:
    xs, ys = tiles_of(*site)
    corner = xs.start * TILE_PX, ys.start * TILE_PX
    picture.box(corner, (int(xs.stop) * TILE_PX, int(ys.stop) * TILE_PX), color)
    picture.text(corner, label + UnitType(site[0]).name.lower(), color)
