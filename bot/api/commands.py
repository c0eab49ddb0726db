"""A bot's orders to its units."""

from collections.abc import Iterator

from bot.api.mistakes import BotError, Group, Spot, member_of, members_of, point_of, unit_of
from bot.api.sight import Sight
from bot.bridge.codes import Do
from bot.bridge.writer import Command
from bot.rules import Tech, UnitType, units
from bot.runtime.trace import Claim
from bot.world import Holder, Unit
from bot.world.table import Side

_TOGGLES = {
    Tech.TANK_SIEGE_MODE: "siege",
    Tech.BURROWING: "burrow",
    Tech.CLOAKING_FIELD: "cloak",
    Tech.PERSONNEL_CLOAKING: "cloak",
}


class Commands(Sight):
    """Each takes a unit or a group, and may be repeated on every frame: repeats are dropped."""

    def move(self, group: Group, to: Spot) -> None:
        """Go somewhere, and ignore enemies on the way."""
        self._at(Do.MOVE, group, to, "move")

    def attack(self, group: Group, target: Spot) -> None:
        """Attack a unit, or fight a way to a place. A unit out of sight counts as its place."""
        if isinstance(target, Unit) and target.visible and not target.hidden:
            self._on(Do.ATTACK_UNIT, group, target, "attack")
        else:
            self._at(Do.ATTACK_MOVE, group, target, "attack")

    def patrol(self, group: Group, to: Spot) -> None:
        """Go to and fro between here and there, fighting on the way."""
        self._at(Do.PATROL, group, to, "patrol")

    def follow(self, group: Group, leader: Unit) -> None:
        """Stay with a unit."""
        self._on(Do.FOLLOW, group, leader, "follow")

    def stop(self, group: Group) -> None:
        """Drop the present order."""
        self._plain(Do.STOP, group, "stop")

    def hold(self, group: Group) -> None:
        """Stand, and shoot what comes in range."""
        self._plain(Do.HOLD_POSITION, group, "hold")

    def gather(self, group: Group, resource: Unit) -> None:
        """Work a mineral patch or a refinery. `keep_mining` does this for all free workers."""
        kind = unit_of(resource, "gather").type
        if not (units.IS_MINERAL[kind] or units.IS_REFINERY[kind]):
            raise BotError(f"gather() needs a patch or a refinery, not {UnitType(kind).name}")
        if resource.visible:
            self._on(Do.GATHER, group, resource, "gather")
        else:
            self.move(group, resource)

    def repair(self, group: Group, target: Unit) -> None:
        """Have SCVs mend a building or a machine."""
        self._on(Do.REPAIR, group, target, "repair")

    def cast(self, group: Group, tech: Tech, target: Spot | None = None) -> None:
        """Use an ability: on a unit, at a place, or with no target, as stim packs are."""
        tech = member_of(tech, (Tech,), "cast")
        if tech in _TOGGLES:
            raise BotError(f"for Tech.{tech.name}, use self.{_TOGGLES[tech]}(units)")
        if target is None:
            self._plain(Do.USE_TECH, group, "cast", tech)
        elif isinstance(target, Unit):
            self._on(Do.USE_TECH_UNIT, group, target, "cast", tech)
        else:
            self._at(Do.USE_TECH_POSITION, group, target, "cast", tech)

    def siege(self, group: Group, on: bool = True) -> None:
        """Put tanks in siege mode, or with `on=False` take them out of it."""
        due = [u for u in members_of(group, "siege") if (u.type == UnitType.SIEGED_TANK) != on]
        self._plain(Do.SIEGE if on else Do.UNSIEGE, due, "siege")

    def burrow(self, group: Group, on: bool = True) -> None:
        """Burrow, or with `on=False` come up."""
        due = [unit for unit in members_of(group, "burrow") if unit.burrowed != on]
        self._plain(Do.BURROW if on else Do.UNBURROW, due, "burrow")

    def cloak(self, group: Group, on: bool = True) -> None:
        """Cloak wraiths or ghosts, or with `on=False` show them."""
        due = [unit for unit in members_of(group, "cloak") if unit.cloaked != on]
        self._plain(Do.CLOAK if on else Do.DECLOAK, due, "cloak")

    def board(self, group: Group, transport: Unit) -> None:
        """Get into a transport or a bunker."""
        self._on(Do.RIGHT_CLICK_UNIT, group, transport, "board")

    def unload(self, group: Group, at: Spot | None = None) -> None:
        """Have transports or bunkers let everyone out, where they are or at a place."""
        if at is None:
            self._plain(Do.UNLOAD_ALL, group, "unload")
        else:
            self._at(Do.UNLOAD_ALL_POSITION, group, at, "unload")

    def rally(self, group: Group, to: Spot) -> None:
        """Set where these buildings send what they make."""
        self._at(Do.SET_RALLY_POSITION, group, to, "rally")

    def release(self, group: Group) -> None:
        """Give units back to `keep_mining` and to Praetor's parts.

        A unit that you have commanded is yours alone until then.
        """
        ledger = self.world.ledger
        for unit in members_of(group, "release"):
            if ledger.holder(unit.id) is Holder.BOT:
                ledger.release(unit.id)

    def _plain(self, do: Do, group: Group, method: str, extra: int = 0) -> None:
        for unit in self._taken(group, method):
            self._send(Command(do, unit.id, extra=extra), method)

    def _at(self, do: Do, group: Group, spot: Spot, method: str, extra: int = 0) -> None:
        for unit in self._taken(group, method):
            self._send(Command(do, unit.id, -1, *point_of(spot, method), extra), method)

    def _on(self, do: Do, group: Group, target: Unit, method: str, extra: int = 0) -> None:
        for unit in self._taken(group, method):
            self._send(Command(do, unit.id, unit_of(target, method).id, extra=extra), method)

    def _send(self, command: Command, method: str) -> None:
        trace = self._agent.trace
        if self._agent.gate.send(command) and trace.wants_claims:
            trace.claims.append(Claim(command.unit, method, command.target))

    def _taken(self, group: Group, method: str) -> Iterator[Unit]:
        ledger = self.world.ledger
        for unit in members_of(group, method):
            if unit.side != Side.OWN:
                raise BotError(
                    f"{method}() was told to command a {UnitType(unit.type).name} that is not "
                    "ours: our units come first, and the target second"
                )
            if not (units.IS_BUILDING[unit.type] or unit.type == UnitType.LARVA):  # these produce
                ledger.take(unit.id, Holder.BOT)
            yield unit
