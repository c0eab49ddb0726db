"""Turns moments of real games into scenes."""
