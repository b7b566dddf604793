"""Scuffle as a package that installs: its rules with a tactic, its content and an importer."""

from pathlib import Path

from seam.scuffle import Attack, Scuffle, Sheet

from fracas.content.kit import SourceFile
from fracas.rules import kit


class Brawling(kit.Tactic):
    name = "careful"
    about = "Everyone swings once at an enemy."
    swung_in = None

    def act(self, state, me):
        if self.swung_in != (state.round, me.id):
            self.swung_in = (state.round, me.id)
            for enemy in self.enemies(state, me):
                yield kit.Request(Attack(targets=(enemy.id,)))


class PackagedScuffle(Scuffle):
    tactics = (Brawling,)


def read_brawlers(files: list[SourceFile], problems: list[str]) -> list[Sheet]:
    """Return a stat block for each file like `{"brawler": "Bouncer", "grit": 5}`."""
    sheets = []
    for file in files:
        if isinstance(file.data, dict) and "brawler" in file.data:
            sheets.append(Sheet(name=file.data["brawler"], grit=file.data["grit"]))
    return sheets


SYSTEM = PackagedScuffle()
CONTENT = Path(__file__).parent / "content"
IMPORTER = read_brawlers
