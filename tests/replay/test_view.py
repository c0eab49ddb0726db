import json

import pytest
from PIL import Image

from bot.replay import palette
from bot.replay.snapshot import SIDE_PIXELS
from tests.replay.staged import ZEALOT, praetor


def test_the_summary_has_the_facts(staged_file, capsys):
    code, out, _ = praetor(capsys, "view", staged_file, "--summary", "--json")
    facts = json.loads(out)["summary"]
    assert code == 0 and facts["build_order"] == [{"frame": 100, "supply": 5, "name": "gateway"}]
    assert facts["first_seen"] == {"zergling": 200}
    assert (facts["lost"], facts["killed"]) == ({"zealot": 1}, {})
    assert facts["supply_blocks"] == [[384, 599]]
    assert facts["idle_production"]["nexus"]["idle"] == 0
    assert facts["idle_production"]["gateway"] == {"standing": 407, "idle": 407, "could_pay": 192}


def test_the_summary_reads_as_plain_text(staged_file, capsys):
    _, out, _ = praetor(capsys, "view", staged_file, "--summary")
    assert "lost 100, killed 0; expected to lose 10" in out
    assert "25: 1 zergling" in out and "(x2)" in out and "worst 40.2 ms at 500" in out
    assert "\x1b" not in out


def test_a_units_history(staged_file, capsys):
    _, out, _ = praetor(capsys, "view", staged_file, "--unit", ZEALOT)
    assert [int(line.split()[0]) for line in out.splitlines()] == [0, 210, 250, 300]
    for part in ("claimed by charge #4; sent attack_unit #4", "hit for 5", "destroyed"):
        assert part in out


def test_notes_and_a_frame_as_text(staged_file, capsys):
    _, out, _ = praetor(capsys, "view", staged_file, "--notes", "all", "--between", "451,500")
    lines = [line.split()[:3] for line in out.splitlines()]
    assert lines == [["451", "0:18", "error:"], ["500", "0:21", "slow:"]]
    _, out, _ = praetor(
        capsys, "view", staged_file, "--frame", 280, "--at", "850,600", "--span", 200
    )
    assert "charge #4" in out and "zergling" in out and "nexus" not in out


def test_a_zoomed_image_has_the_unit_in_its_middle(staged_file, tmp_path, capsys):
    def middle(at, *more):
        png = tmp_path / "frame.png"
        praetor(capsys, "view", staged_file, "--frame", 205, "--png", png, "--at", at, *more)
        return "#{:02x}{:02x}{:02x}".format(*Image.open(png).getpixel((SIDE_PIXELS // 2,) * 2))

    assert (middle("705,600"), middle("900,600")) == palette.SIDES[:2]
    assert middle("840,520") != middle("840,520", "--layers", "THREAT")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--frame", 600], "frames 0 to 599"),
        (["--unit", 77], "never seen"),
        (["--frame", 1, "--at", "here"], "two whole numbers"),
        (["--layers", "thret"], "'threat'"),
        (["--output", "."], "cannot write"),
    ],
)
def test_bad_input_is_one_line(staged_file, capsys, arguments, message):
    code, out, error = praetor(capsys, "view", staged_file, *arguments)
    assert (code, out, error.count("\n")) == (2, "", 1) and message in error


def test_the_recording_is_never_written_over(staged_file, capsys):
    before = staged_file.read_bytes()
    assert praetor(capsys, "view", staged_file, "--output", staged_file)[0] == 2
    assert staged_file.read_bytes() == before
