"""The moments that this game announces beyond the core's, for the rules in `rules.py`."""

from fracas.rules.core.deciding.moments import Moment
from fracas.rules.core.state import Id

# After "turn start" comes one of these: the actions are dealt out, or it began Dying.
HAS_ACTIONS = "has actions"
LIES_DYING = "lies dying"
# The GM has entered damage that is no attack, and it has yet to land.
THREATENED = "threatened"
# An attack, or damage that the GM entered, is over.
AFTER_THE_BLOW = "after the blow"
# The `path` runs from where the mover stands to the end of the step. Averting it ends the Move.
WOULD_STEP = "would step"
# Its words hold ON_THE_MAP if the Move went to a cell.
AFTER_A_MOVE = "after a move"
ON_THE_MAP = "on the map"
# By a Move, by force or by the GM's hand.
CHANGES_PLACE = "changes place"
# It is no longer up, for whatever reason.
DROPS_OUT = "drops out"


def subject_of(moment: Moment) -> Id:
    """Return whose moment it is, where it is sure to be someone's."""
    assert moment.subject
    return moment.subject
