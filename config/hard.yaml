# Full strength: the defaults, unchanged.
version: 1
