"""Staged frames, for tests of a bot's decisions that need no engine.

```python
probe, marine = own("probe", 500, 500), enemy("marine", 600, 500)
stage = Stage(probe, marine, bot="bot.py")
stage.play()
assert stage.command_of(probe).target == marine.id
```

Nothing moves by itself: change a unit (`probe.x += 8`) or `stage.units`, and play on.
"""

from bot.bridge.codes import Do
from bot.testing.maps import flat_map, two_rooms
from bot.testing.props import block, bullet, enemy, neutral, own
from bot.testing.stage import Stage

__all__ = ["Do", "Stage", "block", "bullet", "enemy", "flat_map", "neutral", "own", "two_rooms"]
