"""Walls: the search for one, judged by the real gaps between boxes, and its slots in a game."""
