"""Praetor's builds and economy, with an army of your own."""

from bot import Praetor


class OwnArmy(Praetor):
    tactics_boss = None

    def on_frame(self) -> None:
        if self.frame % 24 == 0:
            self.attack(self.army, self.enemy_target if len(self.army) >= 8 else self.home)
