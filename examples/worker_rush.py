"""Sends every worker to the enemy: `praetor play --bot examples/worker_rush.py --opponent idle`."""

from bot import Bot, Race


class WorkerRush(Bot):
    race = Race.PROTOSS

    def on_frame(self) -> None:
        for worker in self.workers:
            victim = self.enemies.armed.nearest(worker.at) or self.enemies.nearest(worker.at)
            self.attack(worker, victim or self.enemy_target)
