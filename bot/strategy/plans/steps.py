"""The plans that carry out the build."""

from collections.abc import Iterator
from functools import partial

from bot.economy import Wish
from bot.strategy.situation import Posture, Situation

_TURN_FRAMES = 720
_LULL_FRAMES = 120


def opening(now: Situation) -> Iterator[Wish]:
    """The steps under `opening`."""
    return _steps(now, later=False)


def later(now: Situation) -> Iterator[Wish]:
    """The steps under `later`."""
    return _steps(now, later=True)


def later_in_turn(now: Situation) -> Iterator[Wish]:
    """Now and then, one of those: an army without its tech, or a natural, stays behind for good."""
    if now.world.frame - now.build.started_frame > _TURN_FRAMES:
        for progress, wish in now.build.due(True):
            if not progress.step.expands or (len(now.world.our_bases) == 1 and _is_free(now, wish)):
                yield wish


def later_in_a_lull(now: Situation) -> Iterator[Wish]:
    """The same against an army that stands at our door and does not come in. But no base."""
    world = now.world
    if not (now.is_rushed or world.own.hurt_since(world.frame - _LULL_FRAMES)):
        yield from (wish for wish in later_in_turn(now) if wish.what is not world.types.depot)


def overdue(now: Situation) -> Iterator[Wish]:
    """The steps that workers and supply have kept waiting, although their money was there."""
    return filter(partial(_is_free, now), now.build.overdue())


def defences(now: Situation) -> Iterator[Wish]:
    """The opening's steps that help in a fight at home."""
    helps = (*now.playbook.towers, *now.playbook.defences)
    for _, wish in now.build.due(later=False):
        if any(wish.what is kind for kind in helps):
            yield wish


def _steps(now: Situation, later: bool) -> Iterator[Wish]:
    """No base is taken under attack, or under the enemy's nose."""
    is_safe = now.posture is not Posture.VULNERABLE
    for progress, wish in now.build.due(later):
        if not progress.step.expands or (is_safe and _is_free(now, wish)):
            yield wish
    if is_safe:
        yield from filter(partial(_is_free, now), now.build.coming(later))


def _is_free(now: Situation, wish: Wish) -> bool:
    return wish.what is not now.world.types.depot or not now.is_held(wish.base)
