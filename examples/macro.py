"""Two bases of zealots and dragoons: `praetor play --bot examples/macro.py`."""

from bot import Bot, Race, Unit, UnitType, Upgrade, run_game

GATEWAYS_A_BASE = 3
ATTACK_WITH, RETREAT_WITH = 14, 6


class Macro(Bot):
    race = Race.PROTOSS

    def on_start(self) -> None:
        self.attacking = False

    def on_frame(self) -> None:
        self.keep_mining()
        if self.frame % 8 == 0:  # three times a second is quick enough
            self.spend()
            self.fight()

    def on_unit_finished(self, unit: Unit) -> None:
        if unit.type == UnitType.NEXUS and self.frame > 0:
            self.note("the new base is ready", unit)

    def spend(self) -> None:
        """The most important first, since each purchase leaves less for the next."""
        bases, gateways = len(self.bases), self.finished(UnitType.GATEWAY)
        supply_coming = self.supply_left + 8 * self.pending(UnitType.PYLON)
        if supply_coming < 2 + 2 * gateways and self.supply_total < 200:
            self.build(UnitType.PYLON)
            return
        self.train(UnitType.PROBE, up_to=20 * bases)
        if bases < 2 and len(self.army) >= 8:
            self.expand(up_to=2)
            return  # save up for it
        self.build(UnitType.GATEWAY, up_to=1)
        if gateways:
            self.build(UnitType.ASSIMILATOR, up_to=bases)
            self.build(UnitType.CYBERNETICS_CORE, up_to=1)
        if self.count(UnitType.DRAGOON) >= 2:
            self.research(Upgrade.SINGULARITY_CHARGE)
        if not self.train(UnitType.DRAGOON):
            self.train(UnitType.ZEALOT)
        if self.minerals > 200:
            self.build(UnitType.GATEWAY, up_to=GATEWAYS_A_BASE * bases)

    def fight(self) -> None:
        self.attacking = len(self.army) >= (RETREAT_WITH if self.attacking else ATTACK_WITH)
        intruder = self.enemies.near_any(self.buildings, 400).nearest(self.home)
        post = self.enemy_target if self.attacking else self.home
        goal = intruder.at if intruder else post
        self.draw_circle(goal, 64)
        self.attack(self.army, goal)


if __name__ == "__main__":
    print(run_game(Macro, "marines"))
