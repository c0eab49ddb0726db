"""Shows a running game in the replay page, served on loopback, and holds it to the page's speed."""

import secrets
import threading
import time
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

from bot.bridge.observation import Observation
from bot.bridge.writer import Command
from bot.replay.names import FRAME_MS
from bot.replay.page import PageBuilder
from bot.replay.page.document import replay_document
from bot.replay.recorder import FLUSH_FRAMES, Ending, Recorder
from bot.replay.recording import Recording
from bot.runtime.errors import InputError

LEAST_SPEED, MOST_SPEED = 0.25, 64.0
"""Times the speed of a real game."""
_NEWS_SECONDS = 0.4
_FIRST_NEWS_SECONDS = 120
"""For which a browser that asks before the game has begun is kept waiting."""
_FAREWELL_SECONDS = 3
"""For which a browser that was following may still fetch the end."""
_LOOPBACK = "127.0.0.1"


class Broadcast(Recorder):
    """A recorder whose game can be watched at `url`. Use it in a `with` block.

    The page's data is made in the game's own thread, after the bot has been timed, so that the
    server's threads only copy bytes and take no time from a frame.
    """

    def __init__(self, path: Path, speed: float = 2) -> None:
        super().__init__(path)
        self.speed = speed
        self._builder: PageBuilder | None = None
        self._news: list[str] = []
        """The index, and then two lines for each chunk. It is replaced, never changed."""
        self._news_at = self._next_frame_at = 0.0
        self._shown = 0
        self._is_over = self._is_followed = False
        self._has_begun, self._end_was_sent = threading.Event(), threading.Event()
        try:
            self._server = _Server(self)
        except OSError as error:
            raise InputError(f"cannot serve the page on {_LOOPBACK}: {error.strerror}") from None
        self.url = f"http://{_LOOPBACK}:{self._server.server_port}{self._server.root}"

    def __enter__(self) -> "Broadcast":
        threading.Thread(target=self._server.serve_forever, args=(0.1,), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        if self._is_over and self._is_followed:
            self._end_was_sent.wait(_FAREWELL_SECONDS)
        self._server.shutdown()
        self._server.server_close()

    def after_frame(self, observation: Observation, commands: list[Command], ms: float) -> None:
        super().after_frame(observation, commands, ms)
        if observation.frame % FLUSH_FRAMES == 0:
            builder = self._catch_up(observation.frame + 1)
            if time.monotonic() > self._news_at + _NEWS_SECONDS:
                self._publish(builder)
        frame_seconds = FRAME_MS / 1000 / self.speed
        now = time.monotonic()
        # A slow frame is made up for, but only as far back as the last news.
        self._next_frame_at = max(self._next_frame_at, now - _NEWS_SECONDS) + frame_seconds
        time.sleep(max(self._next_frame_at - now, 0))

    def end(self, report: Ending) -> None:
        super().end(report)
        if self._builder:
            ended = Recording(self.path)
            builder = self._catch_up(ended.frame_count)
            builder.recording.result = ended.result
            builder.story.close()
            self._publish(builder, is_over=True)

    def page(self) -> str | None:
        """The page as the game now stands, or None if the game does not begin."""
        if not (self._has_begun.wait(_FIRST_NEWS_SECONDS) and self._builder):
            return None
        return replay_document([self._builder.atlas, *self._news], is_live=True)

    def news(self, chunk: int, speed: float) -> str:
        """The index, and the chunks from that one on."""
        if LEAST_SPEED <= speed <= MOST_SPEED:
            self.speed = speed
        self._is_followed = True
        is_over, news = self._is_over, self._news
        if is_over:
            self._end_was_sent.set()
        return "\n".join(news[:1] + news[1 + 2 * max(chunk, 0) :])

    def _catch_up(self, frame_count: int) -> PageBuilder:
        if self._builder is None:
            self._builder = PageBuilder(Recording(self.path))
            self._unread = self._builder.recording.follow()
        while self._shown < frame_count:
            frame = next(self._unread)
            self._builder.add(frame)
            self._shown = self._builder.recording.frame_count = frame.number + 1
        return self._builder

    def _publish(self, builder: PageBuilder, is_over: bool = False) -> None:
        self._news = [builder.index(isLive=not is_over, speed=self.speed), *builder.chunks()]
        self._news_at, self._is_over = time.monotonic(), is_over
        self._has_begun.set()


class _Server(ThreadingHTTPServer):
    def __init__(self, broadcast: Broadcast) -> None:
        super().__init__((_LOOPBACK, 0), _Handler)
        self.broadcast = broadcast
        self.root = f"/{secrets.token_urlsafe(9)}/"
        """Other web pages in the user's browser can reach loopback too, but cannot guess this."""


class _Handler(BaseHTTPRequestHandler):
    server: _Server

    def do_GET(self) -> None:
        address, broadcast = urlsplit(self.path), self.server.broadcast
        kind, text = "text/plain", None
        if address.path == self.server.root:
            kind, text = "text/html", broadcast.page()
        elif address.path == f"{self.server.root}news":
            query = parse_qs(address.query)
            with suppress(KeyError, ValueError):
                text = broadcast.news(int(query["chunk"][0]), float(query["speed"][0]))
        with suppress(ConnectionError):  # the tab was closed
            self._answer(kind, text)

    def log_message(self, format: str, *arguments: object) -> None:
        """The terminal belongs to the game."""

    def _answer(self, kind: str, text: str | None) -> None:
        if text is None:
            self.send_error(HTTPStatus.NOT_FOUND)
            return
        body = text.encode()
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "no-store")
        self.end_headers()
        self.wfile.write(body)
