"""What to buy, and when: builds, the plans of open play, the army's mix, and learning."""

from bot.runtime.learning_files import add_game, read_history
from bot.strategy.catalog import Catalog, check_strategies
from bot.strategy.files import read_documents
from bot.strategy.playbook import Plan, Playbook
from bot.strategy.situation import Posture, Situation
from bot.strategy.strategist import Strategist

__all__ = [
    "Catalog",
    "Plan",
    "Playbook",
    "Posture",
    "Situation",
    "Strategist",
    "add_game",
    "check_strategies",
    "read_documents",
    "read_history",
]
