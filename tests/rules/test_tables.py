"""Every statistic against the values that BWAPI publishes."""

import json

import numpy as np
import pytest

from bot import rules
from bot.rules import formulas, techs, units, upgrades, weapons
from tests.shared import SHARED, needs_shared

pytestmark = needs_shared

COLUMNS = {
    "UnitType": (
        units,
        """BWAPI_NAME=name RACE=race MAX_HP=maxHitPoints MAX_SHIELDS=maxShields MAX_ENERGY=maxEnergy
        ARMOR=armor ARMOR_UPGRADE=armorUpgrade SIZE=size MINERALS=mineralPrice GAS=gasPrice
        BUILD_FRAMES=buildTime SUPPLY=supplyRequired SUPPLY_GIVEN=supplyProvided
        NEEDS_TECH=requiredTech ABILITIES=abilities SPACE=spaceRequired SPACE_GIVEN=spaceProvided
        TILES_WIDE=tileWidth TILES_HIGH=tileHeight LEFT_PX=dimensionLeft UP_PX=dimensionUp
        RIGHT_PX=dimensionRight DOWN_PX=dimensionDown WIDTH_PX=width HEIGHT_PX=height
        SIGHT_PX=sightRange SEEK_PX=seekRange GROUND_WEAPON=groundWeapon GROUND_HITS=maxGroundHits
        AIR_WEAPON=airWeapon AIR_HITS=maxAirHits ACCELERATION=acceleration
        HALT_DISTANCE=haltDistance TURN_RATE=turnRadius IS_FLYER=isFlyer CAN_MOVE=canMove
        CAN_ATTACK=canAttack CAN_PRODUCE=canProduce REGENERATES=regeneratesHP
        IS_CASTER=isSpellcaster IS_ALWAYS_CLOAKED=hasPermanentCloak IS_INVINCIBLE=isInvincible
        IS_ORGANIC=isOrganic IS_MECHANICAL=isMechanical IS_ROBOTIC=isRobotic IS_DETECTOR=isDetector
        IS_DEPOT=isResourceDepot IS_REFINERY=isRefinery IS_WORKER=isWorker NEEDS_PSI=requiresPsi
        NEEDS_CREEP=requiresCreep IS_PAIR=isTwoUnitsInOneEgg CAN_BURROW=isBurrowable
        CAN_CLOAK=isCloakable IS_BUILDING=isBuilding IS_ADDON=isAddon CAN_LIFT=isFlyingBuilding
        IS_NEUTRAL=isNeutral IS_HERO=isHero IS_POWERUP=isPowerup IS_BEACON=isBeacon
        IS_SPECIAL=isSpecialBuilding IS_SPELL=isSpell IS_MINERAL=isMineralField
        IS_CRITTER=isCritter""",
    ),
    "WeaponType": (
        weapons,
        """BWAPI_NAME=name DAMAGE=damageAmount BONUS=damageBonus FACTOR=damageFactor
        COOLDOWN_FRAMES=damageCooldown UPGRADE=upgradeType DAMAGE_TYPE=damageType
        EXPLOSION=explosionType MIN_RANGE_PX=minRange RANGE_PX=maxRange
        INNER_SPLASH_PX=innerSplashRadius MEDIAN_SPLASH_PX=medianSplashRadius
        OUTER_SPLASH_PX=outerSplashRadius HITS_AIR=targetsAir HITS_GROUND=targetsGround""",
    ),
    "TechType": (
        techs,
        """BWAPI_NAME=name RACE=race MINERALS=mineralPrice GAS=gasPrice FRAMES=researchTime
        ENERGY=energyCost BUILDING=whatResearches NEEDS=requiredUnit WEAPON=weapon ORDER=order""",
    ),
    "UpgradeType": (
        upgrades,
        """BWAPI_NAME=name RACE=race LEVELS=maxRepeats BUILDING=whatUpgrades USERS=whatUses
        MINERALS=mineralPrice GAS=gasPrice FRAMES=upgradeTime NEEDS=whatsRequired""",
    ),
}


@pytest.fixture(scope="module")
def truth():
    return json.loads((SHARED / "bwapi/types.json").read_text())


@pytest.mark.parametrize("table", COLUMNS)
def test_columns(truth, table):
    module, pairs = COLUMNS[table]
    for ours, theirs in (pair.split("=") for pair in pairs.split()):
        column = [np.asarray(value).tolist() for value in getattr(module, ours)]
        assert column == [row[theirs] for row in truth[table]], ours


def test_speeds_builders_and_prerequisites(truth):
    for kind, row in enumerate(truth["UnitType"]):
        assert units.SPEED[kind] == pytest.approx(row["topSpeed"])
        assert [units.BUILDER[kind], units.BUILDER_COUNT[kind]] == row["whatBuilds"]
        assert list(units.NEEDS[kind]) == [need for need, _ in row["requiredUnits"]]


@pytest.mark.parametrize(
    ("ours", "name"),
    [
        (rules.UnitType, "UnitType"),
        (rules.Weapon, "WeaponType"),
        (rules.Tech, "TechType"),
        (rules.Upgrade, "UpgradeType"),
        (rules.UnitOrder, "Order"),
        (rules.BulletType, "BulletType"),
        (rules.Race, "Race"),
        (rules.DamageType, "DamageType"),
        (rules.Size, "UnitSizeType"),
        (rules.Explosion, "ExplosionType"),
    ],
)
def test_enums(truth, ours, name):
    theirs = {value: key.replace("_", "").upper() for key, value in truth["enums"][name].items()}
    assert {member.value for member in ours} == theirs.keys()
    renamed = [m.name for m in ours if m.name.replace("_", "") not in theirs[m.value]]
    assert all("SIEGE" in member for member in renamed), renamed


def test_upgrade_effects(truth):
    effects, ids = truth["upgradeEffects"], truth["enums"]
    for table, key in [
        (formulas.SPEED_UPGRADE, "speed"),
        (formulas.SIGHT_UPGRADE, "sightBecomes352"),
        (formulas.ENERGY_UPGRADE, "maxEnergyPlus50"),
    ]:
        ours = {kind: up for kind, up in enumerate(table) if up != rules.Upgrade.NONE}
        assert ours == {ids["UnitType"][kind]: ids["UpgradeType"][up] for up, kind in effects[key]}
    for upgrade, weapon, bonus_px in effects["weaponRangePixels"]:
        levels = np.arange(upgrades.COUNT) == ids["UpgradeType"][upgrade]
        index = ids["WeaponType"][weapon]
        assert formulas.range_px(index, levels) == weapons.RANGE_PX[index] + bonus_px
