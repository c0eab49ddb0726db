"""Praetor with another tactics boss: `praetor play --bot examples/other_boss.py`."""

from bot import Praetor, TacticsBoss
from bot.orders import AttackArea, Order
from bot.tactics import Squad

WAVE_VALUE = 1000


class WaveBoss(TacticsBoss):
    """Squads wait at home until they are large, and then attack whatever the odds."""

    def order(self, squad: Squad) -> Order:
        target = self.world.enemy_buildings.nearest(squad.center_px)
        is_out = isinstance(squad.order, AttackArea)
        if target and (is_out or squad.value >= WAVE_VALUE):
            route = self.routes.to(squad, target.at)
            return AttackArea(target.at, route, boldness=1, reason="the wave is ready")
        return self.script.hold(squad)


class Waves(Praetor):
    tactics_boss = WaveBoss
