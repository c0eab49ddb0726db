"""What must stay the same for two runs to count as one ladder."""

import hashlib
import json
from pathlib import Path
from typing import Any

from bot.lab.ladder.plan import GAUNTLET, Plan
from bot.matches.players import DEFAULT_RACE, PRAETOR, Own, Player, Rival
from bot.runtime.settings import PROFILES, Settings, load_settings

Conditions = dict[str, Any]
_FIRST_PROFILES: dict[str, Any] = {
    "default": {
        "strategy.opening": "auto",
        "strategy.folder": "",
        "strategy.learn": "True",
        "economy.max_probes": "64",
        "economy.max_bases": "8",
        "tactics.attack": "True",
        "tactics.boss": "scripted",
        "tactics.attack_ratio": "1.0",
        "tactics.playouts": "2000",
        "micro.targeting": "threat",
        "micro.disabled": "",
        "micro.reaction_frames": "1",
        "runtime.frame_budget_ms": "20.0",
        "runtime.slow_frame_ms": "35.0",
        "runtime.fatal_errors": "False",
        "runtime.inject_faults": "",
        "runtime.distance_cache_mb": "32",
        "openbw.launcher": "",
        "openbw.data": "",
    },
    "easy": {
        "economy.max_bases": "2",
        "economy.max_probes": "28",
        "micro.disabled": "kite,pull_back_wounded,storm",
        "micro.reaction_frames": "24",
        "micro.targeting": "random",
        "strategy.learn": "False",
        "tactics.attack_ratio": "2.0",
    },
    "standard": {
        "economy.max_bases": "4",
        "economy.max_probes": "55",
        "micro.reaction_frames": "8",
    },
    "hard": {},
}
"""Those of the folders that do not hold their own: the defaults, and what each profile changed."""
_UNSAID = {"kind": GAUNTLET, "player": [PRAETOR, DEFAULT_RACE], "adjudicated": False}
"""What such a folder means by leaving these out."""
_EXACT = ("kind", "player", "engine", "maps", "seed", "frames", "referee", "adjudicated")


def conditions_of(plan: Plan, adjudicated: bool = False) -> Conditions:
    pattern, other, first = plan.pattern, plan.pattern.other_settings, plan.pairs[0][0]
    conditions = {
        "kind": plan.kind,
        "player": [first.name, first.race] if plan.kind == GAUNTLET else None,
        "engine": pattern.engine,
        "maps": [Path(name).name for name in plan.maps],
        "seed": pattern.seed,
        "frames": pattern.frames,
        "referee": [pattern.venue, pattern.by_cpu],
        "adjudicated": adjudicated,
        "settings": pattern.settings.to_plain(),
        "versus": other.to_plain() if other else None,
        "players": {name: _describe(player) for name, player in plan.players.items()},
        "profiles": _profiles(),
    }
    return json.loads(json.dumps(conditions))


def differences(stored: Conditions, wanted: Conditions) -> list[str]:
    """Players may come and go, but one name stays one player."""
    stored = {**_UNSAID, "players": {}, "profiles": _FIRST_PROFILES, **stored}

    def same(old: Any, new: Any) -> bool:
        return _mean_the_same(old, new, stored["profiles"]) if old and new else old == new

    found = [key for key in _EXACT if stored.get(key) != wanted[key]]
    found += [key for key in ("settings", "versus") if not same(stored.get(key), wanted[key])]
    for name in wanted["players"].keys() & stored["players"].keys():
        old, new = stored["players"][name], wanted["players"][name]
        if not found and not (
            old["race"] == new["race"] and same(old["settings"], new["settings"])
        ):
            found.append(f"settings or race for {name}")
    return found


def fingerprint(conditions: Conditions, plan: Plan) -> str:
    """Names the folder of a command. The conditions may be those that an earlier release stored."""
    players = list(plan.players.values())[plan.kind == GAUNTLET :]
    sources = {player.name: _source(player) for player in players}
    conditions = {key: value for key, value in conditions.items() if key != "version"}
    return hashlib.sha256(json.dumps([conditions, sources, plan.games]).encode()).hexdigest()[:6]


def _source(player: Player) -> str:
    if isinstance(player, Own):
        return str(player.bot or player.name)
    return str(player.folder or player.name) if isinstance(player, Rival) else player.name


def _describe(player: Player) -> dict[str, Any]:
    settings = player.settings.to_plain() if isinstance(player, Own) else None
    return {"race": player.race, "settings": settings}


def _profiles() -> dict[str, Any]:
    defaults = _flat(load_settings())
    changes = {name: _flat(load_settings(name)).items() - defaults.items() for name in PROFILES}
    return {"default": defaults, **{name: dict(sorted(items)) for name, items in changes.items()}}


def _mean_the_same(old: Any, new: Any, old_profiles: dict[str, Any]) -> bool:
    """Whether they differ only where a default, or a shipped profile, has changed meanwhile."""
    was, now = _flat(Settings.from_plain(old)), _flat(Settings.from_plain(new))
    for name, changes in old_profiles.items():
        values = {**old_profiles["default"], **changes}
        usual_then = _flat(load_settings(None, [f"{key}={text}" for key, text in values.items()]))
        usual_now = _flat(load_settings(name if name in PROFILES else None))
        if all(
            was[key] == now[key] or (was[key], now[key]) == (usual_then[key], usual_now[key])
            for key in now
        ):
            return True
    return False


def _flat(settings: Settings) -> dict[str, str]:
    """Each setting as `--set` takes it."""
    return {
        f"{section}.{key}": ",".join(value) if isinstance(value, tuple) else str(value)
        for section, values in vars(settings).items()
        for key, value in vars(values).items()
    }
