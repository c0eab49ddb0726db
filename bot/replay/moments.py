"""The few moments that decided a game, and the likely first cause of a loss.

A moment weighs as much as it moved the odds, so the mopping-up after a decided game never counts.
"""

import enum
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from bot.replay.battles import Battle
from bot.replay.names import plural, seconds
from bot.replay.outlook import Outlook
from bot.replay.sides import Side
from bot.replay.story import Forces, Story
from bot.rules import Point

MOST_MOMENTS = 3
_SETTLING_FRAMES = 240
"""The bot's chance takes this long to show a battle."""
_LEAST_WEIGHT, _LEAST_SHARE_OF_HEAVIEST = 0.02, 0.15
_CAUSE_SHARE_OF_HEAVIEST = 0.5
_AGAINST_THE_RESULT = 0.6
"""What a moment's weight is multiplied by if it favoured the side that went on to lose."""
_TRADE_WEIGHT, _STALL_WEIGHT, _ERROR_WEIGHT, _BLOCK_WEIGHT_A_SECOND = 0.5, 0.25, 0.1, 0.004
_LEAST_DRIFT, _LEAST_BLOCK_SECONDS = 0.15, 15
_SKIRMISH_SHARE = 0.05
"""Of our forces: a smaller battle does not break a quiet spell."""
_CLEARLY_AHEAD, _MORE_WORKERS = 0.8, 1.2


class Cause(str, enum.Enum):
    RUSH = "an early rush"
    CLOAK = "no detection"
    RAID = "workers raided"
    MISJUDGED = "a battle it expected to win"
    BATTLE = "a lost battle"
    ECONOMY = "fell behind in workers"
    ARMY = "fell behind in army"
    STALL = "a stall"
    SUPPLY = "a supply block"
    ERROR = "an error in the bot"
    UNFINISHED = "ahead, but did not finish"
    UNDECIDED = "nothing decisive"


class Moment(NamedTuple):
    frame: int
    title: str
    detail: str
    at_px: Point | None
    weight: float
    verdict: int
    """1 if it favoured us, -1 if the enemy, and 0 if neither."""
    cause: Cause | None = None
    """What it would be called as the cause of a loss."""
    is_drift: bool = False
    """It sums up a quiet spell, and marks no event."""


def find_moments(story: Story, outlook: Outlook, battles: list[Battle]) -> list[Moment]:
    """Everything that may have mattered, in order of time."""
    found = [
        *(_fought(story, outlook, battle) for battle in battles),
        *_drifts(story, outlook, battles),
        *_mishaps(story, outlook),
    ]
    return sorted(found, key=lambda moment: moment.frame)


def deciding(moments: list[Moment], result: str | None) -> list[Moment]:
    """The heaviest few, in order of time."""
    loser = {"win": -1, "loss": 1}.get(result or "")

    def weight(moment: Moment) -> float:
        return moment.weight * (_AGAINST_THE_RESULT if moment.verdict == loser else 1)

    heaviest = sorted(moments, key=weight, reverse=True)[:MOST_MOMENTS]
    least = max([_LEAST_WEIGHT, *(_LEAST_SHARE_OF_HEAVIEST * weight(m) for m in heaviest)])
    return [moment for moment in moments if moment in heaviest and weight(moment) >= least]


def first_cause(
    moments: list[Moment], outlook: Outlook, result: str | None
) -> tuple[Cause, Moment | None]:
    """Why a game was not won: the earliest setback that is not dwarfed by a later one."""
    setbacks = [moment for moment in moments if moment.cause and moment.weight >= _LEAST_WEIGHT]
    if result != "loss" and outlook.odds(outlook.frames[-1]) >= _CLEARLY_AHEAD:
        stall = next((moment for moment in setbacks if moment.cause is Cause.STALL), None)
        return Cause.STALL if stall else Cause.UNFINISHED, stall
    for moment in setbacks:
        if moment.weight >= _CAUSE_SHARE_OF_HEAVIEST * max(other.weight for other in setbacks):
            assert moment.cause
            return moment.cause, moment
    return Cause.UNDECIDED, None


def _openness(outlook: Outlook, frame: int) -> float:
    """1 in an even game, and little in a decided one."""
    odds = outlook.odds(frame)
    return max(4 * odds * (1 - odds), 0.1)


def _fought(story: Story, outlook: Outlook, battle: Battle) -> Moment:
    gain = (battle.killed - battle.lost) / max(story.sample_at(battle.frame).ours.value, 1)
    swing = outlook.odds(battle.end_frame + _SETTLING_FRAMES) - outlook.odds(battle.frame)
    weight = _TRADE_WEIGHT * min(abs(gain), 1) * _openness(outlook, battle.frame)
    weight += min(abs(swing), 4 * abs(gain)) if swing * gain > 0 else 0
    cause = _cause(battle) if battle.verdict < 0 else None
    words = battle.title(), battle.score()
    return Moment(battle.frame, *words, battle.at_px, weight, battle.verdict, cause)


def _cause(battle: Battle) -> Cause:
    ours, theirs = battle.expected(Side.OURS), battle.expected(Side.THEIRS)
    if battle.hidden_killer is not None:
        return Cause.CLOAK
    if battle.is_rush:
        return Cause.RUSH
    if battle.is_raid:
        return Cause.RAID
    return Cause.MISJUDGED if (theirs or 0) > (ours or 0) else Cause.BATTLE


def _drifts(story: Story, outlook: Outlook, battles: list[Battle]) -> Iterator[Moment]:
    """Quiet spells in which one side grew away from the other."""
    spans = [
        (battle.frame, battle.end_frame + _SETTLING_FRAMES)
        for battle in battles
        if battle.stakes > _SKIRMISH_SHARE * story.sample_at(battle.frame).ours.value
    ]
    last, start = story.samples[-1].frame, 0
    for (_, ended), (end, _) in pairwise([(0, 0), *spans, (last, last)]):
        start = max(start, ended)
        drift = outlook.odds(end) - outlook.odds(start)
        if end <= start or abs(drift) < _LEAST_DRIFT:
            continue
        ours, theirs = story.sample_at(end).ours, story.enemy_at(end)
        ahead, behind = (ours, theirs) if drift > 0 else (theirs, ours)
        by_workers = ahead.workers > _MORE_WORKERS * behind.workers + 1
        if not by_workers and ahead.army_value <= behind.army_value:
            continue  # the bot changed its mind, and the forces do not say why
        title = f"{'Pulled ahead' if drift > 0 else 'Fell behind'} in "
        title += "workers" if by_workers else "army"
        detail = _compared(ours, theirs, by_workers)
        detail += "" if story.truth or story.game.is_replay else " that were seen"
        cause = None if drift > 0 else Cause.ECONOMY if by_workers else Cause.ARMY
        yield Moment(end, title, detail, None, abs(drift), 1 if drift > 0 else -1, cause, True)


def _compared(ours: Forces, theirs: Forces, by_workers: bool) -> str:
    if by_workers:
        bases = plural(ours.bases, "base")
        return f"{plural(ours.workers, 'worker')} on {bases}, against {theirs.workers}"
    return f"an army worth {ours.army_value:,}, against {theirs.army_value:,}"


def _mishaps(story: Story, outlook: Outlook) -> Iterator[Moment]:
    """The first stall of each kind, the first error, and the long supply blocks."""
    stalls = {str(note.data.get("what")): note for note in reversed(story.noted("stall"))}
    for what, note in stalls.items():
        weight = _STALL_WEIGHT * _openness(outlook, note.frame)
        yield Moment(note.frame, f"Stalled: {what}", note.text, note.at_px, weight, -1, Cause.STALL)
    if errors := story.noted("error"):
        first, title = errors[0], f"The bot raised {plural(len(errors), 'error')}"
        yield Moment(first.frame, title, first.text, first.at_px, _ERROR_WEIGHT, -1, Cause.ERROR)
    for start, end in story.production.supply_blocks:
        if (length := seconds(end - start)) >= _LEAST_BLOCK_SECONDS:
            weight = _BLOCK_WEIGHT_A_SECOND * min(length, 60) * _openness(outlook, start)
            stock = story.sample_at(end).stock
            detail = f"{stock.minerals:,} minerals in the bank by the end"
            yield Moment(
                start, f"Supply blocked for {length} s", detail, None, weight, -1, Cause.SUPPLY
            )
