"""Starting and refereeing games: one match, the engines, and ladders.

Nothing is imported here: a tournament entry carries `session`, but not what the rest needs.
"""
