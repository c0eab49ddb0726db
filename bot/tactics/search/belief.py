"""What the assessment says of the unseen army, in the form that playouts sample."""

import numpy as np
from numpy.typing import NDArray

from bot.assessment import Assessment
from bot.assessment.ratings import one_resource_of, troops
from bot.rules import TILE_PX, UnitType, units
from bot.tactics.plans import marching_speed
from bot.tactics.search.bases import RECRUIT_SPEED
from bot.tactics.search.graph import NO_WAY_PX, Graph
from bot.tactics.search.sampling import BELIEF, MIXES, Beliefs
from bot.tactics.search.state import Record
from bot.world import Units, World

Odds = NDArray[np.float64]

# Where an army that we cannot see is.
_AT_POST, _AT_MAIN, _ON_THE_WAY, _ELSEWHERE = 0.55, 0.15, 0.22, 0.08
_WHERE_LAST_SEEN = 0.8
_LAST_SEEN_PX = 20 * TILE_PX
_LAST_SEEN_HALF_LIFE_FRAMES = 480
_JUST_LOOKED_FRAMES = 72
_UPGRADE_GAIN_A_FRAME = 0.15 / 15_000
_STORM_GAIN = 0.3
_MARCHING_CHANCE = 0.8
PATIENCE_FRAMES = 3600
"""An enemy for which we have waited this long is not coming."""


def unseen_share(assessment: Assessment) -> float:
    high_value = assessment.settings.unseen_weight * assessment.unseen.high_value
    return high_value / max(high_value + assessment.army.value, 1)


def marching_chance(assessment: Assessment, waited_frames: int) -> float:
    """An enemy that has seen as little of our army as we of its own thinks itself ahead."""
    patience = max(1 - (waited_frames / PATIENCE_FRAMES) ** 2, 0)
    return _MARCHING_CHANCE * unseen_share(assessment) * patience


def unseen_mix(world: World, assessment: Assessment) -> Odds:
    """Each type's share by cost. What our own race hides is as good as what we have made."""
    mix, ours = assessment.mix(), world.army.counts() * units.VALUE
    if assessment.race != world.race or not ours.any():
        return mix
    return mix + unseen_share(assessment) * (ours / ours.sum() - mix)


def read_belief(
    world: World,
    assessment: Assessment,
    graph: Graph,
    theirs: Record,
    lost: Units,
    waited_frames: int,
) -> Beliefs:
    """`lost` are the known soldiers that are in none of their forces."""
    beliefs, table = np.zeros(1, BELIEF), assessment.strength.theirs
    belief, known, count = beliefs[0], world.remembered_enemies, len(graph.nodes)
    belief["unseen_value"] = assessment.unseen_value
    belief["high_value"] = assessment.settings.unseen_weight * assessment.unseen.high_value
    belief["marching_chance"] = marching_chance(assessment, waited_frames)
    belief["upgrade_gain"] = _UPGRADE_GAIN_A_FRAME * min(world.frame, 20_000)
    belief["storm_gain"] = _STORM_GAIN * bool(
        known.of(UnitType.HIGH_TEMPLAR, UnitType.TEMPLAR_ARCHIVES, UnitType.DEFILER)
    )
    belief["detection_chance"] = assessment.detection_chance
    odds, mix = _usual_places(world, graph, theirs), unseen_mix(world, assessment)
    for hidden, kind in zip(belief["mixes"], [None, *mix.argsort()[:-MIXES:-1]], strict=True):
        leaning = mix.copy()
        if kind is not None:  # an army with more of one of its commonest types
            leaning[kind] *= 3
        hidden["troops"], hidden["speed"] = one_resource_of(table, leaning), RECRUIT_SPEED
        hidden["odds"][:count] = odds.cumsum() / odds.sum()
    if lost:
        hidden = belief["lost"]
        hidden["troops"], hidden["speed"] = troops(table, lost), marching_speed(lost)
        odds = _reachable(world, graph, odds, lost)
        hidden["odds"][:count] = odds.cumsum() / odds.sum()
    return beliefs


def _usual_places(world: World, graph: Graph, theirs: Record) -> Odds:
    main, post = int(theirs["sites"][0]["node"]), int(theirs["post"]["node"])
    odds = (graph.walk_px[main] < NO_WAY_PX) * (_ELSEWHERE / len(graph.nodes))
    odds[post] += _AT_POST
    odds[main] += _AT_MAIN
    way = graph.path(post, graph.node_at(world.home.center_px))
    odds[way] += _ON_THE_WAY / max(len(way), 1)
    tiles = graph.nodes["x"].astype(int) // TILE_PX, graph.nodes["y"].astype(int) // TILE_PX
    odds[world.frame - world.seen_frame[tiles] < _JUST_LOOKED_FRAMES] = 0
    odds[main] += 1e-6  # with everything in sight
    return odds


def _reachable(world: World, graph: Graph, usual: Odds, lost: Units) -> Odds:
    """The usual places that it has had time to reach, and those near where it was last seen."""
    middle = lost[lost.distances_to(lost.center).argmin()]
    frames = world.frame - float(np.median(lost.last_seen))
    walk_px = graph.walk_px[graph.node_at(middle.at)]
    odds = usual * np.where(walk_px < frames * marching_speed(lost) + _LAST_SEEN_PX, 1, 1e-3)
    gaps_px = np.where(usual > 0, walk_px, np.inf)
    near = gaps_px < max(_LAST_SEEN_PX, min(gaps_px.min() + 1, NO_WAY_PX))
    lingering = _WHERE_LAST_SEEN * 0.5 ** (frames / _LAST_SEEN_HALF_LIFE_FRAMES)
    return (1 - lingering) * odds / odds.sum() + lingering * near / max(near.sum(), 1)
