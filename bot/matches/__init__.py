"""One game: the engines, the seats and the match loop.

Nothing is imported here: a tournament entry carries `session`, but not what the rest needs.
"""
