"""Measure the import of 5E stat blocks.

    python tests/bench/fifth.py FOLDER           counts, other renderings, and each action in play
    python tests/bench/fifth.py FOLDER SEED [N]  N readings at random, each beside its text

The folder holds stat blocks in Markdown. What it prints is counted in the text by patterns that
are not the importer's, and set beside what arrived.
"""

import re
import sys
import tempfile
import time
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).parents[1]))

from support.renderings import RENDERINGS, plain

from fracas.app.reports.json_report import report
from fracas.app.reports.snapshot import Snapshot
from fracas.content.importers import import_paths, read_text
from fracas.content.library import Library
from fracas.rules import Fight, Refused
from fracas.rules.core import fields
from fracas.rules.core.events import Reminded
from fracas.rules.core.language.tokens import quote
from fracas.rules.core.questions import seeded

DICE = r"\d+ \(\d+d\d+[^)]*\)(?: \w+)? damage"
# A save whose failure deals damage at once.
HARMFUL_SAVE = (
    rf"(?<!Second )Failure: (?:[^.:]*\. (?:It o|O)therwise[^.]*?)?{DICE}"
    rf"|saving throw(?:, taking| or take) {DICE}|On a failed save, [^.]*? takes {DICE}"
)
CAST = """
hero Kell hp=9000 ac=1 init=30 str=1 dex=1 con=1 int=1 wis=1 cha=1
hero Lia hp=9000 ac=1 init=1
"""
MAP = "map 20x20\nplace Subject e5\nplace Kell d5\nplace Lia e4"


def line(what, arrived, printed):
    share = f"{arrived / printed:.1%}" if printed else "-"
    print(f"{what:<44}{arrived:>5} of {printed:<5}{share:>7}")


def count(sheets, text):
    """Print how much of what the text holds has arrived."""

    def printed(pattern):
        return len(re.findall(pattern, text, re.MULTILINE))

    actions = [each for sheet in sheets for each in sheet.abilities]
    attacks = [each for each in actions if each.is_attack]
    triggers = [each for sheet in sheets for each in sheet.rules]
    save_commands = [each.do[0] for each in triggers if each.do and each.do[0].startswith("save ")]
    rolls = printed("Attack Roll:|Weapon Attack:")
    line("Stat blocks", len(sheets), printed(r"^(?:AC|Armor Class) \d"))
    line("Attacks that roll and deal their damage", sum(bool(a.damage) for a in attacks), rolls)
    line("Attacks with nothing left by hand", sum(not a.by_hand for a in attacks), rolls)
    printed_saves = printed("Saving Throw:") or printed(r"DC \d+ \w+ saving throw")
    saves = [each for each in actions if each.save]
    line("Saves that are rolled", len(saves) + len(save_commands), printed_saves)
    harmful = sum(bool(each.save_damage if each.is_attack else each.damage) for each in saves)
    harmful += sum("damage=" in each for each in save_commands)
    line("Saves' damage that applies itself", harmful, printed(HARMFUL_SAVE))
    line("Recharges", sum(bool(each.recharge) for each in actions), printed(r"\(Recharge \d"))
    multi = [each for each in actions if each.name == "Multiattack" and each.makes]
    line("Multiattacks with their parts", len(multi), printed("^Multiattack"))
    line("  with nothing left by hand", sum(not a.by_hand for a in multi), printed("^Multiattack"))
    legendary = sum(bool(sheet.legendary) for sheet in sheets)
    line("Creatures with legendary actions", legendary, printed("^Legendary Actions$"))
    options = [each for each in actions if each.usage == "legendary"]
    line("  their actions that roll", sum(bool(a.makes or a.save) for a in options), len(options))
    resisting = sum(bool(sheet.legendary_resistance) for sheet in sheets)
    line("Legendary Resistance", resisting, printed("^Legendary Resistance"))
    reactions = [(s, each) for s in sheets for each in s.abilities if each.usage == "reaction"]
    found = [[t for t in sheet.rules if t.name == each.name] for sheet, each in reactions]
    line("Reactions that come up at their moment", sum(map(bool, found)), len(reactions))
    line("  that one key carries out", sum(any(t.do for t in each) for each in found), len(found))


def differences(ours, theirs):
    """Return where two stat blocks differ, other than in spaces."""
    found = []
    ours, theirs = fields.write(ours), fields.write(theirs)
    for key in {*ours, *theirs}:
        one, other = (str(each.get(key)).replace(" ", "") for each in (ours, theirs))
        if one != other:
            at = next((n for n, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), 0)
            start = max(0, at - 30)
            found.append(f"{key}: {one[start : at + 50]} / {other[start : at + 50]}")
    return found


def compare_renderings(sheets, markdown):
    """Print how many stat blocks come out the same from each other rendering."""
    blocks = re.split(r"\n(?=#+ .*\n\n[*_](?:Tiny|Small|Medium|Large|Huge|Gargantuan))", markdown)
    blocks = [re.sub(r"(\n+#+ .*)+\s*$", "", each) for each in blocks if "**Speed**" in each]
    for render in RENDERINGS:
        text = "\n\n".join(map(render, blocks))
        again = {each.name: each for each in read_text(text, "fifth", [])["fifth"]}
        faults = []
        for sheet in sheets:
            found = differences(sheet, again[sheet.name]) if sheet.name in again else ["missing"]
            faults += [f"    {sheet.name}: {each}" for each in found[:1]]
        line(f"The same from {render.__name__}", len(sheets) - len(faults), len(sheets))
        for fault in faults[:8]:
            print(fault)


class Trial:
    """A creature in a fight with two heroes, who are easily hit."""

    def __init__(self, library, name, on_a_map, faults):
        self.fight = Fight.new(library.system, library)
        self.dice = seeded(Random(1))
        self.faults = faults
        self.name = name
        self.do(f"add {quote(name)} init=10")
        subject = next(iter(self.fight.state.combatants))
        self.do(f"set @{subject} name=Subject\n{CAST}\n{MAP if on_a_map else ''}\nstart\ngo")

    def do(self, script):
        """Perform commands, and take each offer that they make. Note whatever is refused."""
        for command in filter(None, script.split("\n")):
            self.perform(command)
            for offer in report(Snapshot.of(self.fight.system, self.fight.history))["offers"]:
                if offer["command"].startswith("take"):
                    self.perform(offer["command"] + ("" if offer["ready"] else " Kell"))
                    self.fight.perform("undo", self.dice)

    def perform(self, command):
        self.fight.perform(command, self.dice)
        for reminder in self.fight.history.line[-1].all(Reminded):
            if " could not `" in reminder.detail:
                self.faults.append(f"{self.name}: {command}: {reminder.detail}")

    def use(self, action):
        """Use an action at a moment that suits it."""
        self.do("end" if action.usage == "legendary" else "go")
        self.do(f"use {quote(action.name)} Kell by=Subject")
        self.do("go\ngo\ngo\ngo")


def play(library, sheets):
    """Use every action in a fight, with and without a map, and have every creature fall."""
    faults = []
    used = 0
    for sheet in sheets:
        for on_a_map in (False, True):
            for action in (*sheet.abilities, None):
                trial = Trial(library, sheet.name, on_a_map, faults)
                try:
                    if action:
                        trial.use(action)
                    else:
                        trial.do("attack Subject bonus=40 damage=1 kind=fire\ngo\ngo\ngo")
                        trial.do("damage Subject 9000 raw")
                except Refused as refusal:
                    faults.append(f"{sheet.name}: {action and action.name}: {refusal}")
        used += len(sheet.abilities)
    print(f"Actions used in a fight: {used}. Refused: {len(faults)}.", *faults[:30], sep="\n    ")


def draw(sheets, seed, number):
    """Print some readings that do more than deal plain damage, each under its text."""
    readings = {}
    for sheet in sheets:
        for feature in (*sheet.abilities, *sheet.traits):
            rules = [each for each in (*sheet.rules, *sheet.modifiers) if each.name == feature.name]
            read = fields.write(feature)
            for key in ("name", "text", "usage"):
                read.pop(key, None)
            is_plain = read.keys() <= {"bonus", "reach", "damage", "uses", "once_a_round"}
            if rules or not is_plain:
                written = [str(each) for each in (read, *map(fields.write, rules)) if each]
                shown = " ".join(written).replace(feature.text, "…")
                wording = re.sub(r"\d+|[Tt]he \w+", "", feature.text)
                readings[wording] = f"{sheet.name}, {feature.name}: {feature.text}\n  » {shown}"
    print(*Random(seed).sample(list(readings.values()), min(number, len(readings))), sep="\n")


def main(folder, seed=None, number=60):
    markdown = "\n".join(path.read_text("utf-8") for path in sorted(Path(folder).glob("*.md")))
    with tempfile.TemporaryDirectory() as home:
        began = time.perf_counter()
        imported = import_paths([Path(folder)], Path(home), system_id="fifth")
        seconds = time.perf_counter() - began
        if seed:
            draw(imported.sheets, int(seed), int(number))
            return
        print(f"Imported in {seconds:.1f} s.", *imported.summary, *imported.problems, sep="\n")
        again = import_paths([Path(folder)], Path(home), system_id="fifth")
        print(f"Importing again changes {again.changed}.")
        count(imported.sheets, plain(markdown))
        compare_renderings(imported.sheets, markdown)
        play(Library.of("fifth", Path(home)), imported.sheets)


if __name__ == "__main__":
    main(*sys.argv[1:])
