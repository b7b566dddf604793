"""Real dice may be typed one by one."""

from contextlib import closing

import pytest

from fracas.app.playing.session import Attempt, Session
from fracas.rules import Refused
from fracas.rules.core.questions import DiceWanted


def rolled(tmp_path, text):
    """Return the dice of Mira's attack, when the table answers with the text."""
    with closing(Session.open_or_create(tmp_path / "fight.toml", "wizards", 1)) as session:
        for line in ("add Mira", "add Wolf", "setting table party", "start first=party", "go"):
            session.play(Attempt(session, line).plan())
        attempt = Attempt(session, "attack Wolf")
        with pytest.raises(DiceWanted) as wanted:
            attempt.plan()
        attempt.answer(wanted.value.roll, text)
        return attempt.plan().steps[0].dice[0].throw.natural


def test_three_dice_are_added_up(tmp_path):
    assert rolled(tmp_path, "4 5 3") == 12


@pytest.mark.parametrize("text", ["4 5 7", "4 5 3 1", "0 5 3"])
def test_dice_that_cannot_have_fallen_are_refused(tmp_path, text):
    with pytest.raises(Refused, match="3d6 cannot roll"):
        rolled(tmp_path, text)
