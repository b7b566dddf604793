"""An action that is made of others: a Multiattack, or a legendary action that attacks."""

import re
from collections.abc import Sequence

from attrs import Factory, define

from fracas.content.importers.fifth.words import IT, ITS, Creature
from fracas.rules.core.basics.prose import AND, COUNT, OR, NotUnderstood, count_of, sentences
from fracas.rules.games.sheets import Action

# Each part of the action, as the names among which the GM chooses.
Parts = list[list[str]]

_N = rf"(?P<count>{COUNT}|\d)"
_MANNER = "(?P<manner>melee |ranged )?(?:weapon )?"
_VERB = re.compile(rf"(?:(?:{IT}) )?(?:then |also |can ){{0,2}}(?:makes?|uses?|attacks) ")
_NEXT = re.compile(rf"{AND}(?=(?:{IT} )?(?:then |also |can ){{0,2}}(?:makes?|uses?) |{COUNT} )")
_ALTERNATIVE = re.compile(rf",? or (?=(?:{IT} )?(?:makes|uses) |{COUNT} )")
_LISTED = re.compile(rf"{COUNT} {_MANNER}attacks(?::|,|—| -) ?(?={COUNT} )(?P<list>.+)")
_ATTACKS = [
    re.compile(pattern)
    for pattern in (
        rf"{_N} (?:other )?attacks, using (?P<names>.+) in any combination",
        rf"{_N} {_MANNER}(?:attacks? )?with (?:{ITS} )?(?P<names>.+)",
        rf"{_N} {_MANNER}attacks?",
        rf"{_N} (?P<names>.+) attacks?",
        rf"(?P<count>twice) with (?:{ITS} )?(?P<names>.+)",
        rf"(?:either )?(?:{ITS} )?(?P<names>.+?)(?: (?P<count>twice))?(?: if available)?",
    )
]
_REPLACEMENTS = [
    re.compile(pattern)
    for pattern in (
        rf"{IT} can replace (?:(?P<count>one|two|any)(?: of (?:the|its|these))?|the (?P<old>.+?))"
        r" attacks? with (?:a use of (?P<new>.+?)|an? (?P<attack>.+) attack)(?: if available)?",
        rf"{IT} can use (?:{ITS} )?(?P<new>.+) in place of (?P<count>one) (?:(?P<old>.+) )?attack",
    )
]
_AS_MANY = re.compile(r"@ makes as many (?P<attacks>.+) as it has (?P<things>\w+)")
_MOVE = re.compile(
    rf"{IT} (?:can )?(?:moves?|teleports?|fl(?:y|ies)) up to [^,]+,? and (?=(?:it )?makes )"
)


@define
class Makes:
    """The parts of an action, and its sentences that the parts do not say all of."""

    parts: Parts = Factory(list)
    unread: list[str] = Factory(list)

    def written(self) -> tuple[str, ...]:
        """Return the parts as a stat block has them, such as `Claw|Tail`."""
        return tuple("|".join(dict.fromkeys(names)) for names in self.parts)


def read_makes(text: str, creature: Creature, others: Sequence[Action]) -> Makes:
    """Return the parts that a text names among the creature's other actions."""
    makes = Makes()
    reader = _Reader(others)
    for sentence in sentences(text):
        plain = creature.plain(sentence)
        varying = _AS_MANY.fullmatch(plain)
        if varying:
            plain = f"@ makes {creature.how_many(varying['things'])} {varying['attacks']}"
        move = _MOVE.match(plain)
        try:
            is_all_said = reader.add(makes.parts, plain[move.end() :] if move else plain)
        except NotUnderstood:
            is_all_said = False
        if varying or not is_all_said:
            makes.unread.append(sentence)
        elif move:
            makes.unread.append(re.split(r",? and (?:it )?makes ", sentence)[0] + ".")
    return makes


class _Reader:
    """Reads sentences that name some actions. Each method raises NotUnderstood."""

    def __init__(self, actions: Sequence[Action]) -> None:
        self._actions = actions

    def add(self, parts: Parts, plain: str) -> bool:
        """Add a sentence to the parts, and return whether they say all that it does."""
        for pattern in _REPLACEMENTS:
            if found := pattern.fullmatch(plain):
                return self._replace(parts, found.groupdict())
        is_another_way = plain.startswith(("or ", "alternatively, "))
        first, *others = _ALTERNATIVE.split(re.sub(r"^(?:or|alternatively,) ", "", plain))
        if not _VERB.match(first):
            raise NotUnderstood
        ways = [self._sequence(first)]
        if not is_another_way:
            parts += ways.pop()
        # Another way of attacking is offered part by part, which is looser than the sentence.
        is_all_said = True
        for way in [*ways, *map(self._sequence_if_known, others)]:
            is_all_said &= len(way) == len(parts)
            for names, further in zip(parts, way, strict=False):
                names += further
        return is_all_said and "to cast" not in plain

    def _sequence_if_known(self, words: str) -> Parts:
        try:
            return self._sequence(words)
        except NotUnderstood:
            return []

    def _sequence(self, words: str) -> Parts:
        listed = _LISTED.fullmatch(_VERB.sub("", words, count=1))
        parts = []
        for piece in _NEXT.split(listed["list"] if listed else words):
            verb = _VERB.match(piece)
            parts += self._piece(piece[verb.end() :] if verb else piece)
        return parts

    def _piece(self, words: str) -> Parts:
        """Return the parts for words such as `two claw attacks`."""
        found = next(filter(None, (each.fullmatch(words) for each in _ATTACKS)), None)
        if found is None:
            raise NotUnderstood
        groups = found.groupdict()
        if groups.get("names"):
            names = self._named(groups["names"])
        else:
            names = self._of_a_manner(groups.get("manner") or "")
        return [list(names) for _ in range(_number(groups["count"]))]

    def _replace(self, parts: Parts, groups: dict[str, str | None]) -> bool:
        words = groups.get("new") or groups.get("attack") or ""
        new = self._named(words)
        old = self._named(groups["old"]) if groups["old"] else []
        attacks = [each.name for each in self._actions if each.is_attack]
        fitting = [names for names in parts if set(names) & set(old or attacks)]
        if not fitting or groups["count"] == "two":
            raise NotUnderstood
        for names in fitting if groups["count"] == "any" else fitting[-1:]:
            names += new
        return "to cast" not in words

    def _named(self, words: str) -> list[str]:
        """Return the actions in a list such as `bite, claw, or tail`."""
        words = re.sub(r"\([a-c]\) | \(level \d version\)", "", words)
        whole = self._action_called(words)
        if whole:
            return [whole]
        pieces = re.split(f"{OR}| and ", words)
        names = [self._action_called(each.partition(" to cast ")[0]) for each in pieces]
        if not all(names):
            raise NotUnderstood
        return names

    def _action_called(self, words: str) -> str:
        wanted = re.sub(f"^{ITS} ", "", words).removesuffix("s")
        for action in self._actions:
            # Prose calls a “Lance, +1” a lance.
            unadorned = re.sub(r",? ?\+\d ?", "", action.name)
            if wanted in (each.casefold().removesuffix("s") for each in (action.name, unadorned)):
                return action.name
        return ""

    def _of_a_manner(self, manner: str) -> list[str]:
        attacks = [each for each in self._actions if each.is_attack and each.usage == "action"]
        if manner == "melee ":
            attacks = [each for each in attacks if each.is_melee]
        elif manner == "ranged ":
            attacks = [each for each in attacks if each.range]
        if not attacks:
            raise NotUnderstood
        return [each.name for each in attacks]


def _number(word: str | None) -> int:
    if word is None:
        return 1
    if word == "twice":
        return 2
    return int(word) if word.isdecimal() else count_of(word)
