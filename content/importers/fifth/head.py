"""The head of a stat block: its numbers, its defences, and the lines that no rule reads."""

import re
from collections.abc import Mapping

from attrs import Factory, define

from fracas.content.importers.fifth.scores import read_saves, read_scores
from fracas.content.importers.fifth.words import CONDITIONS, FEET, KINDS, SIZE
from fracas.rules.games.sheets import Trait

_LABELS = {
    "ac": "Armou?r Class|AC",
    "initiative": "Initiative",
    "hp": "Hit Points|HP",
    "speed": "Speed",
    "scores": "STR(?:ENGTH)?(?![a-z])",
    "saves": "Saving Throws|Saves",
    "skills": "Skills",
    "conditions": "Condition Immunit(?:ies|y)",
    "resist": "(?:Damage )?Resistances?",
    "vulnerable": "(?:Damage )?Vulnerabilit(?:ies|y)",
    "immune": "(?:Damage )?Immunit(?:ies|y)",
    "gear": "Gear",
    "senses": "Senses",
    "languages": "Languages",
    "challenge": "Challenge(?: Rating)?|CR",
    "proficiency": "Proficiency Bonus",
}
# A label opens a line in any case. Within a line, only its capitals tell it from other words.
_LABEL = re.compile(
    "|".join(
        rf"(?P<{name}>^(?i:{words})(?:(?<![Cc][Rr])(?<![Aa][Cc])|(?![a-z]))|(?<![A-Z])(?:{words}))"
        for name, words in _LABELS.items()
    ),
    re.MULTILINE,
)
_COLUMN_TITLES = re.compile(r"\b(?:ability|score|mod|save|modsave)\b", re.IGNORECASE)
_DEFENCES = {
    "resist": ("resist", "Resistance"),
    "vulnerable": ("vulnerable", "Vulnerability"),
    "immune": ("immune", "Immunity"),
    "conditions": ("immune", "Condition immunity"),
}
# No real line is nearly as long, and a far longer one would be slow to read.
_LONGEST_VALUE = 1000
_XP = re.compile(r"xp:? ?(\d[\d,]{0,8})|(\d[\d,]{0,8}) ?xp", re.IGNORECASE)


@define
class Head:
    """The fields that a head gives, and what of it could not be read."""

    fields: dict[str, object] = Factory(dict)
    details: list[Trait] = Factory(list)
    # Defences that hold only at times, each with the kinds and conditions that it names.
    qualified: list[tuple[Trait, list[str]]] = Factory(list)
    unread: list[str] = Factory(list)


def read_head(sort: str, text: str) -> Head:
    """Return what the line of size and type, and the labelled lines under it, say."""
    head = Head()
    values = _labelled(text)
    _read_sort(head, sort)
    _read_number(head, "ac", "AC", values.get("ac", ""))
    _read_number(head, "hp", "HP", values.get("hp", ""))
    _read_speed(head, _COLUMN_TITLES.sub("", values.get("speed", "")).strip())
    initiative = re.match(r"[+-] ?\d{1,2}\b", values.get("initiative", ""))
    if initiative:
        head.fields["init_bonus"] = int(initiative[0].replace(" ", ""))
    scores, saves = read_scores(values.get("scores", ""), head.unread)
    head.fields |= scores
    head.fields["saves"] = saves | read_saves(values.get("saves", ""))
    _read_defences(head, values)
    _read_challenge(head, values.get("challenge", ""))
    for name in ("skills", "senses", "languages", "gear"):
        if values.get(name, "").strip("-— "):
            head.details.append(Trait(name=name.capitalize(), text=values[name]))
    return head


def is_labelled(line: str) -> bool:
    """Return whether a line starts as one of a head's does."""
    return bool(_LABEL.match(line))


def _labelled(text: str) -> dict[str, str]:
    """Return the words after each label. A label that comes again is only a word."""
    first: dict[str, re.Match[str]] = {}
    for found in _LABEL.finditer(text):
        first.setdefault(found.lastgroup or "", found)
    ends = [*(found.start() for found in first.values()), len(text)][1:]
    values = {}
    for (name, found), end in zip(first.items(), ends, strict=True):
        start = found.start() if name == "scores" else found.end()
        values[name] = " ".join(text[start:end].split()).strip(":,; ")[:_LONGEST_VALUE]
    return values


def _read_sort(head: Head, sort: str) -> None:
    found = re.match(rf"({SIZE})(?: or {SIZE})?((?:[^,(]|\([^()]*\))*)", sort.casefold())
    if found is None:
        head.unread.append("its size and type")
        return
    head.fields["size"] = found[1]
    role = re.sub(rf"swarm of {SIZE} (\w+?)s?\b", r"\1 swarm", found[2])
    head.fields["role"] = " ".join(re.findall(r"[\w'-]+", role))
    head.details.append(Trait(name="Type", text=sort))


def _read_number(head: Head, field: str, label: str, text: str) -> None:
    """Take the first number of a line, and keep the line if it gives another."""
    found = re.match(r"(\d{1,3}(?:,\d{3})?|\d{4,5})(?![\dd])(.*)", text)
    if found is None:
        head.unread.append(f"its {label} (“{text[:40]}”)" if text else f"its {label}")
        return
    head.fields[field] = int(found[1].replace(",", ""))
    if found[2].lstrip().startswith("+"):
        head.unread.append(f"what is added to its {label} (“{text[:60]}”)")
    if re.search(r"\d", re.sub(r"\d+d\d+(?: ?[+-] ?\d+)?", "", found[2])):
        head.details.append(Trait(name=label, text=text))


def _read_speed(head: Head, text: str) -> None:
    """Take its fastest speed, since a map knows only one, and keep the line if it has several."""
    speeds = re.findall(rf"\b(\d{{1,3}}) ?(?:{FEET}|'|$)", re.sub(r"\([^()]*\)", "", text))
    if not speeds:
        head.unread.append("its speed")
        return
    head.fields["speed"] = max(map(int, speeds))
    if not re.fullmatch(rf"\d+ ?{FEET}", text):
        head.details.append(Trait(name="Speed", text=text))


def _read_defences(head: Head, values: Mapping[str, str]) -> None:
    sure: dict[str, list[str]] = {}
    for label, (field, title) in _DEFENCES.items():
        doubtful = []
        for group in values.get(label, "").split(";"):
            plain, qualified = _parted(group.strip(" .-—"))
            sure.setdefault(field, []).extend(plain)
            doubtful += qualified
        if doubtful:
            text = "; ".join(doubtful)
            named = [word for word in (*KINDS, *CONDITIONS) if word in text.casefold()]
            head.qualified.append((Trait(name=title, text=text), named))
    head.fields |= sure


def _parted(group: str) -> tuple[list[str], list[str]]:
    """Return the defences of a list that always hold, and the words of those that may not."""
    items = [each.strip() for each in re.split(r"(?:,| and )(?![^()]*\))", group) if each.strip()]
    words = [item.casefold().removeprefix("and ").removesuffix(" damage") for item in items]
    known = (*KINDS, *CONDITIONS)
    others = [item for item, word in zip(items, words, strict=True) if word not in known]
    if all(item.endswith(")") for item in others):
        return [word for word in words if word in known], others
    # “From nonmagical attacks” covers the weapons' kinds before it, even if only a comma leads in.
    weapons = re.search(r"(?:, )(?=bludgeoning|piercing)", group, re.IGNORECASE)
    leading = re.split(r", ?", group[: weapons.start()].casefold()) if weapons else []
    if weapons and all(word in known and word != "bludgeoning" for word in leading):
        return leading, [group[weapons.end() :]]
    return [], [group]


def _read_challenge(head: Head, text: str) -> None:
    rating = re.match(r"\d{1,2}(?:/\d)?", text)
    xp = _XP.search(text)
    if rating:
        head.fields["challenge"] = rating[0]
    if xp:
        head.fields["xp"] = int((xp[1] or xp[2]).replace(",", ""))
    elif not rating:
        head.unread.append("its challenge rating")
    else:
        head.unread.append("its XP")
