"""Searches for better settings, over scenes or games."""
