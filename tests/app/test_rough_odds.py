"""Where exact odds have too many paths, the preview still gives each result, and rough damage."""

import pytest
from support.games import against

from fracas.app.prompt.odds import PendingOdds
from fracas.rules.core.language.parsing import parse

BEAST = """abilities = [
  { name = "Multiattack", makes = ["Claw", "Claw", "Claw"] },
  { name = "Bite", bonus = 4, damage = ["2d10+3 piercing", "2d6 fire"] },
  { name = "Claw", bonus = 4, damage = ["2d4+3 slashing"] },
  { name = "Breath", save = "dex", dc = 11, damage = ["8d6 fire"], half = true },
]"""


@pytest.mark.parametrize(
    ("line", "told"),
    [
        # 45% of 21, and 5% of 39.
        ("attack Mira with=Bite", "Miss 50% Hit 45% Critical 5% · about 11 damage"),
        # Mira takes 28 in 40% of cases and else 14, and Bram takes 28 in 50%.
        ("use Breath Mira,Bram", "Failed 40% Saved 60% · about 41 damage"),
        # Three times 65.25% of 8 and 9.75% of 13.
        ("use Multiattack Mira advantage", "Miss 25% Hit 65% Critical 10% · about 19 damage"),
    ],
)
def test_the_preview(line, told):
    fight = against(BEAST, "set Mira,Bram hp.max=99 hp=99").fight
    pending = PendingOdds(fight, parse(line, fight.context))
    pending.work(1000)
    assert pending.text == told
