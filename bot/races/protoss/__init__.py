"""Protoss: its rules of production, its plans, its roles and its micro actions."""
