"""What follows a hit or a save, read sentence by sentence. Each is taken whole or not at all."""

import re

from attrs import Factory, define, evolve

from fracas.content.importers.fifth.conditions import CLAUSES, DURATIONS, REPEATS, Clause, Given
from fracas.content.importers.fifth.damage import opening_damage
from fracas.content.importers.fifth.provisos import Proviso, proviso_of
from fracas.content.importers.fifth.words import TARGET, Creature
from fracas.rules.core.basics.prose import sentences
from fracas.rules.core.basics.words import capitalised
from fracas.rules.core.state.features import Trigger

_SUBJECT = re.compile(rf"(?:{TARGET}(?:'s| must)?|its) ")
_JOINT = re.compile(r",? and |, |; ")
_TAKES = re.compile(rf"(?:{TARGET} (?:must )?)?takes? (?=\d)")
_REPEATS_FIRST = re.compile(f"at the end of each of its turns, {TARGET} {REPEATS}")
_WEARS_OFF = "after 1 minute, it succeeds automatically"
# A sentence that takes back what the one before it gave.
_TAKES_BACK = re.compile(r"this effect lasts|.*\b(?:is|are) (?:unaffected|immune to this effect)")


@define
class Step:
    """What one sentence does, and on what terms."""

    sentence: str
    proviso: Proviso
    given: list[Given] = Factory(list)
    damage: list[str] = Factory(list)
    notes: list[str] = Factory(list)


@define
class Outcome:
    """The damage and the further steps of a hit or a save, and the sentences that were not read.

    `save` is the words with which a command repeats the save, such as `dc=13 save=con`.
    """

    creature: Creature
    save: str = ""
    damage: list[str] = Factory(list)
    steps: list[Step] = Factory(list)
    unread: list[str] = Factory(list)

    def read(self, passage: str) -> "Outcome":
        """Read the sentences of a passage, and return the outcome itself."""
        for place, sentence in enumerate(sentences(passage)):
            rest = self._take_damage(sentence) if place == 0 else sentence
            if rest and not self._take(rest):
                self._leave(rest)
        return self

    def riders(self, on: str, name: str, outer: Proviso | None = None) -> list[Trigger]:
        """Return the steps as an action's riders. `outer` is a proviso that covers them all."""
        riders = []
        for step in self.steps:
            proviso = step.proviso.along_with(outer) if outer else step.proviso
            base = Trigger(on=on, if_=proviso.tests, unless=proviso.exceptions)
            if proviso.question:
                base = evolve(base, name=f"{name[:40]}, {proviso.question}", optional=True)
            commands = [f"damage them {each}" for each in step.damage]
            commands += [each.command() for each in step.given if not each.ends_with]
            if commands:
                riders.append(evolve(base, do=tuple(commands)))
            for each in step.given:
                if each.ends_with:
                    tests = (*base.if_, f"them:{each.ends_with} by self")
                    riders.append(evolve(base, if_=tests, do=(each.command(),)))
            for note in step.notes:
                text = f"{note}, {proviso.question}" if proviso.question else note
                riders.append(evolve(base, name="", text=text, optional=False))
        return riders

    def _take_damage(self, sentence: str) -> str:
        """Take the damage with which the first sentence opens, and return what remains to read."""
        plain = self.creature.plain(sentence)
        takes = _TAKES.match(plain)
        opening = opening_damage(plain[takes.end() :] if takes else plain)
        if opening is None:
            return sentence
        joint = _JOINT.match(opening.rest)
        is_of_a_chosen_kind = opening.rest.startswith(" of the ")
        if opening.rest and not (joint or is_of_a_chosen_kind):
            return sentence
        self.damage += opening.parts
        if opening.has_an_exception or (opening.rest and not joint):
            self.unread.append(sentence)
            return ""
        if joint is None:
            return ""
        # What follows the damage stands by itself, so it counts as a sentence.
        wanted = opening.rest[joint.end() :]
        for start in (found.end() for found in _JOINT.finditer(sentence)):
            if self.creature.plain(sentence[start:]) == wanted:
                return capitalised(sentence[start:])
        return sentence

    def _take(self, sentence: str) -> bool:
        """Take a sentence if all of it is understood, and return whether it was."""
        plain = self.creature.plain(sentence)
        if plain == _WEARS_OFF:
            return any(each.until == "save" for step in self.steps for each in step.given)
        if _REPEATS_FIRST.fullmatch(plain):
            return self._add(Step(sentence, Proviso()), [Clause(repeats_the_save=True)], None)
        proviso, plain = proviso_of(plain)
        if proviso is None:
            return False
        duration = None
        for opening, rest in DURATIONS.starting(plain, None):
            if rest.startswith(", "):
                duration, plain = opening, rest[2:]
                break
        clauses = _clauses(plain, duration)
        return clauses is not None and self._add(Step(sentence, proviso), clauses, duration)

    def _add(self, step: Step, clauses: list[Clause], duration: Given | None) -> bool:
        """Add a sentence's step, unless it speaks of something that was never given."""
        for clause in clauses:
            step.given += clause.given
            step.damage += clause.damage
            if clause.note:
                step.notes.append(clause.note)
        steps = [*self.steps, step]
        names = [each.name for one in steps for each in one.given]
        if any(each.ends_with and each.ends_with not in names for each in step.given):
            return False
        harm = tuple(part for clause in clauses for part in clause.harm)
        bearer = duration.ends_with if duration else ""
        repeats = any(clause.repeats_the_save for clause in clauses)
        timed = [each for one in steps for each in one.given if not each.ends_with]
        if harm and bearer not in [each.name for each in timed]:
            return False
        # One save that ends two conditions would be rolled twice.
        if repeats and not (self.save and len(timed) == 1):
            return False
        for one in steps:
            for place, each in enumerate(one.given):
                if harm and each.name == bearer:
                    one.given[place] = evolve(one.given[place], harm=harm)
                if repeats and not each.ends_with:
                    words = f"{each.words} {self.save}".strip()
                    one.given[place] = evolve(one.given[place], until="save", words=words)
        self.steps.append(step)
        return True

    def _leave(self, sentence: str) -> None:
        if self.steps and not self.unread and _TAKES_BACK.match(self.creature.plain(sentence)):
            self.unread.append(self.steps.pop().sentence)
        self.unread.append(sentence)


def _clauses(plain: str, duration: Given | None) -> list[Clause] | None:
    """Return the clauses that make up all of some words, or None if any is not understood."""
    subject = _SUBJECT.match(plain)
    for clause, rest in CLAUSES.starting(plain[subject.end() :] if subject else plain, None):
        endings = [(duration, rest)]
        if clause.given and duration is None:
            endings += DURATIONS.starting(rest.removeprefix(" "), None)
        for ending, after in endings:
            joint = _JOINT.match(after)
            others = _clauses(after[joint.end() :], duration) if joint else None
            if others is not None or not after:
                return [clause.lasting(ending) if ending else clause, *(others or [])]
    return None
