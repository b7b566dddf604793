"""Content in odd places and under odd names."""

import os
import subprocess
import sys

import pytest

from fracas.content import ContentError, Library
from fracas.content.editing import keep
from fracas.content.files.documents import read_document
from fracas.content.files.writing import write_document
from fracas.rules.core.basics import limits

posix_only = pytest.mark.skipif(os.name == "nt", reason="Windows has no such paths.")
TROLL = '[[foe]]\nname = "Troll"\n'
STORE_AN_ACCENTED_NAME = """
import sys
from pathlib import Path
from attrs import evolve
from fracas.content import Library
from fracas.content.editing import keep
from fracas.content.imported import Store

library = Library.of("wizards", Path(sys.argv[1]))
ogre = library.fetch(["foe"], "Ogre")
Store(library.folder, "wizards").put(evolve(ogre, name="Zo\\xeb", hp=int(sys.argv[2])))
keep(library, "foe", evolve(ogre, name="Ren\\xe9e", hp=int(sys.argv[2])))
"""
ASCII = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "library/wizards/imported").mkdir(parents=True)
    return tmp_path / "library"


@posix_only
def test_a_linked_folder_is_read_once_and_a_circle_is_not_followed(folder, tmp_path):
    shared = tmp_path / "shared"
    shared.mkdir()
    (shared / "troll.toml").write_text(TROLL)
    (folder / "wizards/shared").symlink_to(shared)
    (shared / "back").symlink_to(folder)
    (shared / "up").symlink_to(tmp_path)
    (shared / "itself").symlink_to(shared / "itself")
    library = Library.of("wizards", folder)
    paths = {entry.name: entry.path for entry in library.entries(["foe"])}
    assert paths["Troll"] == folder / "wizards/shared/troll.toml"
    assert library.problems == []


@posix_only
@pytest.mark.parametrize("place", ["wizards", "wizards/imported"])
@pytest.mark.parametrize("target", ["link.toml", "nowhere"])
def test_a_link_that_leads_to_no_file_is_named_and_hides_nothing(folder, place, target):
    (folder / place / "link.toml").symlink_to(target)
    library = Library.of("wizards", folder)
    assert "Goblin" in library.names(["foe"])
    (problem,) = library.problems
    assert "link.toml" in str(problem)


@posix_only
def test_writing_to_a_circle_of_links_gets_a_message(folder):
    (folder / "loop.toml").symlink_to("loop.toml")
    with pytest.raises(ContentError, match="cannot be saved"):
        write_document(folder / "loop.toml", {})


def test_a_path_that_is_too_long_gets_a_message(tmp_path):
    ogre = Library.of("wizards").fetch(["foe"], "Ogre")
    with pytest.raises(ContentError, match="cannot be saved"):
        keep(Library.of("wizards", tmp_path / ("x" * 300)), "foe", ogre)


@posix_only
def test_a_file_with_the_longest_name_can_be_written(folder):
    path = folder / ("x" * 250 + ".toml")
    write_document(path, {"title": "Long"})
    assert read_document(path) == {"title": "Long"}


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has such names.")
@pytest.mark.parametrize("place", ["wizards", "wizards/imported"])
def test_a_file_whose_name_is_not_utf_8_is_read(folder, place):
    (folder / place / os.fsdecode(b"tr\xf6ll.toml")).write_text(TROLL)
    assert Library.of("wizards", folder).fetch(["foe"], "Troll").name == "Troll"


def test_an_accented_name_has_one_file_whatever_the_locale(folder):
    for hp, locale in [(7, ASCII), (8, {"PYTHONUTF8": "1"}), (9, ASCII)]:
        command = [sys.executable, "-c", STORE_AN_ACCENTED_NAME, str(folder), str(hp)]
        subprocess.run(command, env=os.environ | locale, input=b"", capture_output=True, check=True)
    library = Library.of("wizards", folder)
    assert library.fetch(["foe"], "Zoë").hp == 9
    assert library.fetch(["foe"], "Renée").hp == 9
    stems = sorted(path.stem.rpartition("-")[0] for path in folder.rglob("*.toml"))
    assert stems == ["foe-renée", "zoë"]


def test_a_file_too_large_to_be_read_is_not_written(folder, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 100)
    with pytest.raises(ContentError, match="at most 100 bytes"):
        write_document(folder / "big.toml", {"title": "x" * 100})
    assert not (folder / "big.toml").exists()
