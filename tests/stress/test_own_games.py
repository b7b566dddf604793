"""Random commands in game files that choose what the two which we ship do not."""

import pytest
from support.chaos import line_among_triggers, play
from support.table import no_dice

from fracas.app.home.folders import games_folder, library_folder
from fracas.app.playing.session import Session
from fracas.app.reports.snapshot import Snapshot
from fracas.app.views.page import page
from fracas.content import Library
from fracas.rules import Fight
from fracas.saves import load

GAMES = {
    "sides": """
like = "plain"
order = "sides"
stats = ["guard", "mail"]
pools = ["luck"]
attack = { dice = "2d6", against = "guard", partial = 2, criticals = [12], critical = "maximum" }
damage = { armor = "mail" }
[conditions.burning]
rules = [{ on = "turn start", do = "damage self 1" }]
""",
    "roll-under": """
like = "fifth"
order = "sides"
attack = { under = "str", criticals = [1], misses = [20] }
save = { under = true }
zero = { foe = "dying" }
""",
    "always-hits": """
attack = { against = "1" }
zero = { foe = "out", hero = "dying" }
""",
}
# A random feature needs somebody to bear it.
EMPTYING = ("remove", "undo", "rewind", "erase", "amend")
CREATURES = """
hero = [{ name = "Ash", hp = 30, damage = ["1d6"] }, { name = "Bo", hp = 9, damage = ["2"] }]
foe = [{ name = "Wight", hp = 20, damage = ["1d8+1"] }]
"""


@pytest.mark.parametrize("game", GAMES)
def test_a_fight_can_always_be_shown_and_opens_as_it_was_left(game, scale, tmp_path):
    games_folder().mkdir(parents=True)
    (games_folder() / f"{game}.toml").write_text(f'name = "Mine"{GAMES[game]}')
    (library_folder() / game).mkdir(parents=True)
    (library_folder() / game / "creatures.toml").write_text(CREATURES)
    library = Library.of(game, library_folder())
    for seed in range(scale):
        fight = Fight.new(library.system, library)
        for line in ("add Ash", "add Bo", "add Wight x3"):
            fight.perform(line, no_dice)
        for _ in play(fight, seed, 120, avoid=EMPTYING, draw=line_among_triggers):
            assert page(Snapshot.of(fight.system, fight.history))
        path = tmp_path / f"{seed}.toml"
        Session.create(fight, path).close()
        assert load(path).history.state == fight.state
