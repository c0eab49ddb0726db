"""The BWAPI client protocol.

Nothing is imported here: `transport` needs only the standard library, so that a tournament entry
can connect before it loads numpy.
"""
