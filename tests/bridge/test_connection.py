"""The real transports, against servers that these tests start, in a game table of their own."""

import os
import socket
import struct
import subprocess
import sys
import tempfile
import threading
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import pytest

from bot.arena import Arena, Piece, Scene, serve
from bot.bridge import transport
from bot.bridge.client import Client
from bot.bridge.codes import Do, EventType, GameCommand
from bot.bridge.transport import TABLE_ROW, ServerGone, connect, waiting_servers
from bot.bridge.writer import Command
from bot.rules import UnitType
from bot.runtime.errors import InputError
from tests.arena.driver import plain
from tests.bridge.mock import Mock

posix = pytest.mark.skipif(sys.platform == "win32", reason="writes POSIX shared memory by hand")
REAL_CHANNEL_PATH = transport.channel_path


@pytest.fixture(autouse=True)
def shm(monkeypatch):
    with tempfile.TemporaryDirectory() as folder:  # short enough for a socket's path
        monkeypatch.setattr(transport, "POSIX_SHM", Path(folder))
        monkeypatch.setattr(transport, "TABLE_NAME", f"test_table_{os.getpid()}")
        if sys.platform != "win32":
            monkeypatch.setattr(transport, "channel_path", lambda pid: f"{folder}/socket_{pid}")
        yield Path(folder)


def arena(*kinds):
    return Arena(plain(), "idle", 0, scene=Scene([Piece(kind, 0, (500, 500)) for kind in kinds]))


@contextmanager
def served(*arenas):
    ready = threading.Event()
    thread = threading.Thread(target=serve, args=arenas, kwargs={"ready": ready.set}, daemon=True)
    thread.start()
    assert ready.wait(30)
    yield
    thread.join(30)
    assert not thread.is_alive()


def list_servers(shm, *rows):
    table = b"".join(TABLE_ROW.pack(*row) for row in rows).ljust(transport.TABLE_BYTES, b"\0")
    (shm / transport.TABLE_NAME).write_bytes(table)


def leave_memory(shm, pid, version):
    with (shm / transport.memory_name(pid)).open("wb") as file:
        file.write(struct.pack("<i", version))
        file.truncate(transport.GAME_DATA_BYTES)


def refusal(*arguments):
    with pytest.raises(InputError) as error:
        connect(*arguments)
    assert "\n" not in str(error.value)
    return str(error.value)


def test_several_matches_on_one_connection(shm):
    with served(arena(*[UnitType.ZEALOT] * 3), arena(UnitType.PROBE)):
        assert waiting_servers() == [os.getpid()]
        client = Client(connect())
        for kinds in ([UnitType.ZEALOT] * 3, [UnitType.PROBE]):
            match = client.next_match()
            for now in match.frames():
                client.writer.unit_commands([Command(Do.MOVE, 0, -1, 900, 500)])
                if now.frame == 50:
                    client.writer.game_command(GameCommand.LEAVE_GAME)
            assert (match.won, now.frame, now.units["type"].tolist()) == (False, 50, kinds)
            assert now.units["x"][0] > 600 and waiting_servers() == []
        with pytest.raises(ServerGone):
            client.next_match()
        client.transport.close()
    assert list(shm.iterdir()) == []


def test_an_observation_can_be_read_after_closing(shm):
    with served(arena(UnitType.PROBE)):
        client = Client(connect(os.getpid()))
        now = next(client.next_match().frames())
        client.transport.close()
    assert not client.transport.memory.closed  # or reading its views would crash the process
    assert now.visible.any() and list(shm.iterdir()) == []


def test_no_server():
    assert refusal() == "no BWAPI server is waiting for a client; start the game first"
    assert "is not a BWAPI server" in refusal(os.getpid())


@posix
def test_a_table_that_is_still_empty(shm):
    (shm / transport.TABLE_NAME).touch()
    assert "no BWAPI server" in refusal()


@posix
def test_dead_rows_are_named_and_skipped(shm):
    list_servers(shm, (11, False, 2**32 - 2), (12, False, 2**32 - 1), (13, True, 5))
    leave_memory(shm, 12, 10003)
    before = (shm / transport.TABLE_NAME).read_bytes()
    assert "lists only dead ones: 12, 11" in refusal()
    with served(arena(UnitType.PROBE)):
        connection = connect()
        connection.close()
    assert connection.pid == os.getpid()
    assert (shm / transport.TABLE_NAME).read_bytes() == before


@posix
def test_a_wrong_client_version(shm):
    list_servers(shm, (11, False, 1))
    leave_memory(shm, 11, 4708)
    assert "has client version 4708; Praetor needs BWAPI 4.2 to 4.4" in refusal()


@posix
@pytest.mark.parametrize("version", [10002, 10003])
def test_a_padded_signal_and_then_silence(shm, version):
    leave_memory(shm, 11, version)
    with socket.socket(socket.AF_UNIX) as listener:
        listener.bind(transport.channel_path(11))
        listener.listen()
        connection = connect(11, silence_seconds=0.05)
        with listener.accept()[0] as link:
            link.send(b"\x02\0\0\0")
            connection.wait()
            connection.reply()
            assert link.recv(4) == b"\x01"
            with pytest.raises(ServerGone, match=r"\(process 11\) stopped answering"):
                connection.wait()
        connection.close()


@posix
def test_a_server_that_vanishes_mid_game_cleans_up_and_gives_one_line(monkeypatch):
    monkeypatch.setattr(transport, "POSIX_SHM", Path("/dev/shm"))
    monkeypatch.setattr(transport, "channel_path", REAL_CHANNEL_PATH)
    command = [sys.executable, "-m", "bot", "serve", "--no-listed"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            assert f"--pid {server.pid}" in server.stderr.readline()
            client = Client(connect(server.pid, silence_seconds=30))
            with pytest.raises(ServerGone, match=rf"^[^\n]*\(process {server.pid}\) went away$"):
                for now in client.next_match().frames():
                    if now.frame == 20:
                        server.terminate()
                        server.wait()
            client.transport.close()
        finally:
            server.terminate()
    assert not (transport.POSIX_SHM / transport.memory_name(server.pid)).exists()
    assert not Path(transport.channel_path(server.pid)).exists()


def test_a_paused_frame_is_played_once_and_typed_text_is_read():
    server = Mock()
    server.memory["eventStrings"][1] = b"/threat"
    start, text, end = EventType.MATCH_START, EventType.SEND_TEXT, EventType.MATCH_END
    script = iter([(0, EventType.MENU_FRAME), (0, start), (1, text), (1, text), (2, 2), (2, end)])

    def wait():
        server.memory["frameCount"], kind = next(script)
        server.memory["eventCount"] = 0
        server.event(kind, 1)

    client = Client(SimpleNamespace(memory=server.memory.buffer, wait=wait, reply=lambda: None))
    match = client.next_match()
    played = [(now.frame, client.typed_text()) for now in match.frames()]
    assert played == [(0, []), (1, ["/threat"]), (2, [])] and match.won
