"""Parting a stat block into its head and its features, each a name, a full stop and prose."""

import re
from collections.abc import Iterable, Iterator, Sequence

from attrs import Factory, define, evolve

from fracas.content.importers.fifth.head import is_labelled
from fracas.content.importers.fifth.lore import without_lore
from fracas.content.importers.fifth.markup import Line
from fracas.content.importers.fifth.words import CONDITIONS, KINDS, SCORE_NAMES

_SECTIONS = {
    "traits": "trait",
    "special traits": "trait",
    "actions": "action",
    "bonus actions": "bonus",
    "reactions": "reaction",
    "legendary actions": "legendary",
}
# What is under these headings is kept, as one trait each.
_KEPT_WHOLE = ("lair actions", "mythic actions", "regional effects", "villain actions")
_LORE = re.compile(r"(?:description|lore|(?:habitat|treasure|environment|source)(?::.*)?)$")
_LEGENDARY_USES = re.compile(
    r"legendary action uses: ?(\d)|(?:the )?[^.]{1,60} can take (\d|one|two|three|four|five)"
    r" legendary",
    re.IGNORECASE,
)
_WORD = r"[A-ZÀ-Þ][\w'!-]*"
_SMALL_WORD = "(?:of|the|and|with|to|a|an|in|on|or|from|for|by|into|at|&)"
_BRACKET = r"(?: ?\([^()]{1,80}\)){0,2}"
_TITLE = rf"{_WORD}(?: (?:{_SMALL_WORD} ){{0,2}}{_WORD}){{0,5}}(?:,? \+\d)?{_BRACKET}"
_ATTACK = r"(?:Melee|Ranged)(?: or Ranged)?(?: Weapon| Spell)? Attack"
_ROLL = re.compile(rf"{_ATTACK}|[A-Z][a-z]+ Saving Throw:")
_NAME = re.compile(
    rf"({_TITLE})\.(?= ?[A-Z0-9]|$)|([A-Z+][\w' +-]{{1,40}}?{_BRACKET})[.:] ?(?={_ATTACK})"
)
# Where a line break was lost: after a heading, or before an attack.
_RUN_ON = re.compile(
    rf"^(?:Traits|(?:Bonus |Legendary )?Actions|Reactions)(?=[A-Z])"
    rf"|(?<=[a-z)]\.) ?(?={_TITLE}\. ?{_ATTACK})"
)
_SPELL_LIST = re.compile(
    r"(?:at will|cantrips|\d/day|\d\w\w[ -]level)[^:]{0,30}:[^.]*$", re.IGNORECASE
)
_LOST_SPACE = re.compile(
    r"(?<=[a-z]:)(?=[\w+-])|(?<=[a-z)]\.)(?=[A-Z])|(?<=\))(?=[A-Za-z])|(?<=\d)(?=\(|ft\b)"
    r"|(?<=\bDC)(?=\d)|(?<=[a-z.\d],)(?=[a-z])"
)
_OFTEN_BROKEN = frozenset(
    [*KINDS, *CONDITIONS, *SCORE_NAMES, "damage", "creature", "condition", "successful", "target"]
)


@define
class Feature:
    """A trait or an action as it is printed. `section` is `trait`, or an action's usage."""

    title: str
    section: str
    lines: list[Line] = Factory(list)
    text: str = ""

    @property
    def name(self) -> str:
        """Its title without the brackets."""
        return self.title.partition("(")[0].strip() or self.title

    @property
    def bracket(self) -> str:
        """What is in the brackets after its name."""
        return "; ".join(re.findall(r"\(([^()]*)\)", self.title))


@define
class Parts:
    """A stat block's head, its features, and how many legendary actions it says that it has."""

    head: list[str] = Factory(list)
    features: list[Feature] = Factory(list)
    legendary_uses: str = ""
    has_headings: bool = False
    # Lines under a heading that belong to no feature.
    strays: list[str] = Factory(list)


def parts_of(lines: Sequence[Line]) -> Parts:
    """Return the parts of a stat block, and leave out any lore after it."""
    lines = list(_with_lost_breaks(_with_names_in_line(lines)))
    parts = _Sorter(without_lore(lines, _has_a_name)).parts()
    known = _OFTEN_BROKEN | set(re.findall(r"\w+", " ".join(each.text for each in lines).lower()))
    for feature in parts.features:
        feature.text = _LOST_SPACE.sub(" ", _joined(feature.lines, known))
    return parts


class _Sorter:
    """Goes down the lines, and gives each to the head or to a feature."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self._lines = lines
        self._parts = Parts()
        self._section = "head"
        self._open: Feature | None = None
        # Whether the line before has left no sentence unfinished.
        self._is_at_rest = True

    def parts(self) -> Parts:
        """Return the sorted lines."""
        place = 0
        while place < len(self._lines):
            place += self._take(self._lines[place], self._lines[place + 1 : place + 2])
        return self._parts

    def _take(self, line: Line, following: Sequence[Line]) -> int:
        """Sort one line, and return how many were used: a long name may take two."""
        if self._take_heading(line) or self._section == "lore":
            return 1
        ahead = " ".join(each.text for each in (line, *following))
        uses = _LEGENDARY_USES.match(ahead) if self._is_at_rest else None
        if uses and not _NAME.match(line.text):
            self._parts.legendary_uses = uses[1] or uses[2]
            self._enter("legendary")
        title, rest = self._title(line, line.text)
        used = 1
        if not title and line.text.count("(") > line.text.count(")"):
            title, rest = self._title(line, ahead)
            used = 2 if title else 1
        if title:
            self._section = "trait" if self._section == "head" else self._section
            self._open = Feature(title, self._section)
            self._parts.features.append(self._open)
        self._keep(Line(rest) if title else line)
        return used

    def _take_heading(self, line: Line) -> bool:
        """Begin the section that a line is the heading of, and return whether it is one."""
        words = line.text.casefold().rstrip(":")
        if words in _SECTIONS:
            self._parts.has_headings |= words == "actions"
            self._enter(_SECTIONS[words])
        elif words in _KEPT_WHOLE:
            self._enter("whole")
            self._open = Feature(words.title(), "trait")
            self._parts.features.append(self._open)
        elif self._section != "head" and (line.is_heading or _LORE.match(words)):
            self._enter("lore")
        else:
            return False
        return True

    def _enter(self, section: str) -> None:
        self._section = section
        self._open = None
        self._is_at_rest = True

    def _title(self, line: Line, text: str) -> tuple[str, str]:
        """Return the name with which a line starts a feature, or "", and the words after it."""
        if self._section == "whole" or _SPELL_LIST.match(text):
            return "", text
        found = _NAME.match(text)
        if self._section == "head" and is_labelled(text) and not found:
            return "", text
        if found and (self._is_at_rest or line.follows_a_gap or line.bold):
            return found[1] or found[2], text[found.end() :].strip()
        marked = re.match(
            rf"({re.escape(line.bold.rstrip('.:'))}{_BRACKET})(?:[.:]| (?=[A-Z]))", text
        )
        is_an_outcome = re.match(
            r"(?i)\d|(?:hit|miss|failure|success|trigger|response)\b", line.bold
        )
        if line.bold and marked and self._is_at_rest and not is_an_outcome:
            return marked[1], text[marked.end() :].strip()
        return "", text

    def _keep(self, line: Line) -> None:
        if self._section == "head":
            self._parts.head.append(line.text)
            return
        if self._open:
            self._open.lines.append(line)
        elif self._section != "legendary":
            self._parts.strays.append(line.text)
        self._is_at_rest = line.text.endswith((".", ":", "!", ".)", '."', "damage"))
        if self._open:
            since_a_sentence = " ".join(each.text for each in self._open.lines[-12:])
            self._is_at_rest |= bool(_SPELL_LIST.search(since_a_sentence[-400:]))


def _has_a_name(line: Line) -> bool:
    return bool(line.bold.endswith((".", ":")) or _NAME.match(line.text))


def _with_names_in_line(lines: Sequence[Line]) -> Iterator[Line]:
    """Yield the lines, with a full stop after any action's name that stands on a line alone."""
    for line, following in zip(lines, [*lines[1:], Line("")], strict=False):
        is_alone = re.fullmatch(_TITLE, line.text) and line.text.casefold() not in _SECTIONS
        if is_alone and (line.text == "Multiattack" or _ROLL.match(following.text)):
            yield Line(f"{line.text}.", follows_a_gap=True)
        else:
            yield line


def _with_lost_breaks(lines: Iterable[Line]) -> Iterator[Line]:
    for line in lines:
        first, *others = _RUN_ON.sub(lambda found: f"{found[0]}\n", line.text).split("\n")
        yield evolve(line, text=first.strip())
        yield from (Line(each.strip()) for each in others)


def _joined(lines: Iterable[Line], known_words: frozenset[str]) -> str:
    """Return the lines as one, with a word whole again where a hyphen broke it."""

    def mended(found: re.Match[str]) -> str:
        whole = found[1] + found[2]
        return whole if whole.lower() in known_words else f"{found[1]}-{found[2]}"

    text = "\n".join(line.text for line in lines)
    return " ".join(re.sub(r"\b(\w+)-\n(\w+)", mended, text).split())
