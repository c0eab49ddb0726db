"""Scripted players: the other side of a scene, and the worker rush."""
