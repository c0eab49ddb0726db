"""What Protoss's late tools did in recorded games, how it traded late, and how idle it stood.

python scripts/check_long_game.py FOLDER...
"""

import argparse
from collections import Counter
from pathlib import Path

import numpy as np

from bot.bridge.codes import EventType
from bot.replay import Recording
from bot.replay.production import Production
from bot.rules import TILE_PX, UnitType, units

EVERY_FRAMES, LATE_FRAME = 8, 15_000
TOOLS = ("storm", "stasis", "recall", "drop", "carriers")
REAL_DAMAGE = 400
"""In resources. A wounded unit counts by the health that it lost, and a frozen one in full."""
CREDITED_FRAMES = 720
"""What recalled or dropped units hit is put down to that for this long."""
JUMP_PX = 16 * TILE_PX
LIFE = np.maximum(units.MAX_HP + units.MAX_SHIELDS, 1)


def tally(recording: Recording) -> Counter[str]:
    game, found, production = recording.game, Counter(), Production()
    brought, known, dead, ours, theirs = {}, {}, set(), {}, {}
    for frame in recording.frames():
        seen = frame.observation
        dead |= {event.a for event in seen.events if event.type == EventType.UNIT_DESTROY}
        if frame.number % EVERY_FRAMES:
            continue
        rows, were_ours, were_theirs = seen.units, ours, theirs
        production.sample(frame.number, seen.stock, rows[rows["player"] == game.me])
        ours = {int(row["id"]): row for row in rows[rows["player"] == game.me]}
        enemies = rows[np.isin(rows["player"], game.enemies) & rows["detected"]]
        theirs = {int(row["id"]): row for row in enemies}
        known |= {unit: (row["type"], unit in ours) for unit, row in (ours | theirs).items()}
        for kind, is_ours in (known.pop(unit) for unit in dead & known.keys()):
            found["lost" if is_ours else "killed"] += units.VALUE[kind] * (seen.frame > LATE_FRAME)
        for unit in ours.keys() & were_ours.keys():
            if tool := what_brought(were_ours[unit], ours[unit], frame.held.get(unit)):
                brought[unit] = tool, frame.number + CREDITED_FRAMES
        aimed_at = {}
        for unit, row in were_ours.items():
            if row["type"] == UnitType.INTERCEPTOR:
                aimed_at[int(row["target"])] = "carriers"
            elif unit in brought and frame.number < brought[unit][1]:
                aimed_at[int(row["target"])] = brought[unit][0]
        for unit, before in were_theirs.items():
            after, kind = theirs.get(unit), before["type"]
            if after is not None and after["invincible"] and not before["invincible"]:
                found["stasis"] += units.VALUE[kind]
            tool = "storm" if before["under_storm"] else aimed_at.get(unit)
            if tool and (after is not None or unit in dead):
                left = 0 if after is None else after["hp"] + after["shields"]
                hurt = max(before["hp"] + before["shields"] - left, 0)
                found[tool] += int(units.VALUE[kind] * hurt / LIFE[kind])
        dead.clear()
    if gateways := production.idleness.get("gateway"):
        found["standing"], found["idle"] = gateways.standing, gateways.could_pay
    return found


def what_brought(before, after, claim) -> str | None:
    if before["transport"] >= 0 > after["transport"]:
        return "drop" if claim and claim.action == "drop" else None
    has_jumped = np.hypot(after["x"] - before["x"], after["y"] - before["y"]) > JUMP_PX
    return "recall" if has_jumped and after["transport"] < 0 else None


def idle_share(game: Counter[str]) -> float:
    return game["idle"] / max(game["standing"], 1)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    paths = [path for folder in parser.parse_args().folders for path in folder.rglob("*.rec")]
    games = []
    for path in sorted(paths):
        games.append(game := tally(Recording(path)))
        used = ", ".join(f"{tool} {game[tool]}" for tool in TOOLS if game[tool])
        print(f"{path.parent.name}: gateways idle {idle_share(game):.0%}; {used}")
    total = sum(games, Counter())
    for tool in TOOLS:
        print(f"{tool}: real damage in {sum(game[tool] >= REAL_DAMAGE for game in games)} games")
    print(f"from frame {LATE_FRAME}: killed {total['killed']}, lost {total['lost']}")
    most = max(map(idle_share, games))
    print(f"gateways idle with money and supply: {idle_share(total):.0%}, at most {most:.0%}")
