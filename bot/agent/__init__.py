"""The bot itself: observations in, commands out."""

from bot.agent.agent import Agent
from bot.agent.briefing import Briefing, brief, check_settings, debrief

__all__ = ["Agent", "Briefing", "brief", "check_settings", "debrief"]
