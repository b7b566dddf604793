"""Compare imported Forge Steel heroes with the numbers that Forge Steel itself gives for them.

    python tests/bench/pregens.py FOLDER

Beside each `.ds-hero` in the folder is a `.facts` file, which holds those numbers as JSON.
"""

import json
import re
import sys
from pathlib import Path

from fracas.content.importers.steel import forge
from fracas.rules.steel.prose import with_prose_read
from fracas.rules.steel.sheets import CHARACTERISTICS


def comparisons(sheet, facts):
    """Yield what is compared, our value and theirs."""
    size = facts["size"]
    yield "level", sheet.level, int(facts["desc"].split()[1])
    yield "stamina", sheet.stamina, facts["stamina"]
    yield "recoveries", sheet.recoveries, facts["recoveries"]
    yield "recovery value", sheet.stamina // 3 + sheet.recovery_bonus, facts["rv"]
    yield "speed", sheet.speed, facts["speed"]["value"]
    yield "movement", movement_modes(sheet), folded(facts["speed"]["modes"])
    yield "stability", sheet.stability, facts["stability"]
    yield "size", sheet.size, f"{size['value']}{size['mod']}"
    yield "save", sheet.saves_on, facts["save"]
    saves = sum(each.changes.get("saves", 0) for each in sheet.modifiers)
    yield "save bonus", saves, facts["saveBonus"]
    yield "disengage", sheet.disengage, facts["disengage"]
    yield "condition immunities", folded(sheet.immune), folded(facts["ci"])
    yield "immunities", dict(sheet.immunity), defences(facts, "Immunity")
    yield "weaknesses", dict(sheet.weakness), defences(facts, "Weakness")
    yield "resource", f"{sheet.resource}:heroic", facts["res"][0].casefold()
    for name, score in zip(CHARACTERISTICS, facts["ch"], strict=True):
        yield name, sheet.score(name), score
    ours = {each.name: each for each in sheet.abilities}
    yield "abilities", sorted(ours), sorted(each["name"] for each in facts["ab"])
    for theirs in facts["ab"]:
        if theirs["name"] in ours:
            for what, own, other in ability_comparisons(ours[theirs["name"]], theirs):
                yield f"{theirs['name']}: {what}", own, other


def ability_comparisons(ability, theirs):
    """Yield the same for one ability. Forge Steel gives a roll even to one that makes none."""
    yield "cost", "signature" if ability.signature else ability.cost, theirs["cost"]
    distance = re.sub(r"Aura (\d+)", r"\1 aura", " or ".join(theirs["dist"]))
    yield "distance", ability.distance.casefold(), distance.casefold()
    rolled = [each for each in ability.effects if each.tiers]
    for passage, tiers in zip(rolled, theirs["tiers"], strict=True):
        yield "roll", passage.roll, theirs["roll"]
        for own, other in zip(passage.tiers, tiers, strict=True):
            plain = re.sub(r"[*`]", "", other).casefold()
            yield "tier", own.casefold(), re.sub(r"(\w+ damage) equal to (\d+)", r"\2 \1", plain)


def folded(words):
    return sorted(each.casefold() for each in words)


def movement_modes(sheet):
    flags = [each for each in ("swim", "climb", "fly", "hover") if getattr(sheet, each)]
    return folded([*flags, *filter(None, sheet.movement.split(", "))])


def defences(facts, kind):
    of_that_kind = [each for each in facts["dm"] if each["modifierType"] == kind]
    return {each["damageType"].casefold(): each["value"] for each in of_that_kind}


def main(folder):
    """Print each disagreement and the counts, and return the exit status."""
    agreed = []
    offered = []
    paths = sorted(folder.glob("*.ds-hero"))
    for path in paths:
        sheet = forge.hero(json.loads(path.read_bytes()))
        facts = json.loads(path.with_suffix(".facts").read_bytes())
        for what, ours, theirs in comparisons(sheet, facts):
            agreed.append(ours == theirs)
            if ours != theirs:
                print(f"{sheet.name}: {what}: {ours!r} here, {theirs!r} in Forge Steel")
        offers = {each.name for each in with_prose_read(sheet).rules if each.optional}
        offered += [each.name in offers for each in sheet.abilities if each.is_triggered]
    print(f"{len(paths)} heroes: {sum(agreed)} of {len(agreed)} values agree.")
    print(f"{sum(offered)} of their {len(offered)} triggered actions are offered.")
    return 0 if agreed and all(agreed) else 1


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    sys.exit(main(Path(sys.argv[1])))
