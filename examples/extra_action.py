"""Praetor with one more micro action.

praetor drill examples/shelter_archons.yaml --bot examples/extra_action.py
"""

from bot import Praetor, Squad, UnitType, When, action


@action(has=UnitType.ARCHON, when=When.PRESSED, before="attack")
def shelter_archons(squad: Squad) -> None:
    """An archon that is nearly out of shields leaves the fight."""
    own = squad.units
    spent = own.are(UnitType.ARCHON) & (own.shields < 150)
    squad.back_off(spent & (squad.margin_px < 96), step_px=160)


class Careful(Praetor):
    actions = (shelter_archons,)
