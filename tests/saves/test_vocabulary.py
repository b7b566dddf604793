"""What a save can name may only grow. `support/vocabulary.py` keeps the lists."""

import pytest
from support import vocabulary

from fracas.rules.core.deciding.marks import CountMark
from fracas.rules.wizards import costs
from fracas.saves.upgrades import FORMAT_UPGRADES


def upgrades_of(part):
    if part == "format":
        return FORMAT_UPGRADES
    return vocabulary.system_of(part).upgrades


@pytest.mark.parametrize("part", vocabulary.PARTS)
def test_the_list_says_all_that_a_save_can_name(part):
    """If this fails, run `python tests/support/vocabulary.py`."""
    sections = vocabulary.read_sections(part)
    assert vocabulary.changes(part, vocabulary.in_force(sections)) == []
    assert max(sections) == vocabulary.version_of(part)


@pytest.mark.parametrize("part", vocabulary.PARTS)
def test_nothing_is_retired_and_no_pool_is_added_without_an_upgrade(part):
    for version, lines in vocabulary.read_sections(part).items():
        if version > 1 and version - 1 not in upgrades_of(part):
            assert [line for line in lines if line.startswith(("- ", "+ pool "))] == []


def test_a_renamed_mark_is_noticed(monkeypatch):
    monkeypatch.setattr(costs, "SPENT", CountMark("broke", "fight"))
    listed = vocabulary.in_force(vocabulary.read_sections("wizards"))
    assert vocabulary.changes("wizards", listed) == [
        "- mark spent counts, for the fight",
        "+ mark broke counts, for the fight",
    ]
