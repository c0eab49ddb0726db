"""The conversation with a server: menu frames, and matches frame by frame."""

from collections.abc import Iterator

from bot.bridge.codes import EventType
from bot.bridge.memory import Memory, decode
from bot.bridge.observation import Observation
from bot.bridge.reader import Reader, events_in
from bot.bridge.transport import Transport
from bot.bridge.writer import Writer


class Client:
    """One connection, which may carry several matches. Raises `ServerGone` if it breaks.

    `holding` says that the caller has already waited for a frame, and has not replied to it.
    """

    def __init__(self, transport: Transport, holding: bool = False) -> None:
        self.transport = transport
        self.memory = Memory(transport.memory)
        self.writer = Writer(self.memory)
        self._holding = holding

    def next_match(self) -> "Match":
        """Answer menu frames until a match starts, and hold its first frame."""
        while not (self._holding and self.has_event(EventType.MATCH_START)):
            self.advance()
        return Match(self)

    def advance(self) -> None:
        """Hand back the frame in hand, and wait for the next."""
        if self._holding:
            self._holding = False
            self.transport.reply()
        self.transport.wait()
        self._holding = True

    def has_event(self, kind: EventType) -> bool:
        return any(event[0] == kind for event in events_in(self.memory))

    def typed_text(self) -> list[str]:
        """What the local player typed into the chat on this frame."""
        strings = self.memory["eventStrings"]
        events = events_in(self.memory)
        return [decode(strings[a]) for kind, a, _ in events if kind == EventType.SEND_TEXT]


class Match:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._reader = Reader(client.memory)
        self.game = self._reader.game
        self.won: bool | None = None
        """Set when the server ends the match."""

    def frames(self) -> Iterator[Observation]:
        """Each frame once, however long a pause repeats it. The closing frame is left in hand."""
        client, last_frame = self._client, -1
        while True:
            for kind, won, _ in events_in(client.memory):
                if kind == EventType.MATCH_END:
                    self.won = bool(won)
                    return
            observation = self._reader.observe()
            if observation.frame != last_frame:
                last_frame = observation.frame
                yield observation
            client.advance()
