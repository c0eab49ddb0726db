"""Tournament entries: what runs at the venue (`entry`), and the packaging of it.

Nothing is imported here, because an entry must connect before it loads numpy.
"""
