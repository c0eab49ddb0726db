"""Builds as the wikis write them."""

import re
from pathlib import Path

import pytest

from bot.races.protoss.strategy import PLAYBOOK
from bot.rules import Tech, UnitType, Upgrade
from bot.runtime import documents
from bot.runtime.documents import Node
from bot.runtime.errors import InputError
from bot.strategy import Catalog, read_documents
from bot.strategy.reading import StepReader
from bot.strategy.steps import AtBank, AtShare, AtTime, Cue
from bot.world.stance import Goal, Intent

CASES = Path(__file__).parents[3] / "shared" / "cases"
needs_cases = pytest.mark.skipif(not CASES.is_dir(), reason="the shared cases are absent")
PLACES = Catalog(read_documents("")).places
GATEWAY, CORE, DRAGOON = UnitType.GATEWAY, UnitType.CYBERNETICS_CORE, UnitType.DRAGOON


def pasted(*lines):
    return StepReader(PLAYBOOK, PLACES).read(Node("\n".join(lines) + "\n", "mine.yaml", 1))


def listed(*lines):
    return StepReader(PLAYBOOK, PLACES).read(documents.from_plain(lines, "mine.yaml"))


@pytest.mark.parametrize(
    "line",
    [
        "10 gateway", "10/17 - Gateway", "10 / 17: Gateway", "10 \u2013 Gateway[1]", "10-Gateway",
        "* 10/17 Gateway (at the ramp [if safe])", "3. 10 Gateway.", "~10 -> build a Gateway",
        "10\u00a0Gateway # first", "@10 supply - 1st Gateway", "\u2022 10-11 Gateway",
    ],
)  # fmt: skip
def test_one_step_however_it_is_written(line):
    (step,) = pasted("", line, "(a line of remarks)")
    assert (step.supply, step.what, step.total, step.trigger) == (10, GATEWAY, 1, None)


@pytest.mark.parametrize(
    ("line", "trigger"),
    [
        ("6:30 - Dragoon", AtTime(9285)),
        ("@ 0:42 Dragoon", AtTime(1000)),
        ("@150 Gas - Dragoon", AtBank(0, 150)),
        ("100 gas Dragoon", AtBank(0, 100)),
        ("at 400 minerals: Dragoon", AtBank(400, 0)),
        ("@100% Cybernetics Core - Dragoon", AtShare(1, CORE, 1)),
        ("@50% cybernetics core dragoon", AtShare(0.5, CORE, 1)),
        ("When the Core finishes, Dragoon", AtShare(1, CORE, 1)),
        ("@75% Range - Dragoon", AtShare(0.75, Upgrade.SINGULARITY_CHARGE, 1)),
    ],
)
def test_triggers(line, trigger):
    (step,) = pasted(line)
    assert (step.supply, step.what, step.trigger) == (0, DRAGOON, trigger)


def test_a_share_is_of_the_latest_step_of_that_name():
    *_, step = pasted("8 pylon", "15 pylon", "16 @100% pylon - gateway")
    assert (step.supply, step.trigger) == (16, AtShare(1, UnitType.PYLON, 2))


def test_gas_after_a_supply_is_still_a_refinery():
    steps = pasted("12 gas", "60 gas x2", "70 gas at third")
    assert [(s.supply, s.total, s.base) for s in steps] == [
        (12, 1, None),
        (60, 3, None),
        (70, 4, 2),
    ]


@pytest.mark.parametrize(
    ("line", "supply", "total"),
    [
        ("44 - 2 Gateways", 44, 2), ("2 Gateways", 0, 2), ("4 gate", 0, 4), ("2x Gateway", 0, 2),
        ("2 x Gateway", 0, 2), ("30 two more gates", 30, 2), ("3rd Gateway", 0, 3),
        ("4 - Gateway", 4, 1), ("19 gate", 19, 1), ("20 gates", 20, 1), ("9 zealot", 0, 9),
    ],
)  # fmt: skip
def test_a_count_is_told_from_a_supply(line, supply, total):
    _, step = pasted("20 pylon", line)
    assert (step.supply, step.total) == (supply, total)


def test_a_line_may_hold_several_steps():
    steps = pasted("@100% Core - Dragoon, Range + +1 air weapons and 2 zealots & psi storm")
    assert [step.what for step in steps] == [
        DRAGOON, Upgrade.SINGULARITY_CHARGE, Upgrade.PROTOSS_AIR_WEAPONS, UnitType.ZEALOT,
        Tech.PSIONIC_STORM,
    ]  # fmt: skip
    assert {step.trigger for step in steps} == {AtShare(1, CORE, 1)}
    assert steps[1].text == "@100% Core - Range"


def test_bases_by_name():
    steps = pasted("20 Nexus at the natural", "60 third", "70 4th base", "80 cannon @ third")
    assert [(s.expands, s.total, s.base) for s in steps] == [
        (True, 2, 1), (True, 3, 2), (True, 4, None), (False, 1, 2)
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("line", "what"),
    [
        ("send a probe to scout", Cue.SCOUT),
        ("scout with this probe", Cue.SCOUT),
        ("stop probe production", Cue.CUT_WORKERS),
        ("cut army", Cue.CUT_ARMY),
        ("resume gas", Cue.RESUME_GAS),
        ("drop", Intent(Goal.DROP)),
        ("40 attack", Intent(Goal.ATTACK)),
        ("Reaver drop", Intent(Goal.DROP, ((UnitType.REAVER, 0),))),
        ("hunt with corsairs", Intent(Goal.HUNT, ((UnitType.CORSAIR, 0),))),
        (
            "contain: 8 goons and 1 obs",
            Intent(Goal.CONTAIN, ((DRAGOON, 8), (UnitType.OBSERVER, 1))),
        ),
        ("+1 attack", Upgrade.PROTOSS_GROUND_WEAPONS),
        ("air attack", Upgrade.PROTOSS_AIR_WEAPONS),
    ],
)
def test_steps_that_buy_nothing(line, what):
    (step,) = pasted(line)
    assert (type(step.what), step.what) == (type(what), what)


def test_in_a_list_a_bare_attack_is_still_the_upgrade():
    upgrade, order = listed("34 attack", "50 attack now")
    assert upgrade.what is Upgrade.PROTOSS_GROUND_WEAPONS and "attack now" in upgrade.text
    assert order.what == Intent(Goal.ATTACK)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("@100% Croe - Dragoon", "the nearest is 'core'"),
        ("@100% Core", "what to wait for and then a step"),
        ("@150% Core - Dragoon", "up to 100%"),
        ("6:70 Nexus", "60 seconds"),
        ("drop with pylons", "expected army units"),
        ("14 gates", "`14 - gates` for a supply"),
        ("30 2 gates x3", "two counts"),
        ("30 marines", "add `race: terran`"),
        ("21 pylon 22 gateway", "one step a line"),
    ],
)
def test_a_mistake_names_its_line(line, cause):
    with pytest.raises(InputError, match=rf"mine\.yaml, line 4: .*{re.escape(cause)}"):
        pasted("20 pylon", "", line)


@needs_cases
def test_the_shared_cases_read(tmp_path):
    drop = Catalog(read_documents(str(CASES / "builds"))).named("pasted_reaver_drop")
    assert len(drop.opening) == 15 and len(drop.against) == 2 and drop.opening[3].scouts
    (tmp_path / "mine.yaml").write_bytes((CASES / "files" / "count_first.yaml").read_bytes())
    steps = Catalog(read_documents(str(tmp_path))).named("mine").opening
    assert [(step.supply, step.total) for step in steps[3:]] == [(0, 5), (0, 6)]
