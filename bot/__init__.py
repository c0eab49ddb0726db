"""Praetor, a Protoss bot for StarCraft: Brood War."""

__version__ = "0.1.0"
