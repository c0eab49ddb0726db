"""The catalog, learning across games, plans and unit demand."""

from bot.strategy.catalog import Catalog, read_documents
from bot.strategy.learning import add_game, read_history
from bot.strategy.strategist import Strategist

__all__ = ["Catalog", "Strategist", "add_game", "read_documents", "read_history"]
