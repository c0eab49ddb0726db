import json
from dataclasses import fields

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.bridge.observation import BULLET, UNIT, Observation
from bot.replay import Recording, codec, container
from bot.replay.deltas import RowCoder, describe
from bot.replay.recorder import FLUSH_FRAMES, PICTURE_FRAMES, Recorder
from bot.runtime.errors import InputError
from bot.runtime.trace import Claim, Layer
from tests.replay import staged


def test_every_observation_comes_back_exactly(staged_file):
    recording, game = Recording(staged_file), staged.game()
    assert (recording.result, recording.frame_count) == ("loss", staged.FRAMES)
    assert recording.game.players == game.players and recording.game.start_tile == game.start_tile
    for name in ("walkable", "buildable", "height", "neutrals", "start_tiles"):
        assert np.array_equal(getattr(recording.game.map, name), getattr(game.map, name))
    for number, frame in enumerate(list(recording.frames())):
        expected = staged.observation(game, number)
        for name in (field.name for field in fields(Observation)):
            assert np.array_equal(getattr(frame.observation, name), getattr(expected, name)), name


def test_decisions_come_back_and_carry_over(staged_file):
    recording, claim = Recording(staged_file), Claim(staged.ZEALOT, "charge", staged.LING)
    start, later, dead = recording.frames(210, 311, 50)
    assert start.claims == [claim] and start.commands[0].target == staged.LING
    assert start.notes[0].data["battle"] == 1 and start.stage_ms == {"world": 0.25, "micro": 0.5}
    assert (later.claims, later.held, dead.held) == ([], {staged.ZEALOT: claim}, {})
    assert later.pictures[Layer.TERRAIN].shapes
    assert later.pictures[Layer.SQUADS].shapes[0].x == 500 + 253
    grid = later.pictures[Layer.THREAT].grid
    assert grid[25, 16] == pytest.approx(8) and grid[0, 0] == 0 and 0 < grid[1, 1] < 0.04


def test_no_two_layers_are_drawn_on_one_frame():
    due = [f for period, phase in PICTURE_FRAMES.values() for f in range(phase, 2000, period)]
    assert len(due) == len(set(due))


@given(st.integers(0, 2**32 - 1), st.sampled_from([UNIT, BULLET]))
def test_any_bits_in_any_order_survive_packing(seed, dtype):
    random = np.random.default_rng(seed)
    packer, unpacker = RowCoder(describe(dtype)), RowCoder(describe(dtype))
    words = random.integers(-(2**31), 2**31, (40, dtype.itemsize // 4), np.int32)
    words[:20, 0] = random.integers(0, 10, 20)
    for _ in range(12):
        words += random.integers(-(2**31), 2**31, words.shape, np.int32) * (
            random.random(words.shape) < random.choice([0, 0.02, 0.5])
        )
        rows = words[random.random(40) < random.choice([0, 0.9, 1])].reshape(-1).view(dtype)
        assert unpacker.unpack(packer.pack(rows), len(rows)).tobytes() == rows.tobytes()


@given(st.binary(max_size=300))
def test_nonsense_unpacks_within_bounds(packed):
    assert len(RowCoder(describe(UNIT)).unpack(packed, 30)) == 30


def test_a_file_cut_at_any_byte_opens_up_to_there_or_says_why_not(tmp_path):
    path = staged.record(tmp_path / "game.rec", frames=100)
    lengths = []
    with path.open("r+b") as file:
        for size in range(path.stat().st_size, -1, -1):
            file.truncate(size)
            try:
                recording = Recording(path)
            except InputError as error:
                assert "cut off before its first frame" in str(error)
                continue
            assert (recording.result is None) == bool(lengths)
            if recording.frame_count not in lengths:
                lengths.append(recording.frame_count)
                assert [frame.number for frame in recording.frames()] == list(range(lengths[-1]))
    assert lengths == [100, 97, 73, 49, 25, 1]


def test_a_flipped_bit_ends_the_recording_there(staged_file, tmp_path):
    content = bytearray(staged_file.read_bytes())
    content[-700] ^= 4
    (tmp_path / "bad.rec").write_bytes(content)
    recording = Recording(tmp_path / "bad.rec")
    assert recording.result is None
    assert 0 < len(list(recording.frames())) == recording.frame_count < staged.FRAMES


def test_a_game_in_progress_is_readable(tmp_path):
    actor, recorder = staged.Actor(staged.game()), Recorder(tmp_path / "live.rec")
    recorder.start(actor)
    for frame in range(60):
        seen = staged.observation(actor.game, frame)
        recorder.before_frame(seen)
        recorder.after_frame(seen, actor.step(seen), 1.0)
    assert Recording(recorder.path).frame_count >= 60 - FLUSH_FRAMES


def test_fields_of_other_releases_are_matched_by_name():
    game = staged.game()
    older = np.dtype([("id", "<i4"), ("retired", "<f4"), ("y", "<i4"), ("type", "<i4")])
    layout = {**codec.current_layout(), "units": describe(older)}
    layout["stock"] = ["gas", "retired", "minerals", "a", "b", "c"]
    seen = staged.observation(game, 80)
    seen = Observation(**{**vars(seen), "units": np.array([(7, 1.5, 99, 65)], older)})
    reader = codec.ObservationCoder(game.map.size_tiles, json.loads(json.dumps(layout)))
    reader.advance(codec.ObservationCoder(game.map.size_tiles, layout).pack(seen))
    read = reader.observation()
    assert read.units.dtype == UNIT and read.units[["id", "x", "y"]].tolist() == [(7, 0, 99)]
    assert read.stock[:3] == (10, 80, 0)


def test_stored_types_can_only_be_numbers():
    description = describe(BULLET)
    description["fields"]["x"] = ("O", 0)
    with pytest.raises(ValueError, match="bad field type"):
        RowCoder(description)


def test_other_files_are_refused(tmp_path):
    path = tmp_path / "other.rec"
    for content, message in (
        (b"\x80\x04pickle", "not a Praetor recording"),
        (container.SIGNATURE + b"\x63\x00", "version 99"),
    ):
        path.write_bytes(content)
        with pytest.raises(InputError, match=message):
            Recording(path)
    for record, message in ((b"[" * 10**5, "damaged"), (bytes(65 << 20), "over 64 MB")):
        file = container.FileWriter(path)
        file.add([record])
        file.flush(frames=1)
        file.close()
        with pytest.raises(InputError, match=message):
            Recording(path)
