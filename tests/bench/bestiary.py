"""Check the reading of every published Draw Steel creature, and set off each of its features.

    python tests/bench/bestiary.py FOLDER [PATTERN OF NAMES]

The folder holds the bestiary as it is published. Each creature is played with and without a map:
every ability is used at each tier, every trigger is fired, and every offer is taken.
"""

import os
import re
import sys
import tempfile
import traceback
from collections import Counter
from pathlib import Path
from random import Random

from fracas.app.main import main as fracas
from fracas.content.library import Library
from fracas.rules import Fight, Refused
from fracas.rules.core.deciding.moments import INTERRUPTS
from fracas.rules.core.deciding.scene import Scene
from fracas.rules.core.events import Offered, Reminded, Triggered
from fracas.rules.core.history.steps import HistoryChange, Step
from fracas.rules.core.language.tokens import quote, tokens
from fracas.rules.core.questions import seeded
from fracas.rules.core.state.features import Firing
from fracas.rules.core.triggers.checking import check_stat_block
from fracas.rules.core.triggers.engine import Triggers
from fracas.rules.steel import grading
from fracas.rules.steel.commands.attacking import known

CAST = """
hero Kell stamina=400 recoveries=8
hero Lia stamina=400 recoveries=8
foe Imp stamina=400 free_strike=2
"""
MAP = """
map 16x16
place Subject e5
place Kell d5
place Lia d6
place Imp e4
"""
# What finishes an offer that waits for a target or a cell.
ENDINGS = ("Kell", "Imp", "Lia", "Subject", "c4", "e3", "f4", "")
MOST_OFFERS = 12
FINDINGS = ("malformed", "crashed", "refused", "untaken", "never fired", "counts")


class Trial:
    """One creature at the start of its turn, to which the fight returns after each try."""

    def __init__(self, library, name, on_a_map, found):
        self.fight = Fight.new(library.system, library)
        self.dice = seeded(Random(1))
        self.found = found
        self.name = name
        self.fired = set()
        self.do(f"add {quote(name)}")
        self.subject = next(iter(self.fight.state.combatants))
        self.do(f"set @{self.subject} name=Subject")
        script = CAST + MAP if on_a_map else CAST
        for line in [*script.split("\n"), "start first=foes", "malice 30", "go Subject"]:
            if line:
                self.do(line)

    def do(self, line):
        """Perform a line, and note any trigger that it could not carry out."""
        self.fight.perform(line, self.dice)
        step = self.fight.history.line[-1]
        self.fired.update(each.trigger for each in step.all(Triggered))
        for reminder in step.all(Reminded):
            if " could not `" in reminder.detail:
                self.found["refused"][re.sub(r"\d+", "N", reminder.detail)] += 1

    def attempt(self, line):
        """Perform a line, and return whether the rules allowed it."""
        try:
            self.do(line)
        except Refused:
            return False
        except Exception:
            self.found["crashed"][f"{self.name}: {line}\n{traceback.format_exc(-3)}"] += 1
            return False
        return True

    def branch(self):
        """Return a function that brings the fight back to where it stands."""
        cursor = self.fight.history.cursor
        return lambda: self.fight.history.make(HistoryChange(cursor, cursor))

    def take_every_offer(self, standing):
        """Take each offer but the standing ones, and those that it leads to."""
        tried = set(standing)
        for _ in range(MOST_OFFERS):
            offers = [each for each in self.fight.offers() if each.line not in tried]
            offers = [each for each in offers if not each.line.startswith(("skip", "use"))]
            if not offers:
                return
            offer = offers[0]
            tried.add(offer.line)
            endings = ("",) if offer.ready else ENDINGS
            is_taken = any(self.attempt(offer.line + ending) for ending in endings)
            self.found["counts"]["offers taken" if is_taken else "offers refused"] += 1
            if offer.ready and not is_taken:
                self.found["untaken"][f"{self.name}: {offer.line}"] += 1

    def play(self):
        """Set off all that can be, and return the names of the triggers that fired."""
        self.use_abilities()
        self.fire_triggers()
        self.suffer()
        return self.fired

    def prepare_for(self, trigger):
        """Mark everyone with the states that a trigger looks for, and give them a save to fail."""
        self.do("cond all doomed saves=-9 until=save")
        for command in trigger.do:
            for token in tokens(command):
                for state in token.text.split("/")[1:]:
                    self.do(f"cond all {quote(state)}")

    def use_abilities(self):
        """Use each ability at each of its tiers."""
        back = self.branch()
        standing = [each.line for each in self.fight.offers()]
        for name, ability in known(self.fight.state[self.subject]).items():
            target = "Imp" if "all" in ability.target.casefold() else "Kell"
            for tier in ("tier=1", "tier=2", "tier=3") if ability.tiered else ("",):
                line = f"use {quote(name)} {target} by=Subject {tier} force"
                is_used = self.attempt(line)
                self.found["counts"]["uses" if is_used else "uses refused"] += 1
                self.take_every_offer(standing)
                back()

    def fire_triggers(self):
        """Fire each trigger that is no interrupt, as if its moment had come."""
        back = self.branch()
        standing = [each.line for each in self.fight.offers()]
        for trigger in self.fight.state[self.subject].sheet.rules:
            if trigger.on in INTERRUPTS or not trigger.do:
                continue
            self.offer(trigger)
            self.found["counts"]["triggers fired"] += 1
            self.take_every_offer(standing)
            back()

    def offer(self, trigger):
        """Put a trigger on offer, with the usual creatures in its roles."""
        scene = Scene(self.fight.system, self.fight.state, self.dice)
        them = "imp" if trigger.who == "ally" else "kell"
        firing = Firing(
            trigger=trigger, owner=self.subject, source=self.subject, them=them, cause="lia"
        )
        aimed = Triggers(scene, self.fight.shelf)._aimed(firing)
        if aimed:
            history = self.fight.history
            step = Step(history.next_number, history.cursor, "note offered", (Offered(aimed),))
            history.make(HistoryChange.adding(step))

    def suffer(self):
        """Have the creature and its ally attacked and felled, which sets off its interrupts."""
        back = self.branch()
        standing = [each.line for each in self.fight.offers()]
        for victim in ("Subject", "Imp"):
            for amount, way in ((3, "melee"), (3, "ranged"), (999, "melee")):
                tiers = f"tiers={amount}/{amount}/{amount} keywords={way},strike,weapon"
                self.attempt(f"attack {victim} by=Kell {tiers} force")
                self.take_every_offer(standing)
                back()
        for _ in range(6):
            self.attempt("go")
            self.take_every_offer(standing)


def imported(folder, home):
    """Return a library into which the folder has been imported."""
    os.environ["FRACAS_HOME"] = str(home)
    fracas(["import", str(folder)])
    return Library.of("steel", home / "library")


def main(folder, wanted=""):
    """Print what went wrong and what was done, and return 1 if anything crashed or is malformed."""
    found = {kind: Counter() for kind in FINDINGS}
    with tempfile.TemporaryDirectory() as home:
        library = imported(Path(folder), Path(home))
        entries = [each for each in library.entries(["foe"]) if each.is_imported]
        sheets = [library.prepared(each) for each in entries]
        for sheet in sheets:
            if re.search(wanted, sheet.name):
                play(library, sheet, found)
    for kind, counted in found.items():
        for text, count in sorted(counted.items()):
            print(f"{kind} ×{count}: {text}")
    print(grading.tally(sheets))
    return 1 if found["malformed"] or found["crashed"] else 0


def play(library, sheet, found):
    """Check one stat block, and set off its features with and without a map."""
    found["counts"]["creatures"] += 1
    try:
        check_stat_block(library.system, sheet, library)
    except Refused as mistake:
        found["malformed"][f"{sheet.name}: {mistake}"] += 1
    unfired = [each for each in sheet.rules if each.do]
    for on_a_map in (False, True):
        fired = Trial(library, sheet.name, on_a_map, found).play()
        unfired = [each for each in unfired if each.name not in fired]
    for trigger in unfired:
        for on_a_map in (False, True):
            trial = Trial(library, sheet.name, on_a_map, found)
            trial.prepare_for(trigger)
            if trigger.name not in trial.play():
                found["never fired"][trigger.name] += 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
