import json

import numpy as np
import pytest

from bot.runtime.errors import InputError
from tests.matches.helpers import run_praetor
from tests.shared import SHARED, needs_shared

ZEALOT = ["Protoss_Zealot", 2000, 2000, 100, 60, 0, -1]
MARINE = ["Terran_Marine", 2200, 2000, 40, 0, 0, -1]


def fight(*marines, **more):
    return {"id": "a", "sides": [{"units": [ZEALOT]}, {"units": list(marines), **more}]}


@pytest.fixture
def simulate(capsys, tmp_path):
    def run(document, encoding="utf-8"):
        text = document if isinstance(document, str) else json.dumps(document)
        (tmp_path / "fights.json").write_bytes(text.encode(encoding))
        return run_praetor(capsys, "simulate", tmp_path / "fights.json")

    return run


@needs_shared
def test_fights_of_the_real_engine_are_predicted_from_their_sides_alone(simulate):
    truths = json.loads((SHARED / "truth/fights.json").read_text())["fights"]
    guesses = simulate({"fights": [{"id": t["id"], "sides": t["sides"]} for t in truths]})
    pairs = list(zip(truths, guesses, strict=True))
    assert all(truth["id"] == guess["id"] for truth, guess in pairs)
    assert np.mean([truth["winner"] == guess["winner"] for truth, guess in pairs]) >= 0.82
    errors = [np.subtract(*guess["valueEnd"]) - truth["diffEnd"] for truth, guess in pairs]
    assert np.abs(errors).mean() <= 0.22


def test_one_fight_a_list_and_a_whole_file_read_alike(simulate):
    (prediction,) = expected = simulate(fight(MARINE))
    assert (prediction["id"], prediction["winner"], prediction["valueEnd"][1]) == ("a", 0, 0)
    assert simulate([fight(MARINE)]) == simulate({"fights": [fight(MARINE)]}) == expected
    assert simulate([]) == []


def test_a_fight_may_carry_notes(simulate):
    noted = {**fight(MARINE, race="Terran", note="one marine"), "winner": 0, "source": "a game"}
    assert simulate(noted) == simulate(fight(MARINE))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_as_people_save_it(simulate, encoding):
    text = json.dumps(fight(MARINE), indent=1).replace("\n", "\r\n").upper()
    assert simulate(text, encoding)[0]["valueEnd"] == simulate(fight(MARINE))[0]["valueEnd"]


def test_an_empty_side_loses(simulate):
    assert simulate(fight())[0]["valueEnd"] == [1, 0]


@pytest.mark.parametrize(
    ("document", "cause"),
    [
        ('{"fights": [', "not valid JSON"),
        ({"version": 2, "fights": []}, "version 1"),
        ({"battles": []}, '"fights"'),
        ([{"sides": [{}]}], 'two "sides"'),
        (fight(["Terran_Marin", *MARINE[1:]]), r"sides\[1\].units\[0\].*marine"),
        (fight(MARINE[:3]), "expected .type, x, y"),
        (fight([*MARINE[:3], 41, 0, 0, -1]), "hp must be a whole number from 0 to 40"),
        (fight([*MARINE[:6], 0]), "bunker"),
        (fight(MARINE, upgrades={"U_238_Shells": 2}), "from 0 to 1"),
        (fight(MARINE, upgrade={"U_238_Shells": 1}), "key 'upgrade'; the nearest is 'upgrades'"),
        (fight(MARINE, research=["Stim_Packs"]), r"sides\[1\]: unknown key 'research'"),
        ({**fight(MARINE), "upgrades": {}}, "'upgrades' belongs in one of the"),
        ({"verson": 2, "fights": []}, "the nearest is 'version'"),
        ('{"fights": [], "Fights": [1]}', "given twice"),
    ],
)
def test_a_mistake_is_named(simulate, document, cause):
    with pytest.raises(InputError, match=cause):
        simulate(document)
