"""A Forge Steel tier result, such as `3 + M damage; A < [weak] prone`, in plain numbers."""

import re

from fracas.content.importers.steel.forge_features import Features
from fracas.rules.steel.sheets import BY_INITIAL

# What each potency adds to the hero's highest characteristic.
_POTENCIES = {"weak": -2, "average": -1, "strong": 0}
_POTENCY = re.compile(r"< ?\[?(weak|average|strong)\]?,?", re.IGNORECASE)
_SCORES = r"[MARIP](?:(?:, or |, | or )[MARIP])*"
# Such as `3 + M or A`, or `3 damage + M`, where a second "damage" follows.
_PLUS_SCORE = re.compile(rf"(?<![d\d])(\d+)(?: damage)? ?\+ ?({_SCORES})\b")
_DICE_PLUS_SCORE = re.compile(rf"(\d+d\d+)(?= ?\+ ?{_SCORES}\b)")
_PLUS_LEVEL = re.compile(r"(?:(\d+) ?\+ ?|(?<=equal to ))your level")
_DAMAGE_EQUAL_TO = re.compile(r"^(\w+ )?damage equal to (\d+)(?=$|;)", re.IGNORECASE)
_LEADING_DAMAGE = re.compile(r"^(\d+d\d+ ?\+ ?)?(\d+)(?=(?:,? \w+){0,4}? damage)")


def in_numbers(hero: Features, text: str, extra_damage: int, characteristic: str = "") -> str:
    """Return the result for this hero. A `characteristic` stands in for those that it adds."""

    def with_score(found: re.Match[str]) -> str:
        names = [BY_INITIAL[initial.lower()] for initial in re.findall("[MARIP]", found[2])]
        best = max(hero.scores[characteristic or name] for name in names)
        return str(max(0, int(found[1]) + best))

    def with_level(found: re.Match[str]) -> str:
        return str(int(found[1] or 0) + hero.level)

    def with_extra_damage(found: re.Match[str]) -> str:
        return f"{found[1] or ''}{max(0, int(found[2]) + extra_damage)}"

    def as_number(found: re.Match[str]) -> str:
        return f"< {max(hero.scores.values()) + _POTENCIES[found[1].lower()]}"

    text = _DICE_PLUS_SCORE.sub(r"\1 + 0", text)
    text = _PLUS_SCORE.sub(with_score, text)
    text = _PLUS_LEVEL.sub(with_level, text)
    text = _DAMAGE_EQUAL_TO.sub(_amount_first, text)
    text = _LEADING_DAMAGE.sub(with_extra_damage, text)
    return _POTENCY.sub(as_number, text)


def _amount_first(found: re.Match[str]) -> str:
    return f"{found[2]} {(found[1] or '').lower()}damage"
