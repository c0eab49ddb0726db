"""Many games: ladders, comparisons, tuning and staged scenes."""
