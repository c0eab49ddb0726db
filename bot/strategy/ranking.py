"""The order in which plans get the money, for any race to start from."""

from bot.strategy.plans.army import army, first_attack, hunters, needs, support, vital_needs
from bot.strategy.plans.cover import air_cover, detection, outpost_cover
from bot.strategy.plans.income import (
    expand,
    expand_with_bank,
    gas,
    keep_up,
    last_workers,
    move_on,
    supply,
    workers,
)
from bot.strategy.plans.steps import (
    defences,
    later,
    later_in_a_lull,
    later_in_turn,
    opening,
    overdue,
)
from bot.strategy.plans.tech import change_over, first_producers, outlets, producers, upgrades
from bot.strategy.playbook import Ranking

# fmt: off
_FIRST = (
    supply, workers, detection, air_cover, opening, move_on, vital_needs, hunters, gas, outlets,
)
_LAST = (outpost_cover, producers, expand_with_bank)

STANDARD = Ranking(
    opening=(
        overdue, supply, workers, detection, air_cover, opening, later, vital_needs, gas, support,
        first_attack, army, producers, expand_with_bank,
    ),
    vulnerable=(
        supply, last_workers, detection, defences, outlets, later_in_a_lull, army, air_cover,
        first_producers, workers, producers, opening, later,
    ),
    behind=(
        *_FIRST, support, keep_up, first_attack, later_in_turn, army, later, producers, expand,
        change_over, needs, upgrades, outpost_cover, expand_with_bank,
    ),
    level=(
        overdue, *_FIRST, later, expand, support, first_attack, change_over, needs, upgrades, army,
        *_LAST,
    ),
    ahead=(
        overdue, *_FIRST, expand, later, support, first_attack, change_over, needs, upgrades, army,
        *_LAST,
    ),
)
# fmt: on
