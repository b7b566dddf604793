"""Searching the library by a name that is half remembered."""

import pytest

from fracas.content import Library
from fracas.content.search import Catalogue

NAMES = ["Quibbler Captain", "Quibbler Scout", "Elder Quibbler", "Zephyr Hound"]


@pytest.fixture
def catalogue(tmp_path):
    path = tmp_path / "wizards" / "mine.toml"
    path.parent.mkdir()
    path.write_text("".join(f'[[foe]]\nname = "{name}"\n' for name in NAMES))
    return Catalogue([Library.of("wizards", tmp_path)])


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ("QUIB", ["Quibbler Captain", "Quibbler Scout", "Elder Quibbler"]),
        ("scout quib", ["Quibbler Scout"]),
        ("qiubbler", ["Quibbler Captain", "Quibbler Scout", "Elder Quibbler"]),
        ("qiubbler capt", ["Quibbler Captain"]),
        ("zehpyr huond", ["Zephyr Hound"]),
        ("zephyrhound", ["Zephyr Hound"]),
        ("xxxxx", []),
    ],
)
def test_names_that_start_with_the_query_come_first_and_slips_are_forgiven(catalogue, query, names):
    assert [entry.name for _, entry in catalogue.find(query)] == names


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ("zz level 1 minion", ["Zz Runner"]),
        ("zz minions", ["Zz Brute (level 10)", "Zz Runner"]),
        ("leader zz", ["Zz Queen"]),
        ("zz level 1-2", ["Zz Queen", "Zz Runner"]),
        ("zz minoin level 10", ["Zz Brute (level 10)"]),
        ("Zz Brute (level 10)", ["Zz Brute (level 10)"]),
        ("zz queen level", ["Zz Queen"]),
        ("zz level 5", []),
    ],
)
def test_a_query_may_give_levels_and_roles(tmp_path, query, names):
    foes = [("Runner", 1, "minion"), ("Queen", 2, "leader"), ("Brute (level 10)", 10, "minion")]
    path = tmp_path / "steel" / "mine.toml"
    path.parent.mkdir()
    entry = '[[foe]]\nname = "Zz {}"\nlevel = {}\nrole = "{}"\n'
    path.write_text("".join(entry.format(*foe) for foe in foes))
    found = Catalogue([Library.of("steel", tmp_path)]).find(query)
    assert [entry.name for _, entry in found] == names
