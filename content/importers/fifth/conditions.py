"""The clauses that give a target a condition or the like, and how long those last."""

import re

from attrs import evolve

from fracas.content.importers.fifth.damage import DAMAGE, parts_in
from fracas.content.importers.fifth.words import CONDITION, FEET, SEVERAL_CONDITIONS
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.prose import Match, PhraseTable, part

_TURNS_IN_A_MINUTE = 10


@frozen
class Given:
    """A condition or a marker that the target gets."""

    name: str
    # Further words of the command, such as `speed=-10`.
    words: str = ""
    # A duration as `until=` takes it.
    until: str = ""
    # The condition with which it ends.
    ends_with: str = ""
    # What its bearer takes as each of its turns starts.
    harm: tuple[str, ...] = ()

    def command(self) -> str:
        """Return the command that gives it to `them`."""
        words = ["cond them", self.name, self.words]
        if self.until:
            words.append(f"until={self.until}")
        if self.ends_with:
            words.append(f'on="loses {self.ends_with}" do="clear self {self.name}"')
        elif self.harm:
            blows = "; ".join(f"damage self {each}" for each in self.harm)
            words.append(f'on="turn start" do="{blows}"')
        return " ".join(filter(None, words))


@frozen
class Clause:
    """What one clause does to the target. `note` is a part that the GM must carry out."""

    given: tuple[Given, ...] = ()
    damage: tuple[str, ...] = ()
    # Damage as each of the target's turns starts.
    harm: tuple[str, ...] = ()
    note: str = ""
    repeats_the_save: bool = False

    def lasting(self, duration: Given) -> "Clause":
        """Return the clause with its conditions ending as `duration` does."""
        given = [
            evolve(each, until=duration.until, ends_with=duration.ends_with) for each in self.given
        ]
        return evolve(self, given=tuple(given))


# Each gives a nameless condition, of which only the ending counts.
DURATIONS = PhraseTable[Given, None]()
_ITS = "(?:its|their|the target's|the creature's)"
DURATIONS.fix(f"until the end of {_ITS} next turn", Given("", until="eot"))
DURATIONS.fix(f"until the start of {_ITS} next turn", Given("", until="start:them"))
DURATIONS.fix("until the end of @'s next turn", Given("", until="end:self"))
DURATIONS.fix("until the start of @'s next turn", Given("", until="start:self"))
DURATIONS.fix("until (?:the|this) grapple ends", Given("", ends_with="grappled"))
DURATIONS.fix("until (?:the|this) poison ends", Given("", ends_with="poisoned"))
# No fight lasts so long.
DURATIONS.fix(r"for \d{1,2} (?:hours?|days?)", Given(""))


@DURATIONS.add(r"for (\d{1,2}) minutes?")
def _minutes(found: Match, _: None) -> Given:
    return Given("", until=str(_TURNS_IN_A_MINUTE * int(found[1])))


@DURATIONS.add(f"while (?:it is )?({CONDITION})(?: in this way)?")
def _while_it_has(found: Match, _: None) -> Given:
    return Given("", ends_with=found[1])


# Each starts at its verb, which after “must succeed or” is in the infinitive.
CLAUSES = PhraseTable[Clause, None]()
_GRIP = r"(?: from (?:one of \w+|both|all \w+)(?: of @'s)?(?: front)? \w+)?"
_ESCAPE = rf"(?: \(escape dc (?P<escape>\d{{1,2}})\){_GRIP})?"
REPEATS = (
    "(?:can repeat|repeats) the (?:save|saving throw)(?: at the end of each of its turns)?,"
    " ending the (?:effect|condition|poison) on itself on a success"
)


@CLAUSES.add(
    f"(?:also )?(?:has|have|gains?) the (?P<names>{SEVERAL_CONDITIONS}) conditions?{_ESCAPE}",
    f"(?:is|be|becomes?|falls?)(?: also| magically| knocked)? (?P<names>{SEVERAL_CONDITIONS})"
    f"(?: by (?:@|webbing))?{_ESCAPE}",
)
def _conditions(found: Match, _: None) -> Clause:
    given = tuple(Given(name) for name in re.findall(CONDITION, found["names"]))
    escape = part(found, "escape")
    return Clause(given, note=f"Escaping the grapple is DC {escape}" if escape else "")


@CLAUSES.add(rf"has the ({CONDITION}) condition until the (\w+) is destroyed(?: \(([^()]*)\))?")
def _until_destroyed(found: Match, _: None) -> Clause:
    note = f"Clear {found[1]} when the {found[2]} is destroyed"
    return Clause((Given(found[1]),), note=f"{note} ({found[3]})" if found[3] else note)


@CLAUSES.add(r"(?:gains?|suffers?) (?:1|one) (?:exhaustion level|level of exhaustion)")
def _exhaustion(found: Match, _: None) -> Clause:
    return Clause((Given("exhaustion"),))


@CLAUSES.add(f"takes? ({DAMAGE}) at the start of each of its turns")
def _harm(found: Match, _: None) -> Clause:
    return Clause(harm=parts_in(found[1]))


@CLAUSES.add(f"takes? (?:an extra |an additional )?({DAMAGE})")
def _damage(found: Match, _: None) -> Clause:
    return Clause(damage=parts_in(found[1]))


@CLAUSES.add(rf"speed (?:decreases|is reduced) by (\d{{1,2}}) {FEET}")
def _slower(found: Match, _: None) -> Clause:
    return Clause((Given("slowed", f"speed=-{found[1]}"),))


@CLAUSES.add(r"takes? a -(\d) penalty to ac")
def _exposed(found: Match, _: None) -> Clause:
    return Clause((Given("exposed", f"ac=-{found[1]}"),))


@CLAUSES.add(
    rf"(?:is|be) (?P<verb>push|pull)ed (?P<far>(?:up to )?\d{{1,3}}) {FEET}"
    "(?: straight)?(?: away(?: from @)?| toward @)?",
    rf"@ (?P<verb>push|pull)e?s the target (?P<far>(?:up to )?\d{{1,3}}) {FEET}"
    " straight (?:away from|toward) itself",
)
def _forced(found: Match, _: None) -> Clause:
    way = "away" if found["verb"] == "push" else "nearer"
    return Clause(note=f"{found['verb'].capitalize()} it {found['far']} ft straight {way}")


CLAUSES.fix(
    "@ can't [a-z ]{1,40} another target", Clause(note="Meanwhile it cannot do this to another")
)
CLAUSES.fix(
    "(?:at which point|when) it repeats the save", Clause(note="It repeats the save as that ends")
)
CLAUSES.fix(
    f"repeats the save at the end of its next turn if it is still {CONDITION}, ending the effect"
    " on itself on a success",
    Clause(note="It repeats the save as its next turn ends, and a success frees it"),
)
CLAUSES.fix("speed is (?:reduced to )?0", Clause((Given("halted", "immobile=1"),)))
CLAUSES.fix(
    f"(?=.{{0,40}} at the end of each of its turns){REPEATS}", Clause(repeats_the_save=True)
)
