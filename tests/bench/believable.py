"""Forecast generated Draw Steel encounters of each difficulty, for a party of real heroes.

    python tests/bench/believable.py BESTIARY HERO_FILE…

Each encounter is drawn as the book advises: from one family of monsters, at most two levels above
the heroes (a solo, one), with minions in fours, and within the band's encounter value.
"""

import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from random import Random
from statistics import fmean

from fracas.app.playing.forecasting import forecasts
from fracas.content import Library
from fracas.content.importers import import_paths
from fracas.rules import Fight, seeded
from fracas.rules.core.chances.forecast import Forecast, Setup
from fracas.rules.core.language.tokens import quote
from fracas.rules.steel.difficulty import rate

BANDS = ("trivial", "easy", "standard", "hard", "extreme")
# Encounters of one band differ far more than runs of one encounter, so there are many of them.
ENCOUNTERS = 60
RUNS = 10


def families(library, level):
    """Return the imported monsters that suit heroes of that level, by their first keyword."""
    found = defaultdict(list)
    for entry in library.entries(["foe"]):
        sheet = entry.value
        most = level + (1 if "solo" in sheet.role else 2)
        is_a_monster = sheet.ev and not (sheet.is_object or sheet.is_retainer)
        if entry.is_imported and is_a_monster and sheet.level <= most:
            found[min(sheet.ancestry, key=lambda word: word == "Humanoid", default="")].append(
                sheet
            )
    return [sorted(sheets, key=lambda each: each.name) for _, sheets in sorted(found.items())]


def encounter(library, heroes, monsters, band, random):
    """Return a fight in that band. A family's monsters are added until it is reached or passed."""
    while True:
        fight = Fight.new(library.system, library)
        for hero in heroes:
            fight.perform(f"add {quote(hero.name)}", seeded(random))
        (family,) = random.choices(monsters, [len(each) for each in monsters])
        while True:
            sheet = random.choice(family)
            count = 4 if sheet.is_minion else 1
            fight.perform(f"add {quote(sheet.name)} x{count}", seeded(random))
            excess = BANDS.index(rate(fight.state).name) - BANDS.index(band)
            # It may go on within the band, so that the band's upper part is drawn too.
            if excess > 0 or (excess == 0 and random.random() < 1 / 2):
                break
        if excess == 0:
            return fight


def forecast_of(fight):
    """Return the forecast of a fight under the usual tactics."""
    setup = Setup.of(fight.system, fight.state, {}, 1, fight.shelf)
    result = Forecast()
    for batch in forecasts(fight.system, setup, RUNS):
        result.add(batch)
    return result


def measure(bestiary, hero_files, folder):
    """Print a row for each band."""
    import_paths([bestiary, *hero_files], folder)
    library = Library.of("steel", folder)
    heroes = [each.value for each in library.entries(["hero"]) if each.is_imported]
    monsters = families(library, min(each.level for each in heroes))
    print("| Band | Party wins | Encounters mostly lost | Rounds | Heroes who fall | Who die |")
    print("|---|---|---|---|---|---|")
    for band in BANDS[1:]:
        random = Random(band)
        fights = [encounter(library, heroes, monsters, band, random) for _ in range(ENCOUNTERS)]
        results = [forecast_of(fight) for fight in fights]
        wins = [each.share(each.wins["party"]) for each in results]
        rounds = fmean(each.mean_rounds for each in results)
        fell = fmean(each.share(each.fell.total()) for each in results)
        died = fmean(each.share(each.died.total()) for each in results)
        lost = len([share for share in wins if share < 1 / 2])
        figures = f"{fmean(wins):.1%} | {lost} | {rounds:.1f} | {fell:.2f} | {died:.2f}"
        print(f"| {band.capitalize()} | {figures} |", flush=True)


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as temporary:
        measure(Path(sys.argv[1]), [Path(each) for each in sys.argv[2:]], Path(temporary))
