"""Beginning a game file of the GM's own, as a copy of another."""

import re
from pathlib import Path

from fracas.content.files.documents import name_on_disk, plain_text, read_text
from fracas.content.files.writing import Section, create_text, revise_document
from fracas.content.game_files import GameFiles
from fracas.content.plugins import is_shipped
from fracas.rules.core import fields
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.words import fold

_GUIDE = """\
# A game of your own. Change what differs at your table, and save the file.
# The manual's page on game files lists every key. Fights that have begun keep the old rules.
#
# order = "sides"       The sides alternate. The other order is "initiative".
# stats = ["guard"]     Further numbers on a stat block.
# pools = ["luck"]      Further pools, each filled from the field of its name.
#
# Each of those keys goes above the first [heading], once. A condition goes at the end:
#
# [conditions.burning]
# text = "1 damage as its turn starts"
# rules = [{ on = "turn start", do = "damage self 1" }]

"""
_OPENING_COMMENTS = re.compile(r"\A(#.*\n)+\n*")
_LONGEST_ID = 40


def copy_game(original: Path, name: str, games: GameFiles) -> Path:
    """Write a copy of a game file under a new name, and return its path. Raises a Problem."""
    name = fields.read(fields.Name, name)
    system_id = "-".join(re.findall(r"[^\W_]+", fold(name)))[:_LONGEST_ID]
    if not system_id:
        raise Refused("A game's name needs a letter or a digit.")
    path = games.folder / name_on_disk(f"{system_id}.toml")
    games.require_free_id(system_id, games.paths(), path)
    text = plain_text(read_text(original)).removeprefix(_GUIDE)
    if is_shipped(original):
        text = _OPENING_COMMENTS.sub("", text)  # They describe our game.
    if not create_text(path, _GUIDE + text):
        raise Refused(f"Another game already has the id “{system_id}”.")
    revise_document(path, lambda document: _renamed(document, name))
    return path


def _renamed(document: Section, name: str) -> Section:
    key = next((each for each in document if fields.key(each) == "name"), "name")
    return {**document, key: name}
