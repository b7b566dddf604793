"""A save that is good TOML, but names someone whom the fight does not have."""

import re

import pytest
from support.table import Table

from fracas.app.playing.session import Session
from fracas.saves import SaveError, load


def test_a_mark_that_names_nobody_is_damage(tmp_path):
    table = Table("steel", "foe Boss; foe Grunt role=minion; captain Boss Grunt")
    path = tmp_path / "fight.toml"
    Session.create(table.fight, path).close()
    text, changes = re.subn(r'(words = \[\s*)"boss"', r'\1"bass"', path.read_text("utf-8"))
    assert changes == 1
    path.write_text(text, "utf-8")
    with pytest.raises(SaveError, match="names 'bass', which the fight does not have"):
        load(path)
