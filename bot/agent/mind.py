"""What an agent asks of the bot that it runs."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Any

from bot.bridge.observation import Observation
from bot.rules import Race
from bot.runtime.settings import Settings

if TYPE_CHECKING:
    from bot.agent.agent import Agent


class Mind(ABC):
    """The methods are private, so that they take no name that a user's bot might want."""

    name: str
    race: Race

    @classmethod
    @abstractmethod
    def _check(cls, settings: Settings, race: Race | None) -> None:
        """Raise `InputError` for a setting that this bot could not play with."""

    @classmethod
    @abstractmethod
    def _strategies(cls, settings: Settings, race: Race) -> dict[str, Any]:
        """The documents of its catalog, as plain data."""

    @abstractmethod
    def _join(self, agent: "Agent") -> None:
        """Get ready for frame 0."""

    @abstractmethod
    def _play(self, observation: Observation) -> None:
        """Run the stages of one frame."""

    @abstractmethod
    def _finish(self, won: bool | None) -> None: ...

    @abstractmethod
    def _lesson(self, won: bool | None) -> dict[str, Any]: ...
