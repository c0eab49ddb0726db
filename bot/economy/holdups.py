"""Why a wish is not being met."""

import enum
from typing import NamedTuple

from bot.economy.wishes import Buyable


class Reason(enum.Enum):
    """The value is its text, in which `{}` is the thing concerned."""

    MONEY = "saving for {}"
    SUPPLY = "no supply for {}"
    BUSY = "every {} is busy"
    PREREQUISITE = "waiting for {}"
    PLACING = "choosing a site for {}"
    NO_PRODUCER = "no {} to make it"
    NO_SITE = "no site for {}"
    NO_POWER = "no power or creep at the place for {}"
    NO_GAS = "no geyser to pay for {}"
    NO_BUILDER = "no worker can get to the site for {}"
    IMPOSSIBLE = "we cannot make {}"


_PASSING = frozenset(
    {Reason.MONEY, Reason.SUPPLY, Reason.BUSY, Reason.PREREQUISITE, Reason.PLACING}
)


class Holdup(NamedTuple):
    """`about` is the thing concerned, which may be a prerequisite of what was wished for."""

    reason: Reason
    about: Buyable
    since: int = 0
    """The frame since which the wish has been held up for this reason."""

    @property
    def is_blocking(self) -> bool:
        """Whether waiting will not cure it."""
        return self.reason not in _PASSING

    @property
    def text(self) -> str:
        return str(self.reason.value).format(self.about.name.lower().replace("_", " "))
