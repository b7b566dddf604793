"""A save in either wording: who makes it, and what follows a failure and a success."""

import re

from attrs import Factory, define

from fracas.content.importers.fifth.outcomes import Outcome
from fracas.content.importers.fifth.words import SCORE, TARGET, Creature
from fracas.rules.core.basics.prose import sentences
from fracas.rules.core.basics.words import capitalised

_LABELLED = re.compile(
    rf"\b(?P<score>{SCORE}) Saving Throw: DC (?P<dc>\d{{1,2}})\b[,. ]*", re.IGNORECASE
)
_IN_A_SENTENCE = re.compile(
    r"(?:must (?:then )?(?:make|succeed on)|makes|has to (?:make|succeed on)) an? "
    rf"DC (?P<dc>\d{{1,2}}) (?P<score>{SCORE}) (?:saving throw|save)"
    r"(?: against (?:this magic|disease|poison))?",
    re.IGNORECASE,
)
_LABEL = re.compile(
    r"((?:First |Second |Subsequent )?Failures?(?: or Success| by \d+ or More)?|Success): ?"
)
_LEAD_IN = re.compile(
    r"On a (?:(?P<failure>failure|failed (?:save|saving throw))"
    r"|success(?:ful (?:save|saving throw|one))?), "
)
_ANOTHER_ROLL = re.compile(r"\b(?:repeats?|check|again)\b")
_WHOEVER = re.compile(r"^(?:(?:A|The|Each) (?:creature|target)|It)")
_TAKING = re.compile(
    r",? (?:and )?tak(?:ing|es) (?P<failure>.+?) on a fail(?:ed save|ure)"
    r"(?P<half>,? (?:or|and) half as much(?: damage)? on a success(?:ful (?:one|save))?)?\.?"
)
_HALF = re.compile(rf"(?:{TARGET} takes (?:only )?)?half(?: as much| the)? damage(?: only)?")
# After half damage, words that only deny what a failure brings.
_NO_MORE = re.compile(r",? (?:and|but) (?:isn't|is not|suffers no) [a-z ]+")


@define
class Save:
    """A save, with the prose before it and the words that say who makes it."""

    score: str
    dc: int
    before: str
    who: str
    failure: Outcome
    success: Outcome
    half: bool = False
    # Sentences that belong to neither outcome.
    others: list[str] = Factory(list)

    def unread(self) -> list[str]:
        """Return what is left to the GM, each part under its label."""
        left = []
        if self.failure.unread:
            left.append(f"Failure: {' '.join(self.failure.unread)}")
        if self.success.unread:
            left.append(f"Success: {' '.join(self.success.unread)}")
        return [*left, *self.others]


def save_in(text: str, creature: Creature) -> Save | None:
    """Return the first save that a text calls for. Any later one is left unread."""
    found = _first_save(text)
    if found is None:
        return None
    score = found["score"][:3].casefold()
    failure = Outcome(creature, f"dc={found['dc']} save={score}")
    before = text[: found.start()].strip()
    save = Save(score, int(found["dc"]), before, "", failure, Outcome(creature))
    after, later = _up_to_the_next_save(text[found.end() :])
    if found.re is _LABELLED:
        _read_labelled(save, after)
    else:
        *earlier, save.who = sentences(before + " …")
        save.who = save.who.removesuffix("…").strip()
        save.before = " ".join(earlier)
        _read_sentences(save, after)
    if later:
        save.others.append(later)
    return save


def _first_save(text: str) -> re.Match[str] | None:
    return _LABELLED.search(text) or _IN_A_SENTENCE.search(text)


def _up_to_the_next_save(text: str) -> tuple[str, str]:
    found = _first_save(text)
    if found is None:
        return text, ""
    end = text.rfind(". ", 0, found.start()) + 1
    return text[:end], text[end:].strip()


def _read_labelled(save: Save, text: str) -> None:
    """Read the 2024 wording, in which each outcome has a label."""
    who, *labelled = _LABEL.split(text)
    save.who, *asides = sentences(who) or [""]
    # A bracket there names those who fail or succeed without a roll.
    save.others += [*re.findall(r"\([^()]*automatically[^()]*\)", save.who), *asides]
    for label, passage in zip(labelled[::2], labelled[1::2], strict=True):
        if label in ("Failure", "First Failure"):
            save.failure.read(passage)
        elif label == "Success":
            _read_success(save, passage)
        else:
            save.others.append(f"{label}: {passage.strip()}")


def _read_sentences(save: Save, text: str) -> None:
    """Read the 2014 wording, in which the outcomes go on from the sentence of the save."""
    first, *others = sentences(text) or [""]
    if first == "." and others and _TAKING.fullmatch(_WHOEVER.sub("", others[0])):
        first = _WHOEVER.sub("", others.pop(0))
    taking = _TAKING.fullmatch(first if first.startswith(",") else f" {first.strip()}")
    failure = []
    success: list[str] = []
    if taking:
        failure.append(f"{taking['failure']}.")
        save.half = bool(taking["half"])
    elif first.removeprefix(", ").startswith("or "):
        failure.append(f"The target must {first.partition('or ')[2]}")
    elif first.strip(". "):
        save.others.append(f"{save.who} saves {text.strip(', ')}")
        return
    current = failure if failure else save.others
    for sentence in others:
        lead_in = _LEAD_IN.match(sentence)
        outcome = failure if lead_in and lead_in["failure"] else success
        # After a sentence about another roll, “on a success” is about that roll.
        is_of_another_roll = bool(current and _ANOTHER_ROLL.search(current[-1]))
        if lead_in and not outcome and not is_of_another_roll:
            current = outcome
            current.append(capitalised(sentence[lead_in.end() :]))
        else:
            current.append(sentence)
    save.failure.read(" ".join(failure))
    _read_success(save, " ".join(success))


def _read_success(save: Save, passage: str) -> None:
    first, *others = sentences(passage) or [""]
    plain = save.success.creature.plain(first)
    half = _HALF.match(plain)
    if half:
        save.half = True
        rest = plain[half.end() :]
        if rest and not _NO_MORE.fullmatch(rest):
            save.success.unread.append(first)
        passage = " ".join(others)
    save.success.read(passage)
