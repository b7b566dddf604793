"""The six scores and their saves, however their table was laid out."""

import re

from fracas.content.importers.fifth.words import SCORE, SCORE_NAMES, SCORES

_NAMES_IN_A_ROW = re.compile(r"\W*".join([SCORE] * len(SCORES)))
_NAME_AND_NUMBERS = re.compile(
    rf"(?P<name>{SCORE})[: ]*(?P<score>\d{{1,2}})? ?"
    r"(?:\(?(?P<modifier>[+-] ?\d{1,2}|0)\)? ?(?P<save>[+-]?\d{1,2})?)?"
)


def read_scores(text: str, unread: list[str]) -> tuple[dict[str, int], dict[str, int]]:
    """Return the scores, and the saves that differ from their modifiers. Note what is lacking."""
    text = text.casefold().replace("—", "-")
    row = _NAMES_IN_A_ROW.match(text)
    if row:
        scores, saves = _in_columns(text[row.end() :])
    else:
        scores, saves = _side_by_side(text, unread)
    lacking = [name.capitalize() for name in SCORE_NAMES if name[:3] not in scores]
    if len(lacking) == len(SCORES):
        unread.append("its scores (each is taken as 10)")
    else:
        unread += [f"its {name} (taken as 10)" for name in lacking]
    differing = {name: save for name, save in saves.items() if save != _modifier(scores[name])}
    return scores, differing


def read_saves(text: str) -> dict[str, int]:
    """Return the bonuses of a line such as `Con +6, Wis +3`."""
    found = re.findall(rf"({SCORE})\.? ?([+-]) ?(\d{{1,2}})", text.casefold())
    return {name[:3]: int(sign + number) for name, sign, number in found}


def _modifier(score: int) -> int:
    return (score - 10) // 2


def _in_columns(text: str) -> tuple[dict[str, int], dict[str, int]]:
    """Read the numbers under a row of all six names. With one missing, none can be placed."""
    numbers = re.findall(r"[+-]?\d{1,2}", re.sub(r"\([^()]*\)", " ", text))
    scores = [int(each) for each in numbers if each.isdecimal()]
    if len(scores) != len(SCORES):
        return {}, {}
    # A row of modifiers may follow, and then one of saves.
    saves = [int(each) for each in numbers[2 * len(SCORES) :]]
    return dict(zip(SCORES, scores, strict=True)), dict(zip(SCORES, saves, strict=False))


def _side_by_side(text: str, unread: list[str]) -> tuple[dict[str, int], dict[str, int]]:
    """Read each name with its score, its modifier and its save."""
    scores: dict[str, int] = {}
    saves = {}
    for found in _NAME_AND_NUMBERS.finditer(text):
        name = found["name"][:3]
        if name in scores or not (found["score"] or found["modifier"]):
            continue
        title = SCORE_NAMES[SCORES.index(name)].capitalize()
        if found["score"]:
            scores[name] = int(found["score"])
        else:
            scores[name] = max(1, 10 + 2 * int(found["modifier"].replace(" ", "")))
            unread.append(f"its {title} (taken as {scores[name]}, from its modifier)")
        save = found["save"] or ""
        if save.isdecimal() and int(save):
            unread.append(f"its {title} save (“{save}” has no sign, so the modifier is used)")
        elif save:
            saves[name] = int(save)
    return scores, saves
