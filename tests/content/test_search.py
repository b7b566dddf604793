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
